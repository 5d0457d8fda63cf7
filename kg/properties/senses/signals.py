"""What speaks for a sense of a word, of either part of speech. A link is one sense of one word.

A trait holds whatever the partner. A profile is a vector in the partners' space that points to those which the sense
suits (selectional preference; Resnik 1996). A collocation is a partner word that is known to go with the sense.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np
import polars as pl
from numpy.typing import ArrayLike
from scipy import sparse

from kg.labels import shipped
from kg.properties.senses.parameters import LABEL_TAGS, LEAST_NEAR, UNSEEN_IN_CORPUS, UNSEEN_LABELS, UNSEEN_PARTNERS
from kg.properties.senses.spaces import NAMES, PARTNER, spaces
from kg.properties.senses.usage import Usage, sources
from loaders.meaning import glosses
from loaders.meaning.vectors import Vectors
from loaders.support.matrices import Indices, Matrix, matrix, unit
from loaders.wordnet.inventory import inventory


def labelled_phrases() -> pl.DataFrame:
    """Return a row for each right reading of each labelled phrase that has one. A phrase's rows `weigh` 1 in all."""
    rows = shipped("phrases").drop_nulls()
    for name in NAMES.values():
        rows = rows.with_columns(pl.col(f"{name}_synsets").str.split(",")).explode(f"{name}_synsets")
        rows = rows.rename({f"{name}_synsets": f"{name}_synset"})
    return rows.with_columns(weight=1 / pl.len().over("noun", "adjective"))


@dataclass(frozen=True)
class Signals:
    """The signals of some `links` of one part of speech, each with a row for each link."""

    pos: str
    links: Indices
    encoder: bool
    usage: Usage
    phrases: pl.DataFrame  # rows of `labelled_phrases`

    def traits(self) -> Iterator[tuple[str, ArrayLike]]:
        """Yield how common each sense is: in WordNet, in the labels, and in a corpus of this topic."""
        space, name = spaces(self.encoder)[self.pos], NAMES[self.pos]
        side, word, sense = space.side, self._column("word"), self._column("sense")
        rows = side.links[self.links].with_columns(text=side.words.gather(word), synset=side.senses.gather(sense))
        likeness = {source: self.usage.likeness(usage, space) for source, usage in sources().items()}
        counts = self.phrases.group_by(text=name, synset=f"{name}_synset").agg(
            labelled=pl.sum("weight"), alike=(pl.col("weight") * pl.col("source").replace_strict(likeness)).sum()
        )
        rows = rows.join(counts, ["text", "synset"], "left", maintain_order="left").fill_null(0)
        tags = rows["tagged"] + 1 / rows["number"]
        yield "tags", tags.log()
        yield "labels", (rows["labelled"] + rows["prior"]).log()
        yield "tags and labels", (tags + LABEL_TAGS * rows["labelled"]).log()
        yield "labels of like texts", (rows["alike"] + UNSEEN_LABELS / rows["number"]).log()
        yield "number", rows["number"].log()
        yield "first lemma", side.synsets["lemmas"].list.first().str.to_lowercase().gather(sense) == rows["text"]
        yield "number of lemmas", side.synsets["lemmas"].list.len().gather(sense).log()
        yield "number of examples", side.synsets["examples"].list.len().gather(sense).log1p()
        yield "number of neighbours", np.log1p(np.diff(side.neighbourhood.indptr))[sense]
        yield "like its other senses", np.vecdot(space.words[word], space.senses[sense])
        yield "meaningful assertions", np.log1p(_assertions(self.pos)["meaningful"].sum(axis=1))[sense]
        yield "topic", self.usage.topicality(space, self.links)

    def profiles(self) -> Iterator[tuple[str, Vectors]]:
        """Yield links x the partners' dimensions: the mean of each kind of known partner."""
        own, other = (spaces(self.encoder)[pos] for pos in (self.pos, PARTNER[self.pos]))
        sense = self._column("sense")
        yield "gloss", other.glosses[sense]
        words, row = np.unique(self._column("word"), return_inverse=True)
        yield "corpus", _mean(self.usage.partners(self.pos)[words], other.words, UNSEEN_IN_CORPUS)[row]
        known = [(kind, partners, other.words) for kind, partners in _in_glosses(self.pos).items()]
        known += [(kind, partners, other.senses) for kind, partners in _assertions(self.pos).items()]
        known += [("phrases", _by_senses(self.phrases, self.pos, self.phrases["weight"]), other.senses)]
        for kind, partners, vectors in known:
            yield kind, _mean(partners[sense], vectors)
            yield f"relatives' {kind}", _mean(own.relatives[sense] @ partners, vectors)

    def collocations(self) -> Iterator[tuple[str, Matrix]]:
        """Yield links x partner words: those in the sense's gloss, and in its labelled assertions and phrases."""
        sense, own, other = self._column("sense"), self.pos, PARTNER[self.pos]
        synsets, words = self.phrases[f"{NAMES[own]}_synset"], self.phrases[NAMES[other]]
        labelled = matrix(synsets, inventory(own).senses, words, inventory(other).words).minimum(1)
        asserted = {kind: rows @ inventory(other).prior.T.sign() for kind, rows in _assertions(own).items()}
        known = _in_glosses(own) | asserted | {"phrases": labelled}
        for kind, partners in known.items():
            yield f"word in {kind}", partners[sense]
        for kind in ("examples", "meaningful", "phrases") if own == "a" else ():
            yield f"word near {kind}", Matrix(known[kind][sense] @ _near_nouns()).sqrt()

    def _column(self, name: str) -> Indices:
        return inventory(self.pos).links[name].to_numpy()[self.links]


@cache
def _near_nouns() -> Matrix:
    """Return nouns x nouns (words): high for synonyms, and for a word and its hypernym, such as jalapeno and chili."""
    side = inventory("n")
    up, senses = side.pointers("HYPERNYM"), side.prior.sqrt()
    near = Matrix(senses @ (up + unit(up.T) + sparse.eye_array(up.shape[0], dtype=np.float32)) @ senses.T)
    near -= sparse.diags_array(near.diagonal())
    return Matrix(near.multiply(near >= LEAST_NEAR))


def _mean(partners: Matrix, vectors: Vectors, unseen: float = UNSEEN_PARTNERS) -> Vectors:
    return np.asarray(partners @ vectors / (partners.sum(axis=1)[:, None] + unseen), np.float32)


@cache
def _in_glosses(pos: str) -> dict[str, Matrix]:
    """Return senses x partner words: 1 for those that its example phrases pair it with, and those that define it."""
    rows, exemplified = glosses.mentions(), pl.col("place") == "example"
    return {
        kind: Matrix(
            matrix(some["synset"], inventory(pos).senses, some["word"], inventory(PARTNER[pos]).words).minimum(1)
        )
        for kind, some in (("examples", rows.filter(exemplified)), ("definition", rows.filter(~exemplified)))
    }


@cache
def _assertions(pos: str) -> dict[str, Matrix]:
    """Return senses x partner senses: 1 for the labelled assertions that are meaningful, and for the wrong ones."""
    rows, wrong = shipped("assertions"), pl.col("label") == "W"
    return {"meaningful": _by_senses(rows.filter(~wrong), pos), "wrong": _by_senses(rows.filter(wrong), pos)}


def _by_senses(rows: pl.DataFrame, pos: str, weights: ArrayLike = 1) -> Matrix:
    own, other = (rows[f"{NAMES[each]}_synset"] for each in (pos, PARTNER[pos]))
    return matrix(own, inventory(pos).senses, other, inventory(PARTNER[pos]).senses, weights)
