"""The default method, stage by stage. kg/properties/paper has the published one."""

from collections.abc import Callable
from functools import partial

from kg.common.stages import Stages
from kg.properties.assertions import score_assertions
from kg.properties.critic import Critic
from kg.properties.domains import score_domains
from kg.properties.evidence import choose_senses, named
from kg.properties.magnitudes import held_to, machine_magnitudes
from kg.properties.ranges import score_ranges
from kg.properties.scores import Scores
from kg.properties.settings import Settings
from kg.properties.subgraphs import Subgraphs


def populate(graphs: Subgraphs, settings: Settings, stages: Stages, critic: Callable[[], Critic]) -> Scores:
    """Return the scores of ranges, domains and assertions. Domains come last here, as they follow from the rest."""
    relations = settings.relation_names
    ranges = stages.table("Populating ranges", partial(score_ranges, graphs, settings), settings.of_ranges)
    readings = stages.table("Choosing senses", partial(choose_senses, graphs, settings.encoder))
    magnitudes = stages.table(
        "Estimating lengths and masses",
        lambda: machine_magnitudes(graphs.noun_graph, critic().knowledge.graph.lexicon.nouns),
    )
    remembering = partial(stages.remembering, settings=settings.encoder)
    assertions = stages.table(
        "Populating assertions",
        lambda: score_assertions(graphs, critic(), ranges, readings, settings, remembering),
        settings.weights,
    )
    domains = stages.table("Populating domains", partial(score_domains, graphs, assertions, relations))
    return Scores(ranges, domains, held_to(magnitudes, named(assertions)), readings, magnitudes)
