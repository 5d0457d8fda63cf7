"""What a small corpus of reviews says, from its text to its edges in a real Neo4j."""

import polars as pl
import pytest

from cypher.errors import InputError
from cypher.store.revision import Revision
from kg.properties import said
from kg.properties.relations import Schema
from kg.properties.said.scoring import WEIGHTS, refit
from kg.properties.said.words import heads
from kg.properties.senses import Usage, disambiguate
from kg.properties.subgraphs import with_stated
from loaders.corpus.sources import find_sources
from loaders.evidence import gather
from loaders.wordnet.database import wordnet

CLAIMS = [
    "The staff was friendly",
    "The room service was slow",
    "The smartphone was expensive",
    "The jacuzzi was hot",
    "The area is very walkable",
    "The idea was purple",
    "The foreigners were lazy",
]
RARE = ["The bathroom was not clean", "The theory was green", "The resturant was small"]
OWN = '[nouns]\nJacuzzi = "bathtub"\n[adjectives]\nwalkable = "hasPosition"'


@pytest.fixture(scope="module")
def candidates(tmp_path_factory):
    """Each of CLAIMS in many distinct sentences, a third of them about one hotel."""
    rows = [(f"{claim} on day {day}.", "Ritz" if day % 3 else "Savoy") for claim in CLAIMS for day in range(30)]
    folder = tmp_path_factory.mktemp("reviews")
    rows += [(f"{claim}.", "Ritz") for claim in RARE]
    pl.DataFrame(rows, ["text", "hotel"], orient="row").write_csv(folder / "reviews.csv")
    return gather(find_sources([str(folder / "reviews.csv")], text_column="text", group_by="hotel"), folder / "scans")


def undecided(pairs):
    """A critic of the whole of WordNet takes minutes to fit. The miniature build below has a real one."""
    return pairs.unique().with_columns(meaningful=0.5, label=pl.lit(None, pl.String))


def judged(candidates, relations=""):
    schema, pairs = Schema.parse(relations), with_stated(candidates)
    chosen = said.likeliest(pairs, disambiguate(pairs, Usage.of(pairs), encoder=False))
    ranges = pl.DataFrame({"synset": wordnet().ids(["friendly#a#1", "friendly#a#2"])})
    ranges = ranges.with_columns(relation=pl.lit("hasTemperament"), score=1.0, accepted=True)
    return said.judged(said.scored(candidates, chosen, undecided, schema), ranges, schema)


@pytest.fixture(scope="module")
def rows(candidates):
    return judged(candidates)


def of(rows, noun):
    return rows.row(by_predicate=pl.col("noun") == noun, named=True)


def test_a_claim_has_senses_a_relation_counts_and_a_quote(rows):
    staff = of(rows, "staff")
    assert (staff["accepted"], staff["relation"], staff["count"], staff["denied"]) == (True, "hasTemperament", 30, 0)
    assert staff["noun_synset"] == wordnet().ids(["staff#n#1"]).item()
    assert "staff was friendly" in staff["quote"]
    assert dict(zip(staff["groups"], staff["group_counts"], strict=True)) == {"Ritz": 20, "Savoy": 10}
    bathroom = of(rows, "bathroom")
    assert (bathroom["count"], bathroom["denied"], bathroom["relation"]) == (0, 1, None)


def test_what_is_said_often_stands_whatever_its_score(rows):
    ranges = pl.DataFrame(schema={"synset": pl.String, "relation": pl.String, "score": pl.Float64, "accepted": bool})
    doubted = said.judged(rows.with_columns(score=0.0), ranges, Schema.parse())
    assert (of(doubted, "idea")["accepted"], of(doubted, "bathroom")["accepted"]) == (True, False)


def test_rare_nonsense_is_rejected(rows):
    assert not of(rows, "theory")["accepted"]


@pytest.mark.parametrize("nouns", [["resturant"], ["jacuzzi"], ["bathroom"]])
def test_a_corpus_of_one_pair_is_enough(candidates, nouns):
    said_once = judged(candidates.filter(pl.col("noun").is_in(nouns)))
    summary = said.summary(said_once)
    assert summary["rows"] + summary["rejected"] == (nouns != ["resturant"])


def test_the_safety_rule_overrules_any_count(rows):
    assert (of(rows, "foreigner")["harmful"], of(rows, "foreigner")["accepted"]) == (True, False)


def test_own_words_go_under_their_heads_and_rare_ones_are_dropped(rows):
    lemmas = dict(wordnet().synsets.select("id", "lemmas").rows())
    for noun, head in (("room service", "service"), ("smartphone", "phone")):
        assert of(rows, noun)["noun_synset"] is None
        assert head in lemmas[of(rows, noun)["hypernym"]]
    assert "resturant" not in rows["noun"]
    assert heads(pl.Series(["wi-fi", "jacuzzi", "thehotel"])) == {"wi-fi": "wifi"}


def test_unplaced_words_are_reported_until_the_relations_file_places_them(candidates, rows):
    assert {(row["word"], row["pos"]) for row in said.summary(rows)["unplaced"]} == {
        ("jacuzzi", "n"),
        ("walkable", "a"),
    }
    placed = judged(candidates, OWN)
    assert said.summary(placed)["unplaced"] == []
    assert of(placed, "jacuzzi")["hypernym"] == wordnet().ids(["bathtub#n#1"]).item()
    assert of(placed, "area")["relation"] == "hasPosition"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[nouns]\nroom = "area"', "but it has 'room'"),
        ('[nouns]\njacuzzi = "zzz"', "no noun 'zzz'"),
        ('[nouns]\n"roof top pool" = "pool"', "one or two words"),
        ("[nouns]\njacuzzi = 1", "takes lines such as"),
        ('[adjectives]\nflowy = "loose"', "is no relation"),
    ],
)
def test_bad_own_words_are_refused(text, message):
    with pytest.raises(InputError, match=message):
        Schema.parse(text)


def test_accepted_rows_are_edges_and_the_others_lists(rows, empty_graph):
    with Revision(empty_graph, "properties") as draft:
        for label, columns in (("Noun", ["noun_synset", "hypernym"]), ("Adjective", ["adjective_synset"])):
            draft.nodes(label, "id", pl.concat(rows[columns].get_columns()).drop_nulls().unique().to_frame("id"))
        draft.nodes("Phrase", "text", pl.DataFrame({"text": ["room service", "smartphone", "jacuzzi", "walkable"]}))
        said.write_said(draft, rows)
        draft.publish({})
    edges = empty_graph.rows("MATCH (n)-[r:SAID_TO_BE]->(a) RETURN r {.*, own: [n:Phrase, a:Phrase]} AS edge")
    edges = {row["edge"]["noun"]: row["edge"] for row in edges}
    assert set(edges) == set(rows.filter("accepted")["noun"])
    assert (edges["staff"]["groups"], edges["staff"]["group_denied"]) == (["Ritz", "Savoy"], [0, 0])
    assert (edges["smartphone"]["own"], edges["area"]["own"]) == ([True, False], [False, True])
    assert "relation" not in edges["area"]
    [lists] = empty_graph.rows("MATCH (n:RejectedSaid {noun: 'foreigner'}) RETURN n.adjectives AS a, n.harmful AS h")
    assert lists == {"a": ["lazy"], "h": [True]}
    assert len(empty_graph.rows("MATCH (p:Phrase)-[:HYPERNYM]->(:Noun) RETURN p.text")) == 2


def test_a_build_writes_what_its_corpus_says_and_nothing_from_glosses(small_kb):
    with small_kb.connect() as graph:
        found = graph.rows(
            "MATCH (:Noun {name: 'lemon#n#1'})-[r:SAID_TO_BE]->() RETURN r.adjective AS a, r.relation AS r"
        )
    assert {"a": "sour", "r": "hasTaste"} in found
    assert "oval" not in {row["a"] for row in found}


def test_the_shipped_weights_are_those_that_the_labels_give(tmp_path):
    assert refit(tmp_path / "weights.json")["precision"] >= 0.92
    ours, shipped = (pl.read_json(file).row(0) for file in (tmp_path / "weights.json", WEIGHTS))
    assert ours == pytest.approx(shipped, abs=0.02)
