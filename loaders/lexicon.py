"""WordNet into Neo4j: the part of a knowledge base that no corpus changes."""

import polars as pl

from cypher.graph import Graph
from cypher.manifest import manifests
from cypher.revision import Layer, Revision
from loaders.wordnet import POINTERS, wordnet

SYNSET, WORD = ("Synset", "id"), ("Word", "id")
_LABELS = {"n": "Noun", "a": "Adjective", "v": "Verb", "r": "Adverb"}


def word_id(word: str | pl.Expr = "word", pos: str | pl.Expr = "pos") -> pl.Expr:
    """`lemon#n`, from two columns."""
    return pl.concat_str(word, pos, separator="#")


def load_lexicon(graph: Graph) -> None:
    """Load words, synsets, senses and pointers, unless the graph has them."""
    if "lexicon" in manifests(graph):
        return
    net = wordnet()
    with Revision(graph, "lexicon") as revision:
        for pos, label in _LABELS.items():
            revision.nodes(*SYNSET, net.synsets.filter(pos=pos), extra_labels=[label])
        revision.nodes(
            *WORD, net.senses.select(id=word_id(), text="word", pos="pos").unique(maintain_order=True)
        )
        senses = net.senses.select("number", "key", "tagged", "proper", source=word_id(), target="synset")
        revision.edges(Layer(("HAS_SENSE",), WORD, SYNSET), senses)
        revision.edges(Layer(tuple(POINTERS.values()), SYNSET, SYNSET), net.pointers)
        revision.publish({"inputs": [{"name": "WordNet 3.0"}]})
