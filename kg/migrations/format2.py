"""From format 1 to 2.

Harmful rows leave the typed edges, senses get their usual words, edges get their ledgers, and the manifest records
kg's properties of edges.
"""

import logging

import polars as pl

from cypher.frames import frame
from cypher.queries import fill
from cypher.store.migration import Migration, Part
from kg.corrections import KINDS, ledger
from kg.safety import harmful_assertions, harmful_facts, withheld
from loaders.meaning.words import usual_words

log = logging.getLogger(__name__)

_CANDIDATE = "count negated patterns counts mentions ngrams files examples sources"
_ASSERTION = "relation score salience inferred noun adjective count patterns files neighbours asserted"
# What format 1 wrote on the edges of each layer. Any other property is the user's.
_PROPERTIES = {
    "relatedness": {"(Synset)-[RELATED]->(Synset)": "weight path overlap", "(Synset)-[MENTIONS]->(Word)": "place"},
    "properties": {
        "(Noun)-[]->(Adjective)": _ASSERTION,
        "(Word)-[CANDIDATE]->(Word)": _CANDIDATE,
        "(Phrase)-[CANDIDATE]->(Word)": _CANDIDATE,
        "(Word)-[RELATED]->(Word)": "weight",
        "(Word)-[RELATED]->(Synset)": "weight",
    },
    "facts": {"(Concept)-[]->(Concept)": "relation score seed count patterns examples sources head_synset tail_synset"},
}


def upgrade(migration: Migration, part: Part) -> None:
    part.owned |= {layer: sorted(names.split()) for layer, names in _PROPERTIES.get(part.name, {}).items()}
    _withhold(migration, part)
    if part.name == "lexicon":
        migration.rows(fill("migrations/words"), **usual_words().to_dict(as_series=False))
    for kind in ledger.WATCHED.keys() & KINDS.get(part.name, ()):  # so that a deletion in Browser is noticed
        ledger.record(migration, kind)


def _withhold(migration: Migration, part: Part) -> None:
    find = {"properties": _harmful_properties, "facts": _harmful_facts}.get(part.name)
    if find and (ids := find(migration)):
        migration.rows(fill("migrations/withhold"), part=part.name, ids=ids)
        log.info(
            "The safety rules withhold %d rows of its %s. They are kept as (:Withheld) nodes.", len(ids), part.name
        )


def _harmful_properties(migration: Migration) -> list[int]:
    assertions = _edges(migration, "assertions", "noun", "relation", "adjective", "noun_word", "adjective_word")
    [members] = migration.rows(fill("migrations/members"), synsets=withheld().explode().to_list())
    return [*assertions["id"].filter(harmful_assertions(assertions)), *members["id"]]


def _harmful_facts(migration: Migration) -> list[int]:
    facts = _edges(migration, "facts", "head", "relation", "tail")
    return facts["id"].filter(harmful_facts(facts)).to_list()


def _edges(migration: Migration, name: str, *texts: str) -> pl.DataFrame:
    return frame(migration, fill(f"migrations/{name}"), {"id": pl.Int64} | dict.fromkeys(texts, pl.String))
