"""Which senses a noun and an adjective have when a corpus puts them together. See docs/senses.md.

`spaces` turns senses into vectors, `usage` describes a corpus, `signals` describes a sense, `model` weighs the signals
of each of a phrase's `readings`, and `fitting` finds the weights. `examples` reads a relation's example adjectives.
"""

from kg.properties.senses.examples import example_senses
from kg.properties.senses.model import disambiguate
from kg.properties.senses.usage import Usage

__all__ = ["Usage", "disambiguate", "example_senses"]
