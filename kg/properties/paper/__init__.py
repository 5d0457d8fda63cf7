"""WebChild's sections 3, 4 and 5 as published: `kg build --method paper`. docs/method.md lists the departures."""

from functools import partial

from kg.common.stages import Stages
from kg.properties.evidence import choose_senses, named
from kg.properties.paper.assertions import score_assertions
from kg.properties.paper.domains import score_domains
from kg.properties.paper.ranges import score_ranges
from kg.properties.scores import Scores
from kg.properties.settings import Settings
from kg.properties.subgraphs import Subgraphs


def populate(graphs: Subgraphs, settings: Settings, stages: Stages) -> Scores:
    """Return the scores of ranges, domains and assertions. The chosen senses only give each row its counts."""
    relations = settings.relation_names
    ranges = stages.table("Populating ranges", partial(score_ranges, graphs, settings), settings.of_ranges)
    domains = stages.table("Populating domains", partial(score_domains, graphs, ranges, relations))
    readings = stages.table("Choosing senses", partial(choose_senses, graphs, settings.encoder))
    assertions = stages.table(
        "Populating assertions", partial(score_assertions, graphs, ranges, domains, readings, relations)
    )
    return Scores(ranges, domains, named(assertions), readings)
