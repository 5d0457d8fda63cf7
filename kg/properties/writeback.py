"""The stages' labels back into Neo4j. See docs/graph-model.md."""

import polars as pl

from cypher.revision import Layer, Revision
from kg.properties.stages import Stages
from loaders.lexicon import SYNSET

LEAST_KEPT = 0.2  # a sense that is further outside a range or domain is not recorded
RELATION = ("Relation", "name")


def write_results(revision: Revision, stages: Stages) -> None:
    relations = stages.settings.schema.relations
    revision.nodes(*RELATION, pl.DataFrame([{"name": r.name, "type": r.type, "custom": r.custom} for r in relations]))
    accepted = stages.assertions.filter("accepted")
    outside = []
    for name, verdicts, end in (("range", stages.ranges, "adjective"), ("domain", stages.domains, "noun")):
        # Whatever is asserted lies in the relation's domain and range.
        implied = (
            accepted.group_by("relation", synset=end).agg(pl.col("score", "accepted").max()).sort("relation", "synset")
        )
        verdicts = pl.concat([verdicts, implied]).sort("accepted", maintain_order=True, descending=True)
        verdicts = verdicts.unique(["relation", "synset"], keep="first", maintain_order=True)
        members = verdicts.filter("accepted").select("score", source="synset", target="relation")
        revision.edges(Layer((f"IN_{name.upper()}",), SYNSET, RELATION), members)
        rejected = verdicts.filter(~pl.col("accepted"), pl.col("score") >= LEAST_KEPT).group_by(
            "relation", maintain_order=True
        )
        outside.append(
            rejected.agg(synsets="synset", scores="score").with_columns(
                stage=pl.lit(name), id=f"{name} " + pl.col("relation")
            )
        )
    revision.nodes("Outside", "id", pl.concat(outside))

    lemmas = stages.graphs.nouns.net.synsets.select("id", lemma=pl.col("lemmas").list.first().str.to_lowercase())
    edges = accepted.select(
        *(
            "relation",
            "score",
            "salience",
            "inferred",
            "count",
            "patterns",
            "files",
            "neighbours",
            "asserted",
        ),
        type=pl.col("relation").replace_strict({relation.name: relation.type for relation in relations}),
        source="noun",
        target="adjective",
        **{end: pl.coalesce(f"{end}_word", pl.col(end).replace_strict(*lemmas)) for end in ("noun", "adjective")},
    )
    revision.edges(Layer((), ("Noun", "id"), ("Adjective", "id")), edges)
    rejected = stages.assertions.filter(~pl.col("accepted")).group_by("noun", maintain_order=True)
    revision.nodes(
        "Rejected",
        "noun",
        rejected.agg("inferred", relations="relation", adjectives="adjective", scores="score"),
    )
    revision.nodes("Preference", "word", stages.preferences)
