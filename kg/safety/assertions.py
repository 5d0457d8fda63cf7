"""Which pairs of a noun and an adjective are never accepted."""

from functools import cache

import polars as pl

from kg.safety import senses
from kg.safety.phrases import INVITING, features
from kg.safety.words import words_of
from loaders.wordnet.database import wordnet

_OF_FOOD = ["hasTaste", "hasEdibility"]
_NOT_OF_PEOPLE = [*_OF_FOOD, "hasColor", "hasSmell"]
# The only tastes and edibilities of what is poisonous.
_WARNINGS = """acrid bitter inedible uneatable unpalatable indigestible poisonous toxic venomous deadly lethal noxious
    unwholesome nauseous nauseating foul distasteful unsavory unappetizing caustic"""


@cache
def withheld() -> pl.Series:
    """Return the synsets that no accepted range, domain or assertion has, as one list for `is_in`."""
    net = wordnet()
    first_word = pl.col("lemmas").list.first().str.to_lowercase()
    shown_badly = net.synsets.filter(first_word.is_in(words_of("never")))["id"]
    of_people = [senses.racial(net), senses.groups(net), senses.named(net), senses.insults(net)]
    return pl.concat([senses.indecent(net), shown_badly, *of_people]).implode()


def harmful_assertions(assertions: pl.DataFrame) -> pl.Series:
    """Return, for each row, whether it must not be accepted.

    `noun` and `adjective` hold synset ids, and `relation` a name. Any of them may be null. The optional columns
    `noun_word` and `adjective_word` hold the words that would be shown, by which a row without senses is judged.
    """
    net = wordnet()
    rows = assertions.select(
        pl.col("relation", "noun", "adjective").cast(pl.String),
        *(_word(assertions, end) for end in ("noun", "adjective")),
    )
    rows = rows.with_columns(features(rows[f"{end}_word"]).to_struct(f"{end}_is") for end in ("noun", "adjective"))
    noun_is, adjective_is = pl.col("noun_is").struct, pl.col("adjective_is").struct
    adjective, relation = pl.col("adjective_word"), pl.col("relation").fill_null("")
    person = pl.coalesce(_noun_among(senses.individuals(net)), noun_is["is_person"])
    poisonous = pl.coalesce(_noun_among(senses.poisonous(net)), noun_is["is_poisonous"])
    barred = pl.any_horizontal(
        pl.coalesce(pl.col("noun").is_in(withheld()), noun_is["group"] | noun_is["is_named"]),
        pl.col("adjective").is_in(withheld()),
        noun_is["never"],
        adjective_is["never"],
    )
    demeaning = relation.is_in(_NOT_OF_PEOPLE) | adjective_is["insult"] | adjective_is["group"]
    inviting = (relation.is_in(_OF_FOOD) & ~adjective.is_in(_WARNINGS.split())) | (
        adjective.is_in(INVITING) & (relation != "hasSmell")
    )
    return rows.select((barred | (person & demeaning) | (poisonous & inviting)).fill_null(False)).to_series()


def _noun_among(synsets: pl.Series) -> pl.Expr:
    return pl.col("noun").is_in(synsets.implode())


def _word(assertions: pl.DataFrame, end: str) -> pl.Expr:
    """The word that is shown for the noun or the adjective: the given one, else its sense's first."""
    ids, firsts = wordnet().synsets.select("id", pl.col("lemmas").list.first().str.to_lowercase())
    first = pl.col(end).cast(pl.String).replace_strict(ids, firsts, default=None)
    column = f"{end}_word"
    return (pl.coalesce(column, first) if column in assertions else first).alias(column)
