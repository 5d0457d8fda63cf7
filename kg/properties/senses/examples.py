"""The senses that a user means by the example adjectives of a relation."""

import logging
from collections.abc import Sequence

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.special import softmax

from kg.common.named import senses_of
from kg.properties.relations import Relation
from kg.properties.senses.model import disambiguate
from kg.properties.senses.parameters import COHERENCE, DAMPING, UNRELATED, UNSEEN_MENTIONS
from kg.properties.senses.spaces import spaces
from kg.properties.senses.usage import Usage
from loaders.meaning.vectors import Vectors
from loaders.support.matrices import Floats, Indices, positions
from loaders.wordnet.inventory import inventory

log = logging.getLogger(__name__)

ROUNDS = 5  # in which the examples adapt to each other; they settle in two or three


def example_senses(relations: Sequence[Relation], pairs: pl.DataFrame, encoder: bool) -> NDArray[np.bool_]:
    """Return adjective senses x relations: for each example its sense, and the head of that sense's cluster.

    A sense is chosen by how often the corpus uses the word so, and by how like the other examples' its gloss is.
    `pairs` are all the corpus's, as `Usage.pairs`. The choices for the user's relations are logged.
    """
    side = inventory("a")
    chosen = np.zeros((len(side.senses), len(relations)), np.bool_)
    options = {text: positions(pl.Series(senses_of(text, "a")), side.senses) for r in relations for text in r.examples}
    if not options:
        return chosen
    used, vectors = _uses(options, pairs, encoder), spaces(encoder)["a"].senses
    for column, relation in enumerate(relations):
        texts = list(dict.fromkeys(relation.examples))
        picks = _coherent([used[text] for text in texts], [vectors[options[text]] for text in texts])
        for text, pick in zip(texts, picks, strict=True):
            chosen[options[text][pick], column] = True
            if relation.custom:
                name, gloss = _named(text, options[text][pick])
                log.info("  %s: %s is taken as %s (%s)", relation.name, text, name, gloss)
    satellites = chosen & side.synsets["satellite"].to_numpy()[:, None]
    return np.asarray(chosen | (side.pointers("SIMILAR_TO") @ satellites > 0))


def _uses(options: dict[str, Indices], pairs: pl.DataFrame, encoder: bool) -> dict[str, Floats]:
    """Return for each word the damped mentions that the corpus gives to each of its senses."""
    own = pairs.filter(pl.col("adjective").is_in(list(options)))
    readings = disambiguate(own, Usage.of(pairs), encoder)
    rows = readings.hstack(own.select("stated", word="adjective")[readings["candidate"]])
    totals = rows.group_by("word", "adjective").agg((pl.col("share") * pl.col("stated") ** DAMPING).sum())
    mentions = {(word, sense): total for word, sense, total in totals.iter_rows()}
    return {
        word: np.array([mentions.get((word, sense), 0) + UNSEEN_MENTIONS / n**2 for n, sense in enumerate(senses, 1)])
        for word, senses in options.items()
    }


def _coherent(uses: list[Floats], vectors: list[Vectors]) -> list[int]:
    """Return for each word the place of its best sense, given the others' likely senses (a mean-field estimate)."""
    chances = [used / used.sum() for used in uses]

    def support(word: int) -> Floats:
        others = (other for other in range(len(uses)) if other != word)
        return np.asarray(sum((vectors[word] @ vectors[other].T).clip(UNRELATED) @ chances[other] for other in others))

    for _ in range(ROUNDS):
        chances = [
            softmax(np.log(used) + COHERENCE * support(word) / max(len(uses) - 1, 1)) for word, used in enumerate(uses)
        ]
    return [int(chance.argmax()) for chance in chances]


def _named(text: str, sense: int) -> tuple[str, str]:
    """Return the sense's name, by the user's own word where that is one of its lemmas, and its gloss."""
    side = inventory("a")
    synset = side.synsets.row(sense, named=True)
    numbers = side.net.senses.filter(synset=synset["id"], word=text)["number"]
    return f"{text.replace(' ', '_')}#a#{numbers[0]}" if len(numbers) else synset["name"], synset["gloss"]
