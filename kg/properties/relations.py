"""Relations as data: those in kg/relations.toml, and the user's own, with single triples to block or assert."""

import re
import tomllib
from dataclasses import dataclass, fields
from importlib.resources import files
from typing import Any, Self

import polars as pl

from cypher.errors import InputError
from kg.common.corrections import FROM_FILE, Correction
from kg.common.named import senses_of
from kg.common.names import PARTS
from loaders.corpus.english import LINKING_VERBS
from loaders.support.relation_names import edge_type
from loaders.wordnet.database import POINTERS, wordnet

MAX_RELATIONS = 200
MAX_WORDS = {"n": 2, "a": 1}  # in a noun and in an adjective that WordNet lacks
_RESERVED = {"HAS_SENSE", "IN_RANGE", "IN_DOMAIN", "HAS_PROPERTY", "SAID_TO_BE", *POINTERS.values()}


@dataclass(frozen=True)
class Relation:
    """See kg/relations.toml for the fields."""

    name: str
    attributes: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    cues: tuple[str, ...] = ()
    verbs: tuple[str, ...] = ()
    examples: tuple[str, ...] = ()
    custom: bool = False

    @property
    def type(self) -> str:
        """The type of its edges: `HAS_TASTE`."""
        return edge_type(self.name)


@dataclass(frozen=True)
class Schema:
    relations: tuple[Relation, ...]
    corrections: tuple[Correction, ...] = ()  # the triples to assert and to block
    nouns: tuple[tuple[str, str], ...] = ()  # a noun that WordNet lacks, and the word or sense that it is a kind of
    adjectives: tuple[tuple[str, str], ...] = ()  # an adjective that WordNet lacks, and its relation

    @classmethod
    def parse(cls, text: str = "", file: str = "") -> Self:
        """The built-in relations, with what the user's TOML `text` adds. One of the user's replaces its namesake."""
        built_in = tomllib.loads(files("kg").joinpath("relations.toml").read_text("utf-8"))
        relations = [
            Relation(name, custom=False, **{key: _strings(table, key) for key in table})
            for name, table in built_in.items()
        ]
        try:
            own = tomllib.loads(text)
            rules, nouns, adjectives = (own.pop(name, {}) for name in ("triples", "nouns", "adjectives"))
            if len(own) > MAX_RELATIONS:
                raise ValueError(f"at most {MAX_RELATIONS} relations can be added")
            for name, table in own.items():
                others = [other for other in relations if other.custom or other.type != edge_type(name)]
                relations = [*others, _relation(name, table, others)]
            _only(rules, "triples", ["block", "assert"])
            triples = [_triple(t, relations, k == "assert") for k in ("assert", "block") for t in _strings(rules, k)]
            kinds = tuple((word, _known(kind, "n")) for word, kind in _own_words(nouns, "n"))
            values = tuple((word, _relation_name(name, relations)) for word, name in _own_words(adjectives, "a"))
        except ValueError as error:
            quotes = " TOML needs straight quotes." if re.search("[\u201c\u201d\u2018\u2019]", text) else ""
            raise InputError(f"{file}: {error}.{quotes}") from error
        return cls(tuple(relations), tuple(triples), kinds, values)


def _relation(name: str, table: Any, others: list[Relation]) -> Relation:
    keys = [field.name for field in fields(Relation) if field.name not in ("name", "custom")]
    _only(table, name, keys)
    if not re.fullmatch(r"[a-z][a-z0-9]*([A-Z][a-z0-9]*)+", name) or len(name) > 64:
        raise ValueError(f"{name!r} is no name for a relation: use words in camel case, such as hasFit")
    relation = Relation(name, custom=True, **{key: _strings(table, key) for key in keys})
    if relation.type in {*(other.type for other in others), *_RESERVED}:
        raise ValueError(f"the name {name} is taken")
    if not relation.attributes and not relation.examples:
        raise ValueError(f"{name} needs attributes or examples")
    for pos, texts in (("n", relation.attributes + relation.unless), ("a", relation.examples)):
        for text in texts:
            _known(text, pos)
    if strangers := set(relation.verbs) - set(LINKING_VERBS):
        raise ValueError(f"{min(strangers)!r} is none of the linking verbs {', '.join(LINKING_VERBS)}")
    return relation


def _triple(text: str, relations: list[Relation], label: bool) -> Correction:
    for relation in relations:
        if found := re.fullmatch(rf"\s*(.+?)\s+{relation.name}\s+(.+?)\s*", text, re.IGNORECASE):
            nouns, adjectives = (tuple(senses_of(_known(found[nth], pos), pos)) for nth, pos in enumerate("na", 1))
            return Correction(
                "assertion", found[1], relation.name, found[2], label, nouns, adjectives, origin=FROM_FILE
            )
    raise ValueError(f"{text!r} is no triple with a known relation, such as 'lemon hasTaste sour'")


def _own_words(table: Any, pos: str) -> list[tuple[str, str]]:
    """Return the entries of [nouns] or [adjectives], spelled as a scan spells them."""
    name = f"[{PARTS[pos]}s]"
    if not isinstance(table, dict) or not all(isinstance(value, str) for value in table.values()):
        raise ValueError(f'{name} takes lines such as word = "text"')
    entries = {" ".join(word.lower().split()): value.strip() for word, value in table.items()}
    if known := wordnet().senses.filter(pl.col("word").is_in(list(entries)), pos=pos)["word"].to_list():
        raise ValueError(f"{name} is for words that WordNet lacks, but it has {known[0]!r}")
    if long := [word for word in entries if not 1 <= len(word.split()) <= MAX_WORDS[pos]]:
        raise ValueError(f"{name} has {long[0]!r}, but a scan reads nouns of one or two words, and adjectives of one")
    return list(entries.items())


def _relation_name(text: str, relations: list[Relation]) -> str:
    for relation in relations:
        if relation.name.lower() == text.lower():
            return relation.name
    raise ValueError(f"{text!r} under [adjectives] is no relation, such as hasShape")


def _known(text: str, pos: str) -> str:
    if not senses_of(text, pos):
        raise ValueError(f"WordNet has no {PARTS[pos]} {text!r}")
    return text


def _only(table: Any, name: str, keys: list[str]) -> None:
    if not isinstance(table, dict):
        raise ValueError(f"{name} must be a table: put it under [hasSomething] or [triples]")
    if strangers := set(table) - set(keys):
        raise ValueError(f"[{name}] has {min(strangers)!r}, but takes only {', '.join(keys)}")


def _strings(table: dict[str, Any], key: str) -> tuple[str, ...]:
    values = table.get(key, [])
    if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
        raise ValueError(f"{key} must be a list of strings")
    return tuple(value.strip().lower() for value in values)
