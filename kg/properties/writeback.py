"""The stages' labels back into Neo4j. See docs/graph-model.md."""

import polars as pl

from cypher.store.draft import Layer
from cypher.store.revision import Revision
from kg.properties.stages import Stages
from loaders.lexicon import SYNSET
from loaders.wordnet.database import wordnet

LEAST_KEPT = 0.2  # a sense that is further outside a range or domain is not recorded
RELATION = ("Relation", "name")


def write_results(revision: Revision, stages: Stages) -> None:
    relations = stages.settings.schema.relations
    revision.nodes(*RELATION, pl.DataFrame([{"name": r.name, "type": r.type, "custom": r.custom} for r in relations]))
    outside = []
    for name, verdicts in stages.members.items():
        members = verdicts.filter("accepted").select("score", source="synset", target="relation")
        revision.edges(Layer((f"IN_{name.upper()}",), SYNSET, RELATION), members)
        rejected = verdicts.filter(~pl.col("accepted"), pl.col("score") >= LEAST_KEPT)
        lists = rejected.group_by("relation", maintain_order=True).agg(synsets="synset", scores="score")
        outside.append(lists.with_columns(stage=pl.lit(name), id=f"{name} " + pl.col("relation")))
    revision.nodes("Outside", "id", pl.concat(outside))

    lemmas = wordnet().synsets.select("id", pl.col("lemmas").list.first().str.to_lowercase())
    edges = stages.assertions.filter("accepted").select(
        pl.exclude("accepted", "^(noun|adjective).*$"),
        type=pl.col("relation").replace_strict({relation.name: relation.type for relation in relations}),
        source="noun",
        target="adjective",
        **{end: pl.coalesce(f"{end}_word", pl.col(end).replace_strict(*lemmas)) for end in ("noun", "adjective")},
    )
    revision.edges(Layer((), ("Noun", "id"), ("Adjective", "id")), edges)
    by_noun = stages.assertions.filter(~pl.col("accepted")).group_by("noun", maintain_order=True)
    revision.nodes(
        "Rejected",
        "noun",
        by_noun.agg("inferred", relations="relation", adjectives="adjective", scores="score"),
    )
    revision.nodes("Preference", "word", stages.preferences)
