"""Lengths and masses as people write them: `30 cm`, `2.5kg`, `a pound`, `6 feet`."""

import re
from dataclasses import dataclass

# Each unit's spellings, and its size in metres or kilograms. A ton is the metric one.
_UNITS = {
    "length": {
        "nm nanometer nanometre": 1e-9,
        "um µm μm micron micrometer micrometre": 1e-6,
        "mm millimeter millimetre": 1e-3,
        "cm centimeter centimetre": 1e-2,
        "m meter metre": 1.0,
        "km kilometer kilometre": 1e3,
        "in inch inches": 0.0254,
        "ft foot feet": 0.3048,
        "yd yard": 0.9144,
        "mi mile": 1609.344,
    },
    "mass": {
        "mg milligram": 1e-6,
        "g gram gramme": 1e-3,
        "kg kilo kilogram kilogramme": 1.0,
        "t ton tonne": 1e3,
        "oz ounce": 0.028349523125,
        "lb pound": 0.45359237,
    },
}
UNITS = {
    spelling: (quantity, size)
    for quantity, units in _UNITS.items()
    for spellings, size in units.items()
    for word in spellings.split()
    for spelling in (word, f"{word}s")
    if spelling != "ms"
}
SI = {"length": "m", "mass": "kg"}  # The quantities that kg knows, and the units that it stores them in.
# Each comparative, with its quantity, and 1 if it means more of that.
COMPARATIVES = {"larger": ("length", 1), "smaller": ("length", -1), "heavier": ("mass", 1), "lighter": ("mass", -1)}
RELATIONS = {"length": "hasSize", "mass": "hasWeight"}
NUMBER_WORDS = {"a": 1, "an": 1, "half a": 0.5, "half an": 0.5, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
NUMBER_WORDS |= {"six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10}
NUMBER = r"(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?(?:e[-+]?\d{1,2})?|\.\d+"
_WRITTEN = re.compile(rf"(?:({NUMBER})[ -]?|({'|'.join(NUMBER_WORDS)})[ -])([^\W\d]+)\.?")
_SHOWN = {"length": ["km", "m", "cm", "mm", "µm", "nm"], "mass": ["t", "kg", "g", "mg"]}


@dataclass(frozen=True)
class Amount:
    quantity: str  # `length` or `mass`
    value: float  # in metres or kilograms

    def __str__(self) -> str:
        """Return it to two digits in a handy unit, as in `19 cm`."""
        rounded, units = float(f"{self.value:.2g}"), _SHOWN[self.quantity]
        unit = next((unit for unit in units if rounded >= UNITS[unit][1]), units[-1])
        return f"{rounded / UNITS[unit][1]:g} {unit}"


def amount(text: str) -> Amount | None:
    """Return the length or mass that the whole text states, or None if it is no number with a known unit.

    >>> amount("1.5 kg"), amount("a foot"), amount("foot")
    (Amount(quantity='mass', value=1.5), Amount(quantity='length', value=0.3048), None)
    """
    match = _WRITTEN.fullmatch(" ".join(text.lower().split()))
    if not match or match[3] not in UNITS:
        return None
    digits, word, unit = match.groups()
    quantity, size = UNITS[unit]
    return Amount(quantity, size * (float(digits.replace(",", "")) if digits else NUMBER_WORDS[word]))
