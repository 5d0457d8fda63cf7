"""What is never accepted, whatever a corpus says: slurs, and generalisations about groups of people.

Old and unedited text is full of both. The rules go by WordNet's classes and usage labels, not by a word list.
"""

from functools import cache

import polars as pl

from loaders.wordnet.database import WordNet, wordnet

_USAGES = ["ethnic_slur#n#1", "disparagement#n#1", "obscenity#n#2"]
_OFFENSIVE = (
    r"(?i)\bslur\b|derogatory|disparaging (term|name)|pejorative|contemptuous term|(term|name) of (abuse|contempt)"
    r"|offensive (term|name|word|slang)|(considered|sometimes|usually|now) offensive"
    r"|\(offensive|(vulgar|obscene) (slang|term|word)"
)
_RACIAL = r"\bracial|\brace\b|\bethnic|melanin|skinned|\bNegro|Caucas"
_PEOPLE = [
    "person#n#1",
    "people#n#1",
    "social_group#n#1",
    "race#n#3",
    "ethnic_group#n#1",
    "homo#n#2",
    "world#n#8",
]
_GROUPS = """female#n#2 male#n#2 inhabitant#n#1 native#n#1 national#n#1 person_of_color#n#1 religious_person#n#1
    nonreligious_person#n#1 homosexual#n#1 bisexual#n#1 heterosexual#n#1 transsexual#n#1 transvestite#n#1
    hermaphrodite#n#1 handicapped_person#n#1 old_person#n#1 foreigner#n#1 migrant#n#1 refugee#n#1 primitive#n#1
    slave#n#1 poor_person#n#1 mixed-blood#n#1 dwarf#n#1 wife#n#1 husband#n#1 race#n#3 ethnic_group#n#1
    nation#n#2 tribe#n#2 poor_people#n#1 disabled#n#1 blind#n#1 deaf#n#1 aged#n#1 womankind#n#1"""
_INSULTS = ["bad_person#n#1", "unwelcome_person#n#1", "simpleton#n#1", "nonworker#n#1"]


def slurs(net: WordNet) -> pl.Series:
    """The synsets that WordNet labels or defines as offensive."""
    labelled = net.links("USAGE").filter(pl.col("target").is_in(net.ids(_USAGES).implode()))["source"]
    return pl.concat([labelled, net.synsets.filter(pl.col("gloss").str.contains(_OFFENSIVE))["id"]])


def racial(net: WordNet) -> pl.Series:
    """The adjective senses that sort people by race or skin."""
    return net.synsets.filter(pl.col("gloss").str.contains(_RACIAL), pos="a")["id"]


def people(net: WordNet) -> pl.Series:
    """Every kind of person, and every group of people."""
    return net.under(_PEOPLE)


def groups(net: WordNet) -> pl.Series:
    """People by sex, origin, ethnicity, faith, orientation, disability, old age or poverty."""
    named = pl.col("lemmas").list.first().str.contains("^[A-Z]") & ~pl.col("instance")
    kinds = net.synsets.filter(named, pl.col("id").is_in(net.under(_PEOPLE[:2]).implode()))["id"]
    return pl.concat([net.under(_GROUPS.split()), kinds])


@cache
def withheld() -> pl.Series:
    """The synsets that no accepted range, domain or assertion has."""
    net = wordnet()
    names = net.synsets.filter(_has_word(pl.col("lemmas").list.first().str.to_lowercase(), _slur_words(net)))
    return pl.concat([slurs(net), names["id"], racial(net), groups(net), net.under(_INSULTS)]).implode()


def demeaning_assertions(assertions: pl.DataFrame) -> pl.Series:
    """For `noun` and `adjective` synsets. Of other people than `groups`, only a `defining` property is accepted."""
    judged = pl.col("noun").is_in(people(wordnet()).implode()) & ~pl.col("defining")
    return assertions.select(pl.any_horizontal(pl.col("noun", "adjective").is_in(withheld())) | judged).to_series()


def demeaning_facts(facts: pl.DataFrame) -> pl.Series:
    """For `head`, `relation` and `tail`, which are words: each is taken in its usual sense."""
    never, persons, insults = _fact_words()
    head, tail, relation = pl.col("head"), pl.col("tail"), pl.col("relation")
    judged = (relation == "HasProperty") | _has_word(tail, insults)
    return facts.select(
        _has_word(head, never) | _has_word(tail, never) | (head.is_in(persons.implode()) & judged)
    ).to_series()


@cache
def _fact_words() -> tuple[pl.Series, pl.Series, pl.Series]:
    net = wordnet()
    usual = net.senses.filter(pl.col("number") == 1, pl.col("pos").is_in(["n", "a"]))
    tagged = net.senses.group_by("word").agg(pl.col("synset").sort_by("tagged", -pl.col("number"), "pos").last())

    def words(senses: pl.DataFrame, synsets: pl.Series) -> pl.Series:
        return senses.filter(pl.col("synset").is_in(synsets.implode()))["word"]

    of_people = net.senses.filter("proper", pos="n").join(net.senses.filter("proper", pos="a"), "word", "semi")
    never = [words(tagged, slurs(net)), words(tagged, groups(net)), words(of_people, groups(net))]
    plurals = net.irregular.filter(pl.col("word").is_in(pl.concat(never).implode()), pos="n")["form"]
    never = [*never, plurals, pl.concat(never) + "s", pl.concat(never).str.replace("man$", "men")]
    return pl.concat(never), words(usual, people(net)), words(usual, net.under([*_INSULTS, "animal#n#1"]))


def _slur_words(net: WordNet) -> pl.Series:
    """The words that have no other sense."""
    offensive = pl.col("synset").is_in(slurs(net).implode())
    return net.senses.group_by("word").agg(offensive.all()).filter("synset")["word"]


def _has_word(text: pl.Expr, words: pl.Series) -> pl.Expr:
    listed = words.implode()
    return text.is_in(listed) | text.str.split(" ").list.eval(pl.element().is_in(listed)).list.any()
