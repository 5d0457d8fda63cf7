"""How the default method does on nouns for which it has no label."""

import polars as pl

from kg.common.stages import Stages
from kg.properties import default
from kg.properties.acceptance import accept
from kg.properties.critic import fitted_critic, shipped_labels
from kg.properties.settings import Settings
from kg.properties.subgraphs import Subgraphs
from loaders.support.matrices import positions


def without_own_labels(graphs: Subgraphs, settings: Settings, nouns: pl.Series) -> pl.DataFrame:
    """Return the assertions of a build whose critic saw no label of these noun synsets. Nothing is written."""
    labels = shipped_labels().filter(~pl.col("noun").is_in(positions(nouns, graphs.nouns.senses)))
    critic = fitted_critic(graphs.noun_graph, settings.encoder, labels)
    return accept(default.populate(graphs, settings, Stages(), lambda: critic), settings).assertions
