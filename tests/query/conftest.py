"""A graph small enough to work out every answer by hand."""

import json

import pytest

from cypher.queries import quote
from cypher.store.manifest import FORMAT
from kg.query.base import KnowledgeBase

# name: (id, other lemmas, hypernym, lexname)
SYNSETS = {
    "food#n#1": ("00021265-n", [], None, "noun.Tops"),
    "fruit#n#1": ("07705931-n", [], "food#n#1", "noun.food"),
    "citrus#n#1": ("07747055-n", [], "fruit#n#1", "noun.food"),
    "lemon#n#1": ("07749582-n", [], "citrus#n#1", "noun.food"),
    "lemon#n#2": ("03655838-n", ["stinker"], None, "noun.artifact"),
    "lime#n#1": ("07749731-n", [], "citrus#n#1", "noun.food"),
    "kumquat#n#1": ("07749446-n", [], "citrus#n#1", "noun.food"),
    "ice_cream#n#1": ("07614500-n", [], "food#n#1", "noun.food"),
    "vinegar#n#1": ("07828987-n", [], None, "noun.food"),
    "goose#n#1": ("01855672-n", [], None, "noun.animal"),
    "creme_brulee#n#1": ("07612273-n", [], None, "noun.food"),
    "jack-o'-lantern#n#1": ("03590841-n", [], None, "noun.artifact"),
    "worker#n#1": ("09632518-n", [], None, "noun.person"),
    "cook#n#1": ("09963320-n", [], "worker#n#1", "noun.person"),
    "sour#a#1": ("02368787-a", ["tart"], None, "adj.all"),
    "yellow#a#1": ("00385756-a", [], None, "adj.all"),
    "green#a#1": ("00375969-a", [], None, "adj.all"),
    "round#a#1": ("02040652-a", [], None, "adj.all"),
    "small#a#1": ("01391351-a", [], None, "adj.all"),
    "good#a#1": ("01123148-a", [], None, "adj.all"),
}
# noun, relation, adjective, score, salience, inferred
ASSERTIONS = [
    ("lemon", "Color", "yellow", 0.95, 0.6, False),
    ("lemon", "Color", "green", 0.55, 0.1, True),
    ("lemon", "Taste", "sour", 0.9, 0.8, False),
    ("lemon", "Quality", "good", 0.6, 0.05, False),
    ("lime", "Color", "green", 0.9, 0.5, False),
    ("lime", "Taste", "sour", 0.7, 0.4, True),
    ("vinegar", "Taste", "sour", 0.99, 0.9, False),
    ("citrus", "Shape", "round", 0.8, 0.3, False),
    ("citrus", "Taste", "sour", 0.8, 0.2, False),
    ("fruit", "Shape", "small", 0.6, 0.2, False),
    ("fruit", "Size", "small", 0.6, 0.2, False),
    ("food", "Quality", "good", 0.7, 0.1, False),
    ("worker", "Quality", "good", 0.7, 0.1, False),
    ("worker", "Weight", "small", 0.7, 0.1, False),
]
# head, relation, tail, score, seed, head_synset
FACTS = [
    ("lemon", "UsedFor", "make lemonade", 0.9, False, "07749582-n"),
    ("lemon", "IsA", "fruit", 1.0, True, None),
    ("lemon", "AtLocation", "<b>garage\x1b[31m", 0.6, False, "03655838-n"),
    ("smartphone", "UsedFor", "call", 0.8, False, None),
]
# name, metres, kilograms
MAGNITUDES = [("lemon#n#1", 0.08, 0.1), ("lemon#n#2", 4.0, 1e3), ("lime#n#1", 0.05, 0.06), ("goose#n#1", 0.9, None)]
CANDIDATES = {
    "lemon": {"sour": 8, "yellow": 4, "good": 1},
    "citrus": {"sour": 5, "round": 2},
    "lime": {"sour": 3},
    "vinegar": {"sour": 20},
    "meyer lemon": {"sour": 2, "yellow": 1},
    "woman": {"sour": 9},
    "village woman": {"sour": 9},
    "honky": {"sour": 9},
    "food": {"good": 400},
}
MARKUP = '=<img src="x">\x1b[31m</script>'
# noun, its sense, relation, adjective, score, and each group's count and denials. None is no group.
SAID = [
    ("lemon", "lemon#n#1", "hasSize", "small", 0.99, {"north": (30, 0), MARKUP: (5, 2), None: (1, 0)}),
    ("lemon", "lemon#n#1", "hasSize", "large", 0.98, {"north": (4, 0), MARKUP: (8, 0)}),
    ("lemon", "lemon#n#1", "hasSize", "tiny", 0.95, {"north": (3, 0)}),
    ("lemon", "lemon#n#1", "hasTaste", "sour", 0.97, {"north": (13, 0)}),
    ("lemon", "lemon#n#2", "hasQuality", "good", 0.91, {MARKUP: (0, 5)}),
    ("lemon", "lemon#n#1", None, "zingy", 0.9, {"north": (10, 0)}),
    ("stinker", "lemon#n#2", "hasSize", "small", 0.92, {"north": (2, 0)}),
    ("lime", "lime#n#1", "hasSize", "small", 0.92, {"north": (1, 0)}),
    ("lime", "lime#n#1", None, "tiny", 0.92, {"north": (1, 0)}),
    ("meyer lemon", None, "hasTaste", "sour", 0.96, {"north": (6, 0)}),
]
SAID_WORDS = """
MATCH (small:Adjective {name: 'small#a#1'}), (lemon:Noun {name: 'lemon#n#1'}), (meyer:Phrase {text: 'meyer lemon'})
CREATE (:Word {id: 'large#a', text: 'large', pos: 'a'})-[:HAS_SENSE {number: 1}]->
         (:Synset:Adjective {id: '01382086-a', name: 'large#a#1', lemmas: ['large']})-[:ANTONYM]->(small),
       (:Word {id: 'tiny#a', text: 'tiny', pos: 'a'})-[:HAS_SENSE {number: 1}]->
         (:Synset:Adjective {id: '01392249-a', name: 'tiny#a#1', lemmas: ['tiny'], satellite: true})
         -[:SIMILAR_TO]->(small),
       (:Phrase {text: 'zingy'}), (meyer)-[:HYPERNYM]->(lemon),
       (:RejectedSaid {noun: 'goose', adjectives: ['sour', 'good'], counts: [1, 7], denied: [0, 0],
                       scores: [0.2, 0.95], harmful: [false, true]})
WITH 1 AS done MATCH (w:Word {pos: 'a'})-[sense:HAS_SENSE]->()
SET sense.tagged = coalesce({small: 500, large: 300, good: 198, sour: 1}[w.text], 0)
"""


@pytest.fixture
def tiny(empty_graph):
    """The API on the graph above, which `server` holds."""

    def write(text, **params):
        empty_graph.run(text, params, write=True)

    for name, (id, others, _, lexname) in SYNSETS.items():
        word, pos, number = name.replace("_", " ").split("#")
        write(
            f"""CREATE (s:Synset:{"Noun" if pos == "n" else "Adjective"} $synset)
            WITH s UNWIND s.lemmas AS text MERGE (w:Word {{id: text + '#' + $pos, text: text, pos: $pos}})
            WITH s, w, text + '%1:13:0' + $number + '::' AS key
            CREATE (w)-[:HAS_SENSE {{number: $number, key: key, proper: false}}]->(s)""",
            synset={
                "id": id,
                "name": name,
                "lemmas": [word, *others],
                "gloss": f"a {word}",
                "lexname": lexname,
            },
            pos=pos,
            number=int(number),
        )
    write(
        """UNWIND $pairs AS pair MATCH (a:Noun {name: pair[0]}), (b:Noun {name: pair[1]})
        CREATE (a)-[:HYPERNYM]->(b)""",
        pairs=[[name, synset[2]] for name, synset in SYNSETS.items()],
    )
    for nth, (noun, relation, adjective, score, salience, inferred) in enumerate(ASSERTIONS):
        edge = {"relation": f"has{relation}", "noun": noun, "adjective": adjective, "digest": nth}
        write(
            f"""MATCH (n:Noun {{name: $edge.noun + '#n#1'}}), (a:Adjective {{name: $edge.adjective + '#a#1'}})
            CREATE (n)-[:HAS_{relation.upper()} $edge]->(a)
            MERGE (r:Relation {{name: $edge.relation, type: 'HAS_{relation.upper()}'}})
            MERGE (a)-[:IN_RANGE {{score: 0.9}}]->(r) MERGE (n)-[:IN_DOMAIN {{score: 0.8}}]->(r)""",
            edge=edge | {"score": score, "salience": salience, "inferred": inferred, "count": int(not inferred)},
        )
    for head, relation, tail, score, seed, synset in FACTS:
        write(
            f"""MERGE (h:Concept {{text: $head}}) MERGE (t:Concept {{text: $tail}})
            CREATE (h)-[:{quote(relation.upper())} $edge]->(t)""",
            head=head,
            tail=tail,
            edge={"relation": relation, "score": score, "seed": seed, "head_synset": synset}
            | {"count": 1, "digest": 1},
        )
    for noun, counts in CANDIDATES.items():
        node = "Phrase {text: $noun}" if " " in noun else "Word {id: $noun + '#n', text: $noun, pos: 'n'}"
        write(
            f"""MERGE (n:{node}) WITH n UNWIND keys($counts) AS text MATCH (a:Word {{id: text + '#a'}})
            CREATE (n)-[:CANDIDATE {{count: $counts[text]}}]->(a)""",
            noun=noun,
            counts=counts,
        )
    write(
        """UNWIND ['lexicon', 'properties', 'facts'] AS part
        CREATE (:Build {part: part, format: $format, version: '1', revision: 'first', details: '{}'})""",
        format=FORMAT,
    )
    return KnowledgeBase(empty_graph)


@pytest.fixture
def told(tiny):
    """The same, with what a corpus says."""
    tiny.cypher(SAID_WORDS, write=True)
    for noun, sense, relation, adjective, score, tallies in SAID:
        groups = {group: tally for group, tally in tallies.items() if group}
        edge = {"noun": noun, "adjective": adjective, "relation": relation, "score": score, "groups": list(groups)}
        edge["count"], edge["denied"] = map(sum, zip(*tallies.values(), strict=True))
        edge["group_counts"], edge["group_denied"] = map(list, zip(*groups.values(), strict=True))
        tiny.cypher(
            """MATCH (n:Noun|Phrase) WHERE coalesce(n.name, n.text) = $noun
            MATCH (a:Adjective|Phrase) WHERE $edge.adjective IN coalesce(a.lemmas, [a.text])
            CREATE (n)-[:SAID_TO_BE $edge]->(a)""",
            {"noun": sense or noun, "edge": edge | {"quote": f"private {adjective} {MARKUP}"}},
            write=True,
        )
    details = {"said": {"rows": len(SAID), "groups": 2}, "settings": {"method": "mended", "min_score": 1.0}}
    rebuilt = "MATCH (b:Build {part: 'properties'}) SET b.details = $details, b.revision = 'told'"
    tiny.cypher(rebuilt, {"details": json.dumps(details)}, write=True)
    tiny.markup = MARKUP
    return tiny


@pytest.fixture
def measured(tiny):
    """`tiny` with lengths and masses, whose intervals span a factor of two on either side."""
    tiny.cypher(
        """UNWIND $rows AS row MATCH (n:Noun {name: row[0]})
        SET n.length_m = row[1], n.length_m_low = row[1] / 2, n.length_m_high = row[1] * 2,
            n.mass_kg = row[2], n.mass_kg_low = row[2] / 2, n.mass_kg_high = row[2] * 2
        WITH count(*) AS done MATCH (b:Build {part: 'properties'})
        SET b.details = '{"magnitudes": 4}', b.revision = 'measured'""",
        {"rows": MAGNITUDES},
        write=True,
    )
    return tiny
