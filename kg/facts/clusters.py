"""What `kg patterns` shows beside theta: each pattern's PMI and its cluster (2011 paper, "Pattern Clustering")."""

import networkx as nx
import numpy as np
import polars as pl

from kg.facts.extraction import FOUND, POSITIVE, Extraction, columns_of
from kg.facts.parameters import ALL_FOLDS, CLUSTERED_FACTS
from kg.facts.patterns import Doubles
from loaders.corpus.lookup import Positions
from loaders.facts.contexts import pattern_texts
from loaders.facts.layout import Patterns


def describe_patterns(extraction: Extraction, relation: str, facts: Positions) -> tuple[pl.DataFrame, float | None]:
    """Return a row for each of the relation's patterns, and the modularity of their clusters.

    The clusters come from the first of the candidates `facts`, or from the seeds if there are none.
    """
    chosen = extraction.chosen.filter(relation=relation, held_out=ALL_FOLDS)
    seeds = extraction.seeds.filter(FOUND, POSITIVE, relation=relation)["candidate"].to_numpy()
    which, _, column = extraction.evidence.matches((facts if len(facts) else seeds)[:CLUSTERED_FACTS])
    row = np.full(len(extraction.stems), -1)
    for columns in columns_of(chosen):
        row[columns] = np.arange(len(chosen))
    pattern = np.where(row[column] >= 0, row[column], row[extraction.stems[column]])
    clusters, modularity = cluster(pattern[pattern >= 0], which[pattern >= 0])
    patterns = chosen.select(
        "relation",
        pattern_texts(Patterns.read(chosen), chosen["swapped"].to_numpy()).alias("text"),
        "theta",
        "phi",
        pl.Series("pmi", _pmi(extraction, chosen, seeds)).fill_nan(None),
        "seeds",
        pl.Series("cluster", [clusters.get(pattern) for pattern in range(len(chosen))], pl.Int64),
    )
    return patterns, modularity


def _pmi(extraction: Extraction, chosen: pl.DataFrame, seeds: Positions) -> Doubles:
    """Return the pointwise mutual information of each chosen pattern with the seeds, or NaN if it has no match."""
    evidence, stems = extraction.evidence, extraction.stems
    in_text, in_ngrams = columns_of(chosen)

    def share(mentions: Doubles) -> Doubles:
        """A stem has the mentions of its longer patterns too."""
        with_longer = np.where(stems == extraction.columns, np.bincount(stems, mentions, len(stems)), mentions)
        shares: Doubles = (with_longer[in_text] + with_longer[in_ngrams]) / mentions.sum()
        return shares

    _, entry, column = evidence.matches(seeds)
    of_seeds = np.bincount(column, np.expm1(evidence.matrix.data[entry]), len(stems)).astype(float)
    with np.errstate(divide="ignore", invalid="ignore"):
        pmi = np.log(share(of_seeds) / share(evidence.mentions))
    return np.where(np.isfinite(pmi), pmi, np.nan)


def cluster(patterns: Positions, facts: Positions) -> tuple[dict[int, int], float | None]:
    """Return each pattern's community, from 1 up, in the bipartite graph with these edges; and the modularity."""
    fact_nodes = -1 - facts  # Negative, to differ from the patterns' nodes.
    graph = nx.Graph(list(zip(patterns.tolist(), fact_nodes.tolist(), strict=True)))
    if not graph:
        return {}, None
    communities = nx.community.louvain_communities(graph, seed=0)
    groups = sorted(sorted(node for node in community if node >= 0) for community in communities)
    numbers = {pattern: number for number, group in enumerate(filter(None, groups), 1) for pattern in group}
    return numbers, nx.community.modularity(graph, communities)
