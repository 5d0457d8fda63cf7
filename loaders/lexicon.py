"""WordNet into Neo4j: the parts of a knowledge base that no corpus changes."""

import polars as pl

from cypher.graph import Graph
from cypher.manifest import manifests
from cypher.revision import Layer, Revision
from loaders import glosses
from loaders.checkpoints import code, derived
from loaders.inventory import inventory
from loaders.relatedness import sense_relatedness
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
        revision.nodes(*WORD, net.senses.select(id=word_id(), text="word", pos="pos").unique(maintain_order=True))
        senses = net.senses.select("number", "key", "tagged", "proper", source=word_id(), target="synset")
        revision.edges(Layer(("HAS_SENSE",), WORD, SYNSET), senses)
        revision.edges(Layer(tuple(POINTERS.values()), SYNSET, SYNSET), net.pointers)
        revision.publish({"inputs": [{"name": "WordNet 3.0"}]})


def load_relatedness(graph: Graph) -> None:
    """Load the edges between related senses, and from senses to the words in their glosses."""
    version = code("loaders", "glosses.py", "relatedness.py")
    if (loaded := manifests(graph).get("relatedness")) and loaded.details["version"] == version:
        return
    related = derived(
        "related",
        version,
        lambda: pl.concat(sense_relatedness(inventory(pos), glosses.terms()) for pos in "na"),
    )
    with Revision(graph, "relatedness") as revision:
        revision.edges(Layer(("RELATED",), SYNSET, SYNSET), related)
        revision.edges(
            Layer(("MENTIONS",), SYNSET, WORD),
            glosses.mentions().select("place", source="synset", target=word_id()),
        )
        revision.publish({"inputs": [{"name": "WordNet 3.0"}], "version": version})
