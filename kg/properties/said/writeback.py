"""What is said, into Neo4j and into the build's record. See docs/graph-model.md."""

import logging
from itertools import product

import polars as pl

from cypher.graph import Row
from cypher.store.bulk import NOTHING
from cypher.store.draft import Draft, Layer
from kg.properties.said.parameters import MOST_DESCRIBED, MOST_UNPLACED, UNPLACED_MENTIONS
from kg.safety import harmful_texts
from loaders.evidence import PHRASE

log = logging.getLogger(__name__)

NOUN, ADJECTIVE = ("Noun", "id"), ("Adjective", "id")


def write_said(draft: Draft, rows: pl.DataFrame) -> None:
    """Write the `judged` rows: the accepted as edges, and the others as lists on a node for each noun."""
    accepted = rows.filter("accepted")
    for own_noun, own_adjective in product((False, True), repeat=2):
        edges = accepted.filter(own_noun=own_noun, own_adjective=own_adjective).select(
            *("noun", "adjective", "relation", "count", "denied", "score", "quote"),
            pl.when(pl.col("^group.*$").list.len() > 0).then(pl.col("^group.*$")),
            source=pl.coalesce("noun_synset", "noun"),
            target=pl.coalesce("adjective_synset", "adjective"),
        )
        ends = PHRASE if own_noun else NOUN, PHRASE if own_adjective else ADJECTIVE
        draft.edges(Layer(("SAID_TO_BE",), *ends), edges)
    placed = rows.filter(~pl.col("harmful")).select(source="noun", target="hypernym").drop_nulls()
    draft.edges(Layer(("HYPERNYM",), PHRASE, NOUN), placed.unique(maintain_order=True))

    rejected = rows.filter(~pl.col("accepted")).with_columns(pl.col("^.*_synset$", "relation").fill_null(NOTHING))
    listed = "adjective", "noun_synset", "adjective_synset", "relation", "count", "score"
    by_noun = rejected.group_by("noun", maintain_order=True)
    draft.nodes("RejectedSaid", "noun", by_noun.agg("denied", "harmful", pl.col(listed).name.suffix("s")))


def summary(rows: pl.DataFrame) -> Row:
    """Return what the build's record keeps of the `judged` rows, under `said`."""
    accepted = rows.filter("accepted")
    described = accepted.drop_nulls("relation").group_by("noun").agg(pl.sum("heard").round(1))
    return {
        "rows": len(accepted),
        "rejected": len(rows) - len(accepted),
        "groups": rows["groups"].explode().drop_nulls().n_unique() if "groups" in rows else 0,
        "nouns": described.sort(-pl.col("heard"), "noun")["noun"].head(MOST_DESCRIBED).to_list(),
        "unplaced": _unplaced(rows).to_dicts(),
    }


def report_unplaced(said: Row) -> None:
    """Tell the user of the frequent words in a `summary` that have no place, and how to give them one."""
    for pos, name, place in (("n", "nouns", "sense"), ("a", "adjectives", "relation")):
        if words := [f"{row['word']} ({row['count']:,})" for row in said["unplaced"] if row["pos"] == pos]:
            log.info("WordNet lacks these frequent %s, so they have no %s: %s.", name, place, ", ".join(words))
            log.info("  [%s] in a relations file can give them one.", name)


def _unplaced(rows: pl.DataFrame) -> pl.DataFrame:
    """Return the `word`, `pos` and `count` of the commonest own words that have no hypernym, or no relation."""
    found = []
    for end, place in (("noun", "hypernym"), ("adjective", "relation")):
        words = rows.filter(f"own_{end}", pl.col(place).is_null()).group_by(word=end).agg(pl.sum("heard", "count"))
        words = words.filter(pl.col("heard") >= UNPLACED_MENTIONS).sort(-pl.col("count"), "word")
        found.append(words.filter(~harmful_texts(words["word"])).select("word", "count", pos=pl.lit(end[0])))
    return pl.concat(words.head(MOST_UNPLACED) for words in found)
