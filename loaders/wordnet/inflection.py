"""The inflected forms of WordNet's words: those that nltk's lemmatiser, `morphy`, leads back to them."""

import polars as pl

from loaders.wordnet.database import WordNet
from loaders.wordnet.morphy import suffix_rules

_UNLISTED = {"people": "person"}  # WordNet has this plural only as a word of its own


def inflections(net: WordNet) -> pl.DataFrame:
    """Every `form` that inflects a `word` of a `pos`, and whether it is `regular` or among WordNet's exceptions.

    The lemmatiser's suffix rules are run backwards, so that a whole corpus is lemmatised by looking its forms up.
    As it accepts `dishs` beside `dishes`, the table is for reading forms and not for writing them.
    """
    word, pos = pl.col("word"), pl.col("pos")
    words = net.senses.select("word", "pos").unique()
    regular = [
        words.filter(pos == part, word.str.ends_with(stem_ending)).with_columns(
            form=word.str.strip_suffix(stem_ending) + ending
        )
        for part, rules in suffix_rules().items()
        for ending, stem_ending in rules
    ]
    unlisted = pl.DataFrame({"form": list(_UNLISTED), "pos": "n", "word": list(_UNLISTED.values())})
    irregular = pl.concat([net.irregular, unlisted], how="diagonal")
    compounds = (  # `field mice`
        words.filter(pos == "n")
        .with_columns(last=word.str.extract(r" (\w+)$"))
        .join(irregular.filter(pos == "n").select(last="word", plural="form"), "last")
        .select("word", "pos", form=word.str.strip_suffix(pl.col("last")) + pl.col("plural"))
    )
    exceptions = pl.concat([irregular, compounds], how="diagonal").with_columns(regular=False)
    forms = pl.concat([exceptions, pl.concat(regular).with_columns(regular=True)], how="diagonal")
    return forms.filter(pl.col("form") != word).unique().sort("form", "pos", "regular", "word")
