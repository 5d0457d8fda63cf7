"""The stages' results back into Neo4j. See docs/graph-model.md."""

import polars as pl

from cypher.graph import Row
from cypher.store.draft import Layer
from cypher.store.revision import Revision
from kg.properties.scores import Scores
from kg.properties.settings import Settings
from loaders.lexicon import SYNSET
from loaders.wordnet.database import wordnet

RELATION = ("Relation", "name")


def write_results(revision: Revision, scores: Scores, settings: Settings) -> None:
    """Write `scores` that have been through `accept`: accepted rows as edges, and the others as lists on nodes."""
    relations = settings.schema.relations
    revision.nodes(*RELATION, pl.DataFrame([{"name": r.name, "type": r.type, "custom": r.custom} for r in relations]))
    _write_members(revision, {"range": scores.ranges, "domain": scores.domains})
    _write_assertions(revision, scores.assertions, {relation.name: relation.type for relation in relations})


def summary(scores: Scores, settings: Settings) -> list[Row]:
    """Return a row for each relation, with the numbers of its accepted senses and assertions."""
    tables = {"range": scores.ranges, "domain": scores.domains, "assertions": scores.assertions}
    tables["inferred"] = scores.assertions.filter("inferred")
    counts = {name: dict(rows.filter("accepted")["relation"].value_counts().rows()) for name, rows in tables.items()}
    return [
        {"relation": relation} | {name: count.get(relation, 0) for name, count in counts.items()}
        for relation in settings.relation_names
    ]


def _write_members(revision: Revision, stages: dict[str, pl.DataFrame]) -> None:
    outside = []
    for name, verdicts in stages.items():
        members = verdicts.filter("accepted").select("score", source="synset", target="relation")
        revision.edges(Layer((f"IN_{name.upper()}",), SYNSET, RELATION), members)
        rejected = verdicts.filter(~pl.col("accepted"))
        lists = rejected.group_by("relation", maintain_order=True).agg(synsets="synset", scores="score")
        outside.append(lists.with_columns(stage=pl.lit(name), id=f"{name} " + pl.col("relation")))
    revision.nodes("Outside", "id", pl.concat(outside))


def _write_assertions(revision: Revision, assertions: pl.DataFrame, types: dict[str, str]) -> None:
    lemmas = wordnet().synsets.select("id", pl.col("lemmas").list.first().str.to_lowercase())
    edges = assertions.filter("accepted").select(
        pl.exclude("accepted", "in_gloss", "^(noun|adjective).*$"),
        type=pl.col("relation").replace_strict(types, return_dtype=pl.String),
        source="noun",
        target="adjective",
        **{end: pl.coalesce(f"{end}_word", pl.col(end).replace_strict(*lemmas)) for end in ("noun", "adjective")},
    )
    revision.edges(Layer((), ("Noun", "id"), ("Adjective", "id")), edges)
    by_noun = assertions.filter(~pl.col("accepted")).group_by("noun", maintain_order=True)
    rejected = by_noun.agg(
        "inferred", relations="relation", adjectives="adjective", scores="score", labels=pl.col("label").fill_null("")
    )
    revision.nodes("Rejected", "noun", rejected)
