"""The stages' results, once they have been through `accept`, back into Neo4j. See docs/graph-model.md."""

import polars as pl

from cypher.graph import Row
from cypher.store.bulk import NOTHING
from cypher.store.draft import Draft, Layer
from kg.properties.scores import Scores
from kg.properties.settings import Settings
from loaders.lexicon import SYNSET

RELATION = ("Relation", "name")


def summary(scores: Scores, settings: Settings) -> list[Row]:
    """Return a row for each relation, with the numbers of its accepted senses and assertions."""
    tables = {"range": scores.ranges, "domain": scores.domains, "assertions": scores.assertions}
    tables["inferred"] = scores.assertions.filter("inferred")
    counts = {name: dict(rows.filter("accepted")["relation"].value_counts().rows()) for name, rows in tables.items()}
    return [
        {"relation": relation} | {name: count.get(relation, 0) for name, count in counts.items()}
        for relation in settings.relation_names
    ]


def write_members(draft: Draft, scores: Scores, settings: Settings) -> None:
    """Write the relations, their accepted ranges and domains as edges, and the other senses as lists on nodes."""
    relations, outside = settings.schema.relations, []
    draft.nodes(*RELATION, pl.DataFrame([{"name": r.name, "type": r.type, "custom": r.custom} for r in relations]))
    for name, verdicts in (("range", scores.ranges), ("domain", scores.domains)):
        members = verdicts.filter("accepted").select("score", source="synset", target="relation")
        draft.edges(Layer((f"IN_{name.upper()}",), SYNSET, RELATION), members)
        rejected = verdicts.filter(~pl.col("accepted"))
        lists = rejected.group_by("relation", maintain_order=True).agg(synsets="synset", scores="score")
        outside.append(lists.with_columns(stage=pl.lit(name), id=f"{name} " + pl.col("relation")))
    draft.nodes("Outside", "id", pl.concat(outside))


def write_assertions(draft: Draft, assertions: pl.DataFrame, settings: Settings) -> None:
    """Write the accepted assertions as edges."""
    types = {relation.name: relation.type for relation in settings.schema.relations}
    edges = assertions.filter("accepted").select(
        pl.exclude("accepted", "in_gloss", "^(noun|adjective).*$"),
        type=pl.col("relation").replace_strict(types, return_dtype=pl.String),
        source="noun",
        target="adjective",
        noun="noun_word",
        adjective="adjective_word",
    )
    draft.edges(Layer((), ("Noun", "id"), ("Adjective", "id")), edges)


def write_rejected(draft: Draft, assertions: pl.DataFrame) -> None:
    """Write the other assertions as lists on a node for each noun."""
    by_noun = assertions.filter(~pl.col("accepted")).group_by("noun", maintain_order=True)
    rejected = by_noun.agg(
        "inferred",
        relations="relation",
        adjectives="adjective",
        scores="score",
        counts="count",
        labels=pl.col("label").fill_null(NOTHING),
    )
    draft.nodes("Rejected", "noun", rejected)
