"""A corpus into Neo4j: its candidates, and the relatedness of words that follows from them."""

from collections.abc import Sequence
from itertools import product
from pathlib import Path

import polars as pl

from cypher.errors import InputError
from cypher.store.draft import Draft, Layer
from loaders.candidates.counting import NEGATED, CountCandidates, candidates
from loaders.corpus.scan import scan
from loaders.corpus.sources import Source
from loaders.lexicon import SYNSET, WORD, in_wordnet, word_id
from loaders.meaning import glosses
from loaders.meaning.relatedness import word_relatedness, word_sense_relatedness
from loaders.support.checkpoints import code_fingerprint, fingerprint
from loaders.support.matrices import Matrix, matrix
from loaders.wordnet.inventory import inventory

PHRASE, EVIDENCE = ("Phrase", "text"), ("Evidence", "key")
_NO_EDGES = pl.DataFrame(schema={"source": pl.String, "target": pl.String, "weight": pl.Float64})


def evidence_key(sources: Sequence[Source]) -> str:
    """A fingerprint of what `gather` would find in these sources."""
    return fingerprint([(source.url, source.stamp) for source in sources], code_fingerprint("loaders"))


def gather(sources: Sequence[Source], checkpoints: Path, scheduler: str | None = None) -> pl.DataFrame:
    """Return the candidates in these sources."""
    counts = scan(sources, CountCandidates(own_adjectives=True), checkpoints, scheduler)
    if counts.is_empty():
        raise InputError("The corpus pairs no English noun with an adjective, so there is nothing to build from.")
    return candidates(counts)


def load_evidence(draft: Draft, found: pl.DataFrame, key: str, related: bool) -> None:
    """Write the candidates, the `related_words` if they are wanted, and last the `key` that says that all is there."""
    marker = pl.DataFrame({"key": [key]})
    draft.nodes(*EVIDENCE, marker.clear())
    _load_candidates(draft, found.drop("^group.*$"))
    for target, edges in zip((WORD, SYNSET), related_words(found) if related else (_NO_EDGES,) * 2, strict=True):
        draft.edges(Layer(("RELATED",), WORD, target), edges)
    draft.nodes(*EVIDENCE, marker)


def related_words(found: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Return the edges from words to words, and from words to their senses, which only the paper's method reads."""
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
    return pl.concat(between_words), pl.concat(to_senses)


def _load_candidates(draft: Draft, found: pl.DataFrame) -> None:
    """Write an edge for each pair. Either end is a `(:Word)` if WordNet has it, and else a `(:Phrase)`."""
    noun_known, adjective_known = in_wordnet("noun", "n"), in_wordnet("adjective", "a")
    own = pl.concat([found.filter(~noun_known)["noun"], found.filter(~adjective_known)["adjective"]])
    draft.nodes(*PHRASE, own.unique(maintain_order=True).to_frame("text"))
    for source, target in product((WORD, PHRASE), repeat=2):
        edges = found.filter(noun_known == (source == WORD), adjective_known == (target == WORD)).select(
            pl.exclude("noun", "adjective"),
            source=word_id("noun", pl.lit("n")) if source == WORD else "noun",
            target=word_id("adjective", pl.lit("a")) if target == WORD else "adjective",
        )
        draft.edges(Layer(("CANDIDATE",), source, target), edges)
