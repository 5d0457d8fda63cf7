"""The said rows that names stand for."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from cypher.errors import StoreError
from cypher.graph import Row
from kg.common.names import Name, Sense
from kg.common.said import NOTHING_SAID
from kg.query.records import Said, Where
from kg.query.resolution import resolve, unknown
from kg.query.snapshot import Snapshot


class Stored(NamedTuple):
    """An edge as it was read. Those that the filters do not keep still count towards a noun's total."""

    said: Said
    kept: bool
    tallies: Row | None  # The parallel lists `groups`, `group_counts` and `group_denied`, if they were asked for.


class Subject(NamedTuple):
    """What a name was taken for, and all that is said of it, the commonest first."""

    noun: str
    senses: list[Sense]
    stored: list[Stored]

    @property
    def values(self) -> tuple[Said, ...]:
        return tuple(each.said for each in self.stored if each.kept)


def record(store: Snapshot) -> Row:
    """Return what the build noted of its said rows. Fail if it kept none."""
    store.require("properties")
    if not store.keeps_said:
        raise StoreError(NOTHING_SAID)
    return dict(store.parts["properties"].details["said"])


def filters(store: Snapshot, where: Where) -> dict[str, Any]:
    """Return the parameters of `shared/said_kept.cypher`. Rows without a relation are kept unless some are named."""
    record(store)
    typical = store.filters(where)
    relations = typical["relations"] if where.get("relations") else None
    return {"said_relations": relations, "min_score": typical["min_score"]}


def subjects(store: Snapshot, texts: Iterable[str], where: Where, groups: bool = False) -> dict[str, Subject]:
    """Return the subject of each name that WordNet or the corpus has, by a number of queries that does not grow.

    A word stands for its own rows, in whatever senses, and a sense for its rows under whatever words.
    """
    kept = filters(store, where)
    names = {text: Name.parse(text, "n") for text in texts}
    senses = resolve(store.graph, names, "n")
    words = {word for name in names.values() for word in name.spellings}
    synsets = {sense.id for text, name in names.items() if name.one_sense for sense in senses[text]}
    rows = store.rows("said/rows", words=list(words), synsets=list(synsets), groups=groups, **kept)
    of_word, of_sense = defaultdict(list), defaultdict(list)
    edges = [Stored(Said(**row["said"]), row["kept"], row["tallies"]) for row in rows]
    for stored in sorted(edges, key=_commonest_first):
        of_word[stored.said.noun].append(stored)
        of_sense[stored.said.noun_synset].append(stored)
    own = own_nouns(store, names, senses)
    found = {}
    for text, name in names.items():
        if name.one_sense and senses[text]:
            found[text] = Subject(senses[text][0].name, senses[text], of_sense[senses[text][0].id])
        elif described := [word for word in name.spellings if word in of_word]:
            found[text] = Subject(described[0], senses[text], of_word[described[0]])
        elif senses[text] or text in own:
            found[text] = Subject(own.get(text) or senses[text][0].word, senses[text], [])
    return found


def subject(store: Snapshot, text: str, where: Where, groups: bool = False) -> Subject:
    if found := subjects(store, [text], where, groups):
        return found[text]
    raise unknown(store.graph, text, "n")


def own_nouns(store: Snapshot, names: Mapping[str, Name], senses: Mapping[str, Sequence[Sense]]) -> dict[str, str]:
    """Return the corpus's word for each name that has one, and has no senses."""
    forms = [(text, word) for text, name in names.items() if not senses[text] for word in name.spellings]
    rows = store.rows("said/own_nouns", words=[word for _, word in forms]) if forms and store.keeps_said else []
    known = {row["word"] for row in rows}
    return {text: word for text, word in reversed(forms) if word in known}


def _commonest_first(stored: Stored) -> tuple[int, str, str]:
    return -stored.said.total, stored.said.adjective, stored.said.noun
