"""All that a build finds in its candidates, stage by stage, and the writing of it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

import polars as pl

from cypher.store.draft import Draft
from kg.common.stages import Stages
from kg.properties import default, paper, said
from kg.properties.acceptance import accept
from kg.properties.critic import machine_critic
from kg.properties.magnitudes import write_magnitudes
from kg.properties.scores import Scores
from kg.properties.senses import Usage
from kg.properties.senses.stored import write_topic
from kg.properties.settings import Settings
from kg.properties.subgraphs import Subgraphs
from kg.properties.writeback import summary, write_assertions, write_members, write_rejected
from loaders.support.progress import progress


@dataclass(frozen=True)
class Results:
    settings: Settings
    scores: Scores  # that have been through `accept`
    claims: pl.DataFrame  # what is said, as `said.judged` returns it
    topic: pl.DataFrame  # as `Usage` has it

    def write(self, draft: Draft) -> dict[str, Any]:
        """Make the draft's results equal to these, and return what its manifest records of them."""
        scores, settings = self.scores, self.settings
        steps = [  # each with about the number of edges that take as long
            (partial(write_members, draft, scores, settings), len(scores.domains) / 4),
            (partial(write_assertions, draft, scores.assertions, settings), len(scores.assertions.filter("accepted"))),
            (partial(write_rejected, draft, scores.assertions), len(scores.assertions) / 10),
            (partial(said.write_said, draft, self.claims), len(self.claims) / 2),
        ]
        with progress("writing", sum(size for _, size in steps)) as advance:
            for write, size in steps:
                write()
                advance(size)
        write_topic(draft, self.topic)
        return {
            "settings": self.settings.record(),
            "summary": summary(self.scores, self.settings),
            "said": said.summary(self.claims),
            "magnitudes": write_magnitudes(draft, self.scores.magnitudes),
        }


def find_results(graphs: Subgraphs, scan: Callable[[], pl.DataFrame], settings: Settings, stages: Stages) -> Results:
    """Return what is typical and what is said. Only the `scan` has the groups, and the words that WordNet lacks."""
    critic = cache(lambda: machine_critic(graphs.noun_graph, settings.encoder))
    if settings.method == "paper":
        scores = paper.populate(graphs, settings, replace(stages))
    else:
        scores = default.populate(graphs, settings, replace(stages), critic)

    def score_said() -> pl.DataFrame:
        judge = partial(critic().meaningful, remembering=partial(stages.remembering, settings=settings.encoder))
        return said.scored(scan(), said.likeliest(graphs.candidates, scores.readings), judge, settings.schema)

    claims, accepted = stages.table("Finding what is said", score_said, settings.of_said), accept(scores, settings)
    topic = stages.table("Finding the corpus's topic", lambda: Usage.of(graphs.candidates).topic)
    return Results(settings, accepted, said.judged(claims, accepted.ranges, settings.schema), topic)
