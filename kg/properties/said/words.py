"""The corpus's own words: the nouns, phrases and adjectives that WordNet lacks."""

from collections.abc import Mapping

import polars as pl

from kg.properties.said.parameters import LEAST_HEAD, LEAST_MODIFIER, OWN_MENTIONS
from loaders.lexicon import in_wordnet
from loaders.wordnet.database import wordnet
from loaders.wordnet.inventory import inventory


def frequent(pairs: pl.DataFrame, added: Mapping[str, Mapping[str, str]]) -> pl.DataFrame:
    """Return the pairs whose words are WordNet's, or frequent, or `added` by the user for that end of a pair.

    `own_noun` and `own_adjective` mark the words that WordNet lacks.
    """
    own = {f"own_{end}": ~in_wordnet(end, end[0]) for end in ("noun", "adjective")}
    return pairs.with_columns(**own).filter(
        ~pl.col(f"own_{end}") | (pl.sum("heard").over(end) >= OWN_MENTIONS) | pl.col(end).is_in(list(words))
        for end, words in added.items()
    )


def heads(nouns: pl.Series) -> dict[str, str]:
    """Return the head of each of these nouns that has one in WordNet: a phrase's last word, or a compound's end.

    A noun that WordNet spells without its hyphens or space, such as `wi-fi`, has that spelling as its head.
    """
    known, words = set(inventory("n").words), set(wordnet().senses["word"])
    any_noun = set(wordnet().senses.filter(pos="n")["word"])
    found = {}
    for noun in nouns:
        last = noun.replace("-", " ").split()[-1]
        cuts = range(LEAST_MODIFIER, len(last) - LEAST_HEAD + 1)
        endings = [last, *(last[cut:] for cut in cuts if last[:cut] in words)]
        if (joined := noun.replace("-", "").replace(" ", "")) in any_noun:
            found[noun] = joined
        elif head := next((ending for ending in endings if ending in known), None):
            found[noun] = head
    return found
