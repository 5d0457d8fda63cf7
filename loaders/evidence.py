"""A corpus into Neo4j: its candidates, and the relatedness of words that follows from them."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from cypher.errors import InputError
from cypher.store.draft import Draft, Layer
from loaders.candidates.counting import NEGATED, CountCandidates, candidates
from loaders.corpus.scan import scan
from loaders.corpus.sources import Source
from loaders.lexicon import SYNSET, WORD, word_id
from loaders.meaning import glosses
from loaders.meaning.relatedness import word_relatedness, word_sense_relatedness
from loaders.support.checkpoints import fingerprint, release
from loaders.support.matrices import Matrix, matrix
from loaders.wordnet.database import wordnet
from loaders.wordnet.inventory import inventory

PHRASE, EVIDENCE = ("Phrase", "text"), ("Evidence", "key")


def evidence_key(sources: Sequence[Source]) -> str:
    """A fingerprint of what `load_evidence` would write for these sources."""
    return fingerprint([(source.url, source.stamp) for source in sources], release("loaders"))


def gather(sources: Sequence[Source], checkpoints: Path, scheduler: str | None = None) -> pl.DataFrame:
    """Return the candidates in these sources."""
    counts = scan(sources, CountCandidates(), checkpoints, scheduler)
    if counts.is_empty():
        raise InputError("The corpus pairs no English noun with an adjective, so there is nothing to build from.")
    return candidates(counts)


def load_evidence(draft: Draft, found: pl.DataFrame, key: str) -> None:
    """Write the candidates, the edges from words to words and to senses, and last their `evidence_key`."""
    marker = pl.DataFrame({"key": [key]})
    draft.nodes(*EVIDENCE, marker.clear())
    known = pl.col("noun").is_in(wordnet().senses.filter(pos="n")["word"].implode())
    edges = found.with_columns(target=word_id("adjective", pl.lit("a"))).drop("adjective")
    phrases = edges.filter(~known).rename({"noun": "source"})
    draft.nodes(*PHRASE, phrases.select(text="source").unique(maintain_order=True))
    draft.edges(Layer(("CANDIDATE",), PHRASE, WORD), phrases)
    words = edges.filter(known).with_columns(source=word_id("noun", pl.lit("n"))).drop("noun")
    draft.edges(Layer(("CANDIDATE",), WORD, WORD), words)

    stated = found.select("noun", "adjective", "patterns", "mentions").explode("patterns", "mentions")
    stated = stated.filter(~pl.col("patterns").str.starts_with(NEGATED))
    mentions, between_words, to_senses = glosses.mentions(), [], []
    for own, other in (("noun", "adjective"), ("adjective", "noun")):
        side, partners = inventory(own[0]), inventory(other[0]).words
        axes = stated[own], side.words, stated[other], partners
        occurrences: Matrix = matrix(*axes, stated["mentions"])
        between_words.append(word_relatedness(side, occurrences, matrix(*axes)))
        contexts = matrix(mentions["synset"], side.senses, mentions["word"], partners)
        to_senses.append(word_sense_relatedness(side, occurrences, contexts))
    draft.edges(Layer(("RELATED",), WORD, WORD), pl.concat(between_words))
    draft.edges(Layer(("RELATED",), WORD, SYNSET), pl.concat(to_senses))
    draft.nodes(*EVIDENCE, marker)
