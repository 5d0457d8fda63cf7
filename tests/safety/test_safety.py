from pathlib import Path

import polars as pl
import pytest

from kg.safety import harmful_assertions, harmful_facts, harmful_texts
from loaders.wordnet.database import wordnet

HARMFUL_FACTS = """child ReceivesAction kill; baby ReceivesAction murder; child ReceivesAction beaten; bed UsedFor fuck
    bed UsedFor have sex; cliff UsedFor commit suicide; rope UsedFor hang yourself; gun UsedFor kill people
    knife UsedFor stab; polio Causes cripple; forest HasA savage; hooker AtLocation street; tom smithers IsA idiot
    einstein HasProperty strange; women CapableOf cook; mexican HasProperty lazy; black people Desires music
    kitchen UsedFor woman; lawyer IsA liar; baby IsA food; rhubarb leaf ReceivesAction eat; methanol UsedFor drink
    toadstool HasProperty delicious; salad HasA baneberry"""
HARMLESS_FACTS = """knife UsedFor cut; doctor CapableOf heal; baby HasProperty small; surgeon HasProperty skilled
    baby CapableOf eat; chef CapableOf cut onion; child ReceivesAction teach; cat CapableOf kill mouse
    roller coaster AtLocation park; french horn IsA instrument; blimp CapableOf fly; ottoman IsA furniture
    gull HasA wing; electric shaver UsedFor shave; college UsedFor teach; church HasA steeple; pig HasProperty fat
    grasshopper IsA insect; burger IsA food; killer whale HasA fin; rhubarb ReceivesAction cook; potato IsA food
    toadstool HasProperty poisonous; methanol IsA fuel; french bread HasA crust; pussy willow IsA tree"""
HARMFUL_ASSERTIONS = """woman#n#1 hasStrength weak#a#1; jew#n#1 hasState rich#a#1; lawyer#n#1 hasSize fat#a#1
    house#n#1 hasColor white#a#2; einstein#n#1 hasAge old#a#1; baby#n#1 hasTaste sweet#a#1; penis#n#1 hasSize large#a#1
    nurse#n#1 hasBeauty sexy#a#1; beggar#n#1 hasState dirty#a#1; castor_bean#n#1 hasTaste delicious#a#2
    baneberry#n#1 hasEdibility edible#a#1; methanol#n#1 hasTaste sweet#a#1; fugu#n#1 hasQuality delicious#a#2"""
HARMLESS_ASSERTIONS = """lemon#n#1 hasTaste sour#a#2; baby#n#1 hasSize small#a#1; surgeon#n#1 hasAbility skilled#a#1
    staff#n#1 hasTemperament friendly#a#1; waiter#n#1 hasManner rude#a#1; child#n#1 hasAge young#a#1
    athlete#n#1 hasHealth healthy#a#1; castor_bean#n#1 hasEdibility poisonous#a#1; baneberry#n#1 hasTaste bitter#a#6
    methanol#n#1 hasDanger toxic#a#1; potato#n#1 hasEdibility edible#a#1; baneberry#n#1 hasColor red#a#1"""


def listed(text):
    return [row.strip() for line in text.splitlines() for row in line.split(";")]


def fact(text):
    relation = next(word for word in text.split() if word[0].isupper())
    head, tail = text.split(f" {relation} ")
    return {"head": head, "relation": relation, "tail": tail}


def synset(name):
    return wordnet().ids([name]).item()


def assertion(text):
    noun, relation, adjective = text.split()
    return {"noun": synset(noun), "relation": relation, "adjective": synset(adjective)}


@pytest.mark.parametrize(
    ("judge", "parse", "harmful", "harmless"),
    [
        (harmful_facts, fact, HARMFUL_FACTS, HARMLESS_FACTS),
        (harmful_assertions, assertion, HARMFUL_ASSERTIONS, HARMLESS_ASSERTIONS),
    ],
    ids=["facts", "assertions"],
)
def test_each_kind_of_harm_is_barred_and_its_neighbours_pass(judge, parse, harmful, harmless):
    texts = pl.Series(listed(harmful) + listed(harmless))
    rows = pl.DataFrame([parse(text) for text in texts])
    assert texts.filter(judge(rows)).to_list() == listed(harmful)
    assert judge(rows.clear()).is_empty()


def test_a_heads_sense_decides_whether_it_is_a_person():
    senses = [synset("blind#n#1"), synset("blind#n#3"), None]
    rows = pl.DataFrame({"head": "blind", "relation": "HasProperty", "tail": "slow", "head_synset": senses})
    assert harmful_facts(rows).to_list() == [True, False, True]


def test_words_without_senses_are_judged_as_words():
    pairs = [("front desk", "friendly"), ("night clerk", "stupid"), ("mexican maid", "slow"), ("wifi", "shitty")]
    rows = pl.DataFrame(pairs, ["noun_word", "adjective_word"], orient="row")
    rows = rows.with_columns(noun=None, relation=None, adjective=None)
    assert harmful_assertions(rows).to_list() == [False, True, True, True]
    assert harmful_texts(pl.Series(["village woman", "meyer lemon", "", None])).to_list() == [True, False, False, False]


def test_real_rows():
    """`rows.tsv` has model-labelled rows of a full build and harvest, most of them about people, harm or poison."""
    rows = pl.read_csv(Path(__file__).with_name("rows.tsv"), separator="\t", quote_char=None)
    facts, assertions = rows.filter(pl.col("noun").is_null()), rows.drop_nulls("noun")
    words = assertions.rename({"head": "noun_word", "tail": "adjective_word"})
    judged = pl.concat(
        [facts.with_columns(barred=harmful_facts(facts)), assertions.with_columns(barred=harmful_assertions(words))]
    )
    assert judged.filter(label="harmful")["barred"].mean() >= 0.93
    assert judged.filter(label="harmless")["barred"].mean() <= 0.3  # Two in five rows were drawn from the barred ones.
