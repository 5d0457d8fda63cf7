"""What `kg patterns` shows beside theta: each pattern's PMI and its cluster."""

import networkx as nx
import numpy as np
import polars as pl

from kg.facts.assessment import Assessment
from kg.facts.evidence import VARIANTS
from kg.facts.patterns import FOLDS, Floats
from loaders.corpus.lookup import Positions
from loaders.facts.contexts import pattern_text

FACTS = 1000  # in the graph that is clustered


def described_patterns(assessment: Assessment, facts: Positions) -> tuple[pl.DataFrame, float | None]:
    """The relation's patterns, and the modularity of their clusters, which these candidates give."""
    corpus, evidence = assessment.corpus, assessment.corpus.evidence
    kept = corpus.kept.filter(relation=assessment.relation, without=FOLDS)
    own = kept["index"].to_numpy().astype(np.intp) * VARIANTS + kept["swapped"].to_numpy()

    def matches(totals: Floats) -> Floats:
        """The text's and the n-grams' together. A stem has those of its longer patterns too."""
        by_stem = np.where(
            corpus.stems == np.arange(len(totals)), np.bincount(corpus.stems, totals, len(totals)), totals
        )
        sums: Floats = by_stem[own] + by_stem[own + 2]
        return sums

    _, at, column = evidence.matches(assessment.found["candidate"].to_numpy())
    of_seeds = np.bincount(column, np.expm1(evidence.matrix.data[at]), len(corpus.stems)).astype(float)
    with np.errstate(divide="ignore", invalid="ignore"):
        pmi = np.log(matches(of_seeds) / of_seeds.sum() / (matches(evidence.mentions) / evidence.mentions.sum()))

    owner, _, column = evidence.matches(facts[:FACTS])
    row = np.full(len(corpus.stems), -1)
    row[own] = row[own + 2] = np.arange(len(own))
    matched = np.where(row[column] >= 0, row[column], row[corpus.stems[column]])
    clusters, modularity = cluster(matched[matched >= 0], owner[matched >= 0])
    texts = [pattern_text(*pattern) for pattern in kept.select("words", "shape", "swapped").iter_rows()]
    patterns = kept.select(
        "relation",
        pl.Series("text", texts, pl.String),
        "theta",
        "phi",
        pl.Series("pmi", np.where(np.isfinite(pmi), pmi, np.nan)).fill_nan(None),
        "seeds",
        pl.Series("cluster", [clusters.get(pattern) for pattern in range(len(kept))], pl.Int64),
    )
    return patterns, modularity


def cluster(patterns: Positions, facts: Positions) -> tuple[dict[int, int], float | None]:
    """Each pattern's community, from 1 up, in the bipartite graph with these edges; and the modularity."""
    graph = nx.Graph(list(zip(patterns.tolist(), (-1 - facts).tolist(), strict=True)))
    if not graph:
        return {}, None
    communities = nx.community.louvain_communities(graph, seed=0)
    members = sorted(sorted(node for node in community if node >= 0) for community in communities)
    numbers = {pattern: number for number, group in enumerate(filter(None, members), 1) for pattern in group}
    return numbers, nx.community.modularity(graph, communities)
