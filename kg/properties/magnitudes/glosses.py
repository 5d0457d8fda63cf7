"""What glosses say of magnitudes: measures ("to 4 feet"), comparatives ("larger than a") and words such as "tiny"."""

import math
import re
from collections.abc import Iterator

import polars as pl

from kg.common.quantities import NUMBER, NUMBER_WORDS, SI, UNITS, amount

_UNIT = "|".join(spelling for spelling in UNITS if len(spelling) > 3 or spelling in ("ft", "cm", "mm", "kg", "lb"))
_MEASURE = re.compile(
    rf"(?P<lead>\b(?:to|reach\w*|weigh\w*|length of|height of) (?:about |over |more than )?)?"
    rf"(?<![\w/.,])(?P<amount>(?:{NUMBER}|{'|'.join(NUMBER_WORDS)})[ -](?:{_UNIT}))\b(?: or more)?"
    r"(?P<extent>[ -](?:long|tall|high|across|in length|in height|in diameter)\b)?"
    r"(?P<other> (?:wide|thick|deep|above|below|per|in width|in depth|of)\b)?"
)
_DIRECTIONS = {"larger": 1, "bigger": 1, "longer": 1, "taller": 1, "heavier": 1, "size of": 0, "as large as": 0}
_DIRECTIONS |= {"smaller": -1, "shorter": -1, "lighter": -1}
_COMPARATIVE = re.compile(
    rf"\b({'|'.join(_DIRECTIONS)})(?:(?<=er)(?: and \w+| \w+er)? than|(?<!er)) "
    r"(?:an? |the )?([a-z-]+(?: [a-z-]+){0,2})"
)
SIZE_WORDS = {
    "tiny": "tiny|minute|microscopic|very small|miniature|dwarf|smallest",
    "small": "small|smaller|little|short|low|low-growing|young",
    "large": "large|larger|big|long|tall",
    "huge": "huge|giant|gigantic|very large|largest|massive|enormous",
    "light": "light|lightweight|portable|hand|hand-held|thin|slender",
    "heavy": "heavy|stout|stocky|thick",
}


def measures(gloss: str) -> dict[str, float]:
    """Return the greatest `length` (in metres) and `mass` (in kilograms) that a gloss gives, where it gives any.

    >>> measures("a shark that grows to 4 meters and weighs 300 kg")
    {'length': 4.0, 'mass': 300.0}
    """
    greatest: dict[str, float] = {}
    for match in _MEASURE.finditer(gloss.lower()):
        stated = amount(match["amount"])
        if stated and stated.value > 0 and (match["lead"] or match["extent"]) and not match["other"]:
            greatest[stated.quantity] = max(stated.value, greatest.get(stated.quantity, 0))
    return greatest


def comparatives(gloss: str) -> Iterator[tuple[int, list[str]]]:
    """Yield 1 for larger, -1 for smaller or 0 for alike, with the words that follow.

    >>> list(comparatives("a bird smaller than a crow"))
    [(-1, ['crow'])]
    """
    for match in _COMPARATIVE.finditer(gloss.lower()):
        yield _DIRECTIONS[match[1]], match[2].split()


def stated_logarithms(glosses: pl.Series) -> pl.DataFrame:
    """Return a row for each gloss, with the logarithm to base 10 of each of its `measures`, or null."""
    rows = [{quantity: math.log10(value) for quantity, value in measures(gloss).items()} for gloss in glosses]
    return pl.DataFrame({quantity: [row.get(quantity) for row in rows] for quantity in SI}, dict.fromkeys(SI, float))


def size_words(glosses: pl.Series) -> pl.DataFrame:
    """Return a row for each gloss, with the place where each group of SIZE_WORDS first occurs, or null."""
    return pl.DataFrame({f"gloss: {name}": glosses.str.find(rf"\b({words})\b") for name, words in SIZE_WORDS.items()})
