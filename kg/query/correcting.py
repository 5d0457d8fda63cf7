"""Corrections as people type or save them: names in place of synsets, on a command line or in a table."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import polars as pl

from cypher.errors import InputError
from kg.common.corrections import FROM_FILE, IN_RANGE, IS, SAID, Correction
from kg.common.names import Name, Sense, plain
from kg.common.quantities import SI, amount
from kg.common.said import NOTHING_SAID
from kg.query.magnitudes import measure
from kg.query.profiles import concepts
from kg.query.resolution import resolve, unknown
from kg.query.snapshot import Snapshot
from loaders.support.relation_names import letters
from loaders.support.tables import read_any_table

MAX_ROWS = 50_000  # in one call
_TEXT, _LABEL = pl.String, {"label": pl.Boolean}
# Each with the number of cells that a row needs. A row without a label is passed over.
_LAYOUTS = [
    (
        {"noun": _TEXT, "adjective": _TEXT, **_LABEL}
        | dict.fromkeys(["relation", "noun_synsets", "adjective_synsets"], _TEXT),
        2,
    ),
    ({"head": _TEXT, "relation": _TEXT, "tail": _TEXT, **_LABEL}, 3),
    ({"adjective": _TEXT, "relation": _TEXT, **_LABEL}, 2),
]


class Typed(NamedTuple):
    """A row, and what the user says of it. `place` starts the message if something is wrong with it."""

    head: str
    relation: str
    tail: str
    label: bool | None
    place: str = ""


def typed(row: Sequence[str | bool | None]) -> Typed:
    """Return the row that has a head, perhaps a relation, a tail and, but for a magnitude, a label."""
    *cells, last = row or [None]
    words, label = (list(row), None) if isinstance(last, str) else (cells, None if last is None else bool(last))
    texts = [word for word in words if isinstance(word, str)]
    if isinstance(row, str) or texts != words or len(texts) not in (2, 3):
        raise InputError("A row is: HEAD [RELATION] TAIL yes|no. A name of several words needs quotes around it.")
    return Typed(texts[0], texts[1] if len(texts) == 3 else IS, texts[-1], label)


def read_typed(path: str, encoding: str = "utf-8") -> list[Typed]:
    """Return the labelled rows of a table, whose columns docs/corrections.md lists."""
    rows = read_any_table(path, _LAYOUTS, encoding)
    if "noun" in rows:
        ends = {
            name: pl.when(pl.col(end).str.contains("#")).then(end).otherwise(pl.coalesce(f"{end}_synsets", end))
            for name, end in (("head", "noun"), ("tail", "adjective"))
        }
        rows = rows.with_columns(pl.col("relation").fill_null(IS), **ends)
    elif "adjective" in rows:
        rows = rows.with_columns(head="adjective", tail="relation", relation=pl.lit(IN_RANGE))
    _within_limit(len(rows))
    gives_magnitude = pl.Series([bool(amount(tail)) for tail in rows["tail"]], dtype=pl.Boolean)
    rows = rows.filter(pl.col("label").is_not_null() | gives_magnitude)
    if rows.is_empty():
        raise InputError(f"{path} has no row with a label. Put 1 or 0 into the column `label`.")
    rows = rows.with_columns(place=pl.format("{}, line {}: ", pl.lit(path), "line"))
    return [Typed(*cells) for cells in rows.select(Typed._fields).iter_rows()]


def understood(store: Snapshot, rows: Sequence[Typed]) -> list[Correction]:
    """Return the correction that each row stands for. If any has none, the error says why."""
    _within_limit(len(rows))
    store.require("properties", "facts")
    names, found = _Names(store, rows), dict[str, tuple[Typed, Correction]]()
    for row in rows:
        try:
            correction = _correction(store, names, row)
            _, first = found.setdefault(correction.id, (row, correction))
            if (first.label, first.value) != (correction.label, correction.value):
                raise InputError(f"This contradicts an earlier row, {str(first)!r}.")
        except InputError as error:
            raise type(error)(f"{row.place}{error}") from error
    return [correction for _, correction in found.values()]


def _within_limit(rows: int) -> None:
    if rows > MAX_ROWS:
        raise InputError(f"At most {MAX_ROWS:,} rows can be corrected at once.")


def numbered(corrections: Iterable[Correction], numbers: Sequence[int]) -> list[Correction]:
    """Return the corrections with these numbers, which must be the user's to undo."""
    known = {each.number: each for each in corrections}
    for number in numbers:
        if number not in known:
            raise InputError(f"There is no correction {number}. `kg correct --list` gives their numbers.")
        if known[number].origin == FROM_FILE:
            raise InputError(f"Correction {number} is in your relations file. Take it out there, and build again.")
    return [known[number] for number in numbers]


class _Names:
    """The senses of every name in some rows, and their ranges."""

    def __init__(self, store: Snapshot, rows: Iterable[Typed]) -> None:
        texts = {name for row in rows for end in (row.head, row.tail) for name in (end, *end.split(","))}
        self._graph = store.graph
        self.senses = {pos: resolve(store.graph, {text: Name.parse(text, pos) for text in texts}, pos) for pos in "na"}
        adjectives = list({sense.id for senses in self.senses["a"].values() for sense in senses})
        self._ranges: dict[str, str] = dict(store.rows("correcting/ranges", ids=adjectives)[0]["ranges"])

    def ranges(self, synsets: Iterable[str]) -> dict[str, str]:
        """Return the relation of each of these adjectives that has one."""
        return {id: self._ranges[id] for id in synsets if id in self._ranges}

    def synsets(self, text: str, pos: str) -> tuple[str, ...]:
        """Return those of a word in any form, the likeliest first, or of a list of senses."""
        found = []
        for name in text.split(","):
            if not (senses := self.senses[pos][name]):
                raise unknown(self._graph, name, pos)
            found += [sense.id for sense in senses if sense.word == senses[0].word]
        return tuple(found)

    def words(self, text: str, pos: str) -> list[str]:
        """Return the words that a name may stand for, whether WordNet has them or not."""
        return [*concepts(Name.parse(text, pos), self.senses[pos][text]), plain(text.lower())]

    def one_sense(self, text: str) -> Sense | None:
        return next(iter(self.senses["n"][text]), None) if Name.parse(text, "n").one_sense else None


def _correction(store: Snapshot, names: _Names, row: Typed) -> Correction:
    head, tail, asked = row.head.strip(), row.tail.strip(), letters(row.relation)
    if asked in SI or (asked == IS and amount(tail)):
        return _magnitude(store, names, row)
    if row.label is None:
        raise InputError("End the row with yes or no.")
    if asked == SAID:
        return _said(store, names, row, row.label)
    relation = IS if asked == IS else store.relation(tail if asked == letters(IN_RANGE) else row.relation)
    if relation in store.fact_relations and relation not in store.relations and asked != letters(IN_RANGE):
        return _fact(store, names, row._replace(relation=relation), row.label)
    store.require("properties")
    if asked == letters(IN_RANGE):
        return _range(store, names, row._replace(tail=relation), row.label)
    nouns, adjectives = names.synsets(row.head, "n"), names.synsets(row.tail, "a")
    ranges = names.ranges(adjectives)
    if relation != IS and (own := tuple(id for id in adjectives if ranges.get(id) == relation)):
        adjectives = own  # `lemon hasTaste sharp` says nothing of the other senses of `sharp`.
    if row.label and relation == IS and not ranges:
        raise InputError(f"No relation has {tail!r} as a value. Name one, as in: {head} hasShape {tail} yes")
    return Correction("assertion", head, relation, tail, row.label, nouns, adjectives)


def _magnitude(store: Snapshot, names: _Names, row: Typed) -> Correction:
    size = amount(row.tail)
    if not size or not size.value > 0 or letters(row.relation) not in (IS, size.quantity):
        kind = "length or mass" if row.relation == IS else row.relation
        raise InputError(f"{row.tail!r} is no {kind}. Write one as '30 cm' or '2.5 kg'.")
    if row.label is False:
        raise InputError("A magnitude takes no 'no'. Give the right one instead.")
    sense = measure(store, row.head)[0].sense
    return Correction("magnitude", sense.name, size.quantity, row.tail.strip(), True, (sense.id,), (), size.value)


def _said(store: Snapshot, names: _Names, row: Typed, label: bool) -> Correction:
    if not store.keeps_said:
        raise InputError(NOTHING_SAID)
    nouns, adjectives = names.words(row.head, "n"), names.words(row.tail, "a")
    pairs = store.rows("correcting/said", nouns=nouns, adjectives=adjectives)
    if not pairs:
        raise InputError(f"The corpus does not say {row.tail!r} of {row.head!r}, so there is nothing to correct.")
    noun, adjective = pairs[0]["noun"], pairs[0]["adjective"]
    return Correction("said", noun, SAID, adjective, label, (noun,), (adjective,))


def _fact(store: Snapshot, names: _Names, row: Typed, label: bool) -> Correction:
    """Its ends are the concepts that the facts already have, if a name may stand for several."""
    heads, tails = ([" ".join(end.lower().split()), *names.words(end, "n")] for end in (row.head, row.tail))
    sense = names.one_sense(row.head)
    heads = [sense.word, *(lemma.lower() for lemma in sense.lemmas)] if sense else heads
    [known] = store.rows("correcting/concepts", heads=heads, tails=tails)
    head, tail = known["head"] or heads[0], known["tail"] or tails[0]
    if not head or not tail:
        raise InputError("A fact needs a head and a tail.")
    ends = ((head, sense.id) if sense else (head,)), (tail,)
    return Correction("fact", row.head.strip() if sense else head, row.relation, tail, label, *ends)


def _range(store: Snapshot, names: _Names, row: Typed, label: bool) -> Correction:
    """A yes must say which sense it means, unless the word has but one, or one is in the range already."""
    if row.tail not in store.relations:
        raise InputError(f"{row.tail} is a relation of facts, and has no range.")
    synsets = names.synsets(row.head, "a")
    if label and len(synsets) > 1 and row.tail not in names.ranges(synsets).values():
        senses = names.senses["a"][row.head]
        choices = "".join(f"\n  {senses[0].word}#a#{nth}  {sense.gloss}" for nth, sense in enumerate(senses, 1))
        raise InputError(f"{row.head!r} has several senses. Name one:{choices}")
    return Correction("range", row.head.strip(), IN_RANGE, row.tail, label, synsets, (row.tail,))
