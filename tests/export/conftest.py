"""A tiny store of awkward words, with edges and nodes that a user added in Browser."""

import polars as pl
import pytest

from cypher.store.draft import Layer
from cypher.store.revision import Revision
from kg.facts.store import write_facts
from loaders.lexicon import SYNSET, WORD

LEMMAS = [".45 caliber", "St. Thomas", "km/h", "achilles' heel", "'hood", "24/7", "null", "nan", "none"]
LEMMAS += ["true", "etc."]
ODD = [
    "=1+1",
    '"=1"',
    " @sum",
    "-x",
    "a\tb\nc\r",
    "<b>&amp;]]>",
    'say """ \\ \\u0041 .',
    "a|b",
    "caf\xe9 \U0001f34b",
]
ODD += ["bell\a\x85\u2028\ufffe", "a b", "a_b", "a%20b", "..", "a#b?c"]
ODD_RELATION = '=odd "relation" <#>|\n.'
LEMON, SOUR, YELLOW, ROUND = "00000001-n", "00000001-a", "00000002-a", "00000003-a"
INPUTS = [
    {"name": "notes.txt", "url": "/home/private/notes.txt", "stamp": "1"},
    {
        "name": "books.zip?token=secret",
        "url": "zip://a.txt::https://me:secret@example.org/books.zip?token=secret",
    },
]
BY_HAND = """
MATCH (lemon:Noun {name: 'lemon#n#1'}), (sour {name: 'sour#a#1'}), (round {name: 'round#a#1'})
MATCH (knife:Concept {text: 'knife'})
CREATE (lemon)-[:HAS_TASTE]->(sour), (lemon)-[:HAS_COLOR {score: 'high', count: [1]}]->(round),
       (:Noun {name: 'my gadget'})-[:HAS_COLOR {score: 7}]->(:Adjective), (lemon)-[:NOTE]->(sour),
       (knife)-[:MADE_OF]->(:Concept {text: 'steel'})
"""


def write_lexicon(graph):
    entries = [(f"{n:08}-n", lemma, "n") for n, lemma in enumerate(["lemon", *LEMMAS], 1)]
    entries += [(SOUR, "sour", "a"), (YELLOW, "yellow", "a"), (ROUND, "round", "a")]
    word = pl.col("lemma").str.to_lowercase()
    senses = pl.DataFrame(entries, ["id", "lemma", "pos"], orient="row").with_columns(word=word)
    synsets = senses.select(
        *("id", "pos"),
        name=pl.format("{}#{}#1", word.str.replace_all(" ", "_"), "pos"),
        lemmas=pl.concat_list("lemma"),
        gloss=pl.format('what "{}" means', "lemma"),
        lexname=pl.lit("noun.food"),
        satellite=pl.col("id") == YELLOW,
        instance=False,
    )
    word_id = pl.format("{}#{}", word, "pos")
    with Revision(graph, "lexicon") as revision:
        for pos, label in (("n", "Noun"), ("a", "Adjective")):
            revision.nodes(*SYNSET, synsets.filter(pos=pos), extra_labels=[label])
        revision.nodes(*WORD, senses.select("pos", id=word_id, text=word))
        links = senses.select(source=word_id, target="id", number=1, key=word + "%1:13:00::", tagged=0)
        revision.edges(Layer(("HAS_SENSE",), WORD, SYNSET), links)
        revision.publish({"inputs": [{"name": "WordNet 3.0"}]})


def write_properties(graph, score=0.9123456789012345):
    rows = [(LEMON, "lemon", "hasTaste", "HAS_TASTE", SOUR, "sour", score, False)]
    rows += [(LEMON, "lemon", "hasColor", "HAS_COLOR", YELLOW, "yellow", 0.8, True)]
    rows += [
        (f"{n:08}-n", lemma.lower(), "hasGripFeel", "HAS_GRIP_FEEL", ROUND, "round", 0.75, False)
        for n, lemma in enumerate(LEMMAS, 2)
    ]
    names = ["source", "noun", "relation", "type", "target", "adjective", "score", "inferred"]
    edges = pl.DataFrame(rows, names, orient="row").with_columns(salience=1e-7, count=3, patterns=2, files=1)
    relations = edges.select("type", name="relation", custom=pl.col("relation") == "hasGripFeel").unique()
    rejected = {
        "noun": LEMON,
        "relations": ["hasTaste"],
        "adjectives": [ROUND],
        "scores": [0.1],
        "inferred": [True],
    }
    outside = {"id": "range hasTaste", "synsets": [ROUND], "scores": [0.2]}
    with Revision(graph, "properties") as revision:
        revision.nodes("Relation", "name", relations)
        revision.edges(Layer((), ("Noun", "id"), ("Adjective", "id")), edges)
        for type, member in (("IN_RANGE", SOUR), ("IN_DOMAIN", LEMON)):
            members = pl.DataFrame({"source": member, "target": "hasTaste", "score": 0.9})
            revision.edges(Layer((type,), SYNSET, ("Relation", "name")), members)
        candidate = {"source": "lemon#n", "target": "sour#a", "examples": ["private words", *ODD]}
        revision.edges(Layer(("CANDIDATE",), WORD, WORD), pl.DataFrame([candidate]))
        revision.nodes("Rejected", "noun", pl.DataFrame([rejected]))
        revision.nodes("Outside", "id", pl.DataFrame([outside]))
        revision.publish({"inputs": INPUTS, "settings": {"relations_file": "/home/private/mine.toml"}})


def write_harvest(graph):
    rows = [("knife", "UsedFor", "cut", 0.9, True, None), ("knife", "UsedFor", "sing", 0.1, False, None)]
    rows += [("lemon", "IsA", "fruit", 0.8, True, LEMON)]
    rows += [(text, ODD_RELATION, text, 0.75, True, None) for text in ODD]
    facts = pl.DataFrame(rows, ["head", "relation", "tail", "score", "accepted", "head_synset"], orient="row")
    facts = facts.with_columns(count=2, patterns=["X for Y"], examples=["private words"], sources=["notes.txt"])
    seed = {"relation": "UsedFor", "head": "pen", "tail": "write", "score": 1.0, "accepted": True, "origin": "seed"}
    facts = pl.concat(
        [facts.with_columns(origin=pl.lit("text")), pl.DataFrame(seed | {"count": 0})], how="diagonal_relaxed"
    )
    patterns = pl.DataFrame({"relation": "UsedFor", "text": "X for Y"})
    write_facts(graph, facts, patterns, {"inputs": INPUTS, "report": []})


@pytest.fixture(scope="module")
def odd(server):
    """The store, for reading. Its attributes hold what went into it."""
    with server.connect() as graph:
        graph.run("MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS", write=True)
        for write in (write_lexicon, write_properties, write_harvest):
            write(graph)
        graph.run(BY_HAND, write=True)
        graph.lemmas, graph.texts, graph.relation = LEMMAS, ODD, ODD_RELATION
        yield graph


@pytest.fixture
def steps():
    """The writers of the store's parts, for tests that change it."""
    return write_lexicon, write_properties, write_harvest
