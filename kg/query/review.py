"""Asking the user about the accepted assertions whose answers would teach most."""

from collections.abc import Iterator
from dataclasses import dataclass

import polars as pl

from kg.common.corrections import IS, Change, Correction
from kg.common.least_score import least_score
from kg.common.sense_graphs import SenseGraphs
from kg.corrections import correct
from kg.corrections.questions import Questions
from kg.corrections.spreading import Likeness
from kg.query.resolution import senses
from kg.query.snapshot import Snapshot
from loaders.support.matrices import positions
from loaders.wordnet.inventory import inventory

_ROWS = dict.fromkeys(("noun", "relation", "adjective"), pl.String) | {"score": pl.Float64}


@dataclass(frozen=True)
class Question:
    """Is the adjective typical of the noun, in these senses?"""

    noun: str
    noun_sense: str
    noun_synset: str
    noun_gloss: str
    relation: str
    adjective: str
    adjective_sense: str
    adjective_synset: str
    adjective_gloss: str
    score: float
    quote: str | None  # from the corpus, if it has the two words together


class Review:
    """Questions, each chosen in the light of the answers so far. Nothing is stored until `save`.

    review = kb.review(relations=["hasTaste"], kind="fruit")
    for question in itertools.islice(review, 20):
        review.answer(question, input(f"{question.noun} {question.adjective}? ") == "y")
    review.save()
    """

    def __init__(self, store: Snapshot, relations: list[str], kind: str | None) -> None:
        store.require("properties")
        nouns, self._store = inventory("n"), store
        within = nouns.net.under([sense.name for sense in senses(store.graph, kind)]).to_list() if kind else None
        [found] = store.rows("correcting/open_rows", relations=relations, nouns=within)
        rows = pl.DataFrame(found, _ROWS).sort("relation", "noun", "adjective")
        self._rows = rows.with_columns(place=positions(rows["noun"], nouns.senses)).filter(pl.col("place") >= 0)
        self._questions = Questions(
            Likeness.of(SenseGraphs(store.graph)),
            self._rows.select("score", noun="place", value="adjective"),
            least_score(store.parts["properties"].details["settings"]),
        )
        self._asked: dict[Question, int] = {}
        self.answers: dict[Question, Correction] = {}

    def __len__(self) -> int:
        """Return how many assertions there are to ask about."""
        return len(self._rows)

    def __iter__(self) -> Iterator[Question]:
        while (place := self._questions.next()) is not None:
            row = self._rows.row(place, named=True)
            ends = {"noun": row["noun"], "adjective": row["adjective"]}
            for found in self._store.rows("correcting/question", relations=[row["relation"]], **ends):
                synsets = {f"{end}_synset": id for end, id in ends.items()}
                question = Question(**found, **synsets, relation=row["relation"], score=row["score"])
                self._asked[question] = place
                yield question

    def answer(self, question: Question, typical: bool) -> None:
        """Take an answer, in the place of any earlier one to this question."""
        self._questions.answer(self._asked[question], typical)
        ends = (question.noun_synset,), (question.adjective_synset,)
        row = question.noun_sense, IS, question.adjective_sense
        self.answers[question] = Correction("assertion", *row, typical, *ends, origin="review")

    def save(self, dry_run: bool = False) -> list[Change]:
        """Record the answers as corrections, and return all that they change."""
        return correct(self._store.graph, list(self.answers.values()), dry_run=dry_run)
