"""WordNet into Neo4j: the parts of a knowledge base that no corpus changes."""

import logging

import polars as pl

from cypher.store.draft import Drafts, Layer
from loaders.meaning import glosses
from loaders.meaning.relatedness import sense_relatedness
from loaders.meaning.words import usual_words
from loaders.support.checkpoints import cached_table, code_fingerprint, fingerprint
from loaders.wordnet.database import POINTERS, wordnet
from loaders.wordnet.inventory import inventory

log = logging.getLogger(__name__)

SYNSET, WORD = ("Synset", "id"), ("Word", "id")
_LABELS = {"n": "Noun", "a": "Adjective", "v": "Verb", "r": "Adverb"}
_DETAILS = {"inputs": [{"name": "WordNet 3.0"}]}


def word_id(word: str | pl.Expr = "word", pos: str | pl.Expr = "pos") -> pl.Expr:
    """`lemon#n`, from two columns."""
    return pl.concat_str(word, pos, separator="#")


def in_wordnet(word: str, pos: str) -> pl.Expr:
    """Whether WordNet has the word in this column, so that the store has a `(:Word)` for it."""
    return pl.col(word).is_in(wordnet().senses.filter(pos=pos)["word"].implode())


def load_wordnet(drafts: Drafts) -> None:
    """Load the lexicon and its relatedness, unless the graph has them."""
    load_lexicon(drafts)
    load_relatedness(drafts)


def load_lexicon(drafts: Drafts) -> None:
    """Load words, synsets, senses and pointers, unless the graph has them."""
    with drafts("lexicon") as draft:
        if draft.last:
            return
        net = wordnet()
        synsets = net.synsets.with_columns(pl.when(pl.col("examples").list.len() > 0).then("examples"))
        synsets = synsets.join(usual_words(), "id", maintain_order="left")
        for pos, label in _LABELS.items():
            draft.nodes(*SYNSET, synsets.filter(pos=pos), extra_labels=[label])
        draft.nodes(*WORD, net.senses.select(id=word_id(), text="word", pos="pos").unique(maintain_order=True))
        senses = net.senses.select("number", "key", "tagged", "proper", source=word_id(), target="synset")
        draft.edges(Layer(("HAS_SENSE",), WORD, SYNSET), senses)
        draft.edges(Layer(tuple(POINTERS.values()), SYNSET, SYNSET), net.pointers)
        draft.publish(_DETAILS)


def relatedness_version() -> str:
    """A fingerprint of what `load_relatedness` writes."""
    return fingerprint(code_fingerprint("loaders"), len(wordnet().synsets))


def load_relatedness(drafts: Drafts) -> None:
    """Load the edges between related senses, and from senses to the words in their glosses."""
    details = _DETAILS | {"version": relatedness_version()}
    with drafts("relatedness") as draft:
        if draft.last and draft.last.details == details:
            return
        log.info("Loading WordNet and its relatedness")
        related = cached_table(
            f"related-{code_fingerprint('loaders')}",
            lambda: pl.concat(sense_relatedness(inventory(pos), glosses.terms()) for pos in "na"),
        )
        draft.edges(Layer(("RELATED",), SYNSET, SYNSET), related)
        mentions = glosses.mentions().select("place", source="synset", target=word_id())
        draft.edges(Layer(("MENTIONS",), SYNSET, WORD), mentions)
        draft.publish(details)
