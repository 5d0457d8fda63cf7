"""The Python API."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from os import PathLike, fspath
from typing import TYPE_CHECKING, Any, Self, TypeVar, Unpack

from cypher.graph import Graph, Row
from kg.common.corrections import Change, Correction
from kg.common.names import Sense
from kg.query import likeness, magnitudes, profiles, resolution, search, statements, statistics
from kg.query.records import (
    Comparison,
    Description,
    Entry,
    Expansion,
    Grouped,
    Measure,
    Member,
    Profile,
    Reason,
    RelationStats,
    Similar,
    Unusual,
    Where,
)
from kg.query.resolution import UnknownName
from kg.query.said import descriptions, groups, overview
from kg.query.snapshot import Reader

if TYPE_CHECKING:
    from kg.query.correcting import Typed
    from kg.query.disambiguation import Disambiguation
    from kg.query.network import Network
    from kg.query.review import Review

K = TypeVar("K")
T = TypeVar("T")


class KnowledgeBase:
    """Questions to a knowledge base. Each answer comes from one build, even while the next is published.

        with kg.open("kb") as kb:
            kb.show("lemons", relations=["hasTaste"], min_score=0.8).assertions

    Most questions take the keywords `relations`, `min_score` and `attested`: see `Where`.
    """

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self._read = Reader(graph)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """End the connection. The private server goes on until `kg db stop`."""
        self.graph.close()

    def senses(self, word: str, pos: str = "n") -> list[Sense]:
        """The senses that a name stands for, commonest first. `pos` is `n`, `a`, `v` or `r`."""
        return self._read(lambda store: resolution.senses(store.graph, word, pos))

    def said(self, noun: str, *, limit: int | None = None, **where: Unpack[Where]) -> Description:
        """What the corpus says of a noun, typical or not: its commonest values, and which are opposites."""
        return self._read(lambda store: descriptions.description(store, noun, limit, where))

    def said_many(
        self, nouns: Iterable[str], *, limit: int | None = None, **where: Unpack[Where]
    ) -> dict[str, Description]:
        """`said` for many nouns at once. Unknown names are left out."""
        texts = _listed(nouns)
        return self._read(lambda store: descriptions.descriptions(store, texts, limit, where))

    def said_by_group(
        self, noun: str, *, adjectives: Iterable[str] = (), limit: int | None = None, **where: Unpack[Where]
    ) -> Grouped:
        """The share of a noun's commonest values, or of these adjectives, in each group of `kg build --group-by`."""
        words = _listed(adjectives)
        return self._read(lambda store: groups.by_group(store, noun, words, limit, where))

    def most_described(
        self, *, limit: int | None = 20, values: int | None = None, **where: Unpack[Where]
    ) -> list[Description]:
        """The nouns that the corpus describes most, each with at most so many `values`."""
        return self._read(lambda store: overview.most_described(store, limit, values, where))

    def unusual(self, *, limit: int | None = 20, **where: Unpack[Where]) -> list[Unusual]:
        """The adjectives that the corpus states far more often than general English does."""
        return self._read(lambda store: overview.unusual(store, limit, where))

    def show(self, noun: str, *, inherit: bool = True, said: bool = False, **where: Unpack[Where]) -> Entry:
        """A noun's assertions by sense, and its facts.

        Without `inherit`, the assertions whose support came from a hypernym are left out. With `said`, the entry
        has what the corpus says instead.
        """
        return self._read(lambda store: profiles.entry(store, noun, inherit, where, said))

    def show_many(
        self, nouns: Iterable[str], *, inherit: bool = True, said: bool = False, **where: Unpack[Where]
    ) -> dict[str, Entry]:
        """`show` for many nouns at once. Unknown names are left out."""
        texts = _listed(nouns)
        if said:
            return self._read(lambda store: profiles.said_entries(store, texts, where))
        return self._read(lambda store: profiles.entries(store, texts, inherit, where))

    def find(
        self,
        *adjectives: str,
        facts: Iterable[tuple[str, str]] = (),
        kind: str | None = None,
        larger_than: str | None = None,
        smaller_than: str | None = None,
        heavier_than: str | None = None,
        lighter_than: str | None = None,
        limit: int | None = None,
        said: bool = False,
        **where: Unpack[Where],
    ) -> list[Profile]:
        """The nouns that have all these properties and facts, each with the assertions and facts that match.

        With `said`, they are the nouns of which the corpus states the adjectives, typical or not. `larger_than` and
        its kin take a noun or a quantity.

        kb.find("sharp", facts=[("AtLocation", "kitchen")], lighter_than="1 kg")
        """
        pairs = _listed(facts)
        limits = {"larger": larger_than, "smaller": smaller_than, "heavier": heavier_than, "lighter": lighter_than}
        than = {comparative: str(text) for comparative, text in limits.items() if text is not None}
        return self._read(lambda store: search.find_within(store, adjectives, pairs, than, kind, limit, where, said))

    def measure(self, noun: str) -> list[Measure]:
        """The typical length and mass of a noun's likeliest physical sense, and then of its other senses."""
        return self._read(lambda store: magnitudes.measure(store, noun))

    def measure_many(self, nouns: Iterable[str]) -> dict[str, list[Measure]]:
        """`measure` for many nouns at once. Unknown names are left out."""
        texts = _listed(nouns)
        return self._read(lambda store: magnitudes.measures(store, texts))

    def range(self, relation: str, *, limit: int | None = None, **where: Unpack[Where]) -> list[Member]:
        """The adjective senses that a relation can have as values."""
        return self._read(lambda store: search.members(store, relation, "IN_RANGE", limit, where))

    def domain(self, relation: str, *, limit: int | None = None, **where: Unpack[Where]) -> list[Member]:
        """The noun senses that a relation applies to."""
        return self._read(lambda store: search.members(store, relation, "IN_DOMAIN", limit, where))

    def similar(self, noun: str, *, limit: int | None = 20, **where: Unpack[Where]) -> Similar:
        """The nouns whose properties are most like this one's."""
        return self._read(lambda store: likeness.similar(store, noun, limit, where))

    def compare(self, first: str, second: str, **where: Unpack[Where]) -> Comparison:
        """What two nouns share, and what sets them apart."""
        return self._read(lambda store: likeness.compare(store, first, second, where))

    def expand(self, noun: str, *, limit: int | None = 20, paper: bool = False, **where: Unpack[Where]) -> Expansion:
        """Likely members of the class that a noun names. With `paper`, they are ranked as in WebChild."""
        from kg.query.expansion import expand

        return self._read(lambda store: expand(store, noun, limit, paper, where))

    def explain(self, noun: str, adjective: str) -> list[Reason]:
        """Whether the corpus says a property of a noun, and why it is believed to be typical, or why it is not."""
        from kg.query.explain import explain

        return self._read(lambda store: explain(store, noun, adjective))

    def disambiguate(self, phrases: Iterable[str]) -> list["Disambiguation"]:
        """The relation and both senses of each phrase such as `hot chili`."""
        from kg.query.disambiguation import disambiguate

        return disambiguate(self.graph, _listed(phrases))

    def correct(self, *row: str | bool, dry_run: bool = False) -> list[Change]:
        """Say yes or no to one row, or give a magnitude, and return all that changes. See docs/corrections.md.

        kb.correct("hotel", "portable", False)
        kb.correct("knife", "UsedFor", "cut bread", True)
        kb.correct("lemon", "9 cm")
        """
        return self.correct_many([row], dry_run=dry_run)

    def correct_many(self, rows: Iterable[Sequence[str | bool | None]], *, dry_run: bool = False) -> list[Change]:
        """`correct` for many rows, in one transaction. With none, it takes in the edges that were edited by hand."""
        from kg.query.correcting import typed

        return self._correct([typed(row) for row in _listed(rows)], dry_run)

    def correct_from(
        self, path: str | PathLike[str], *, encoding: str = "utf-8", dry_run: bool = False
    ) -> list[Change]:
        """`correct` for the labelled rows of a file, such as one that `kg sample` wrote."""
        from kg.query.correcting import read_typed

        return self._correct(read_typed(fspath(path), encoding), dry_run)

    def _correct(self, rows: "list[Typed]", dry_run: bool) -> list[Change]:
        from kg.corrections import correct
        from kg.query.correcting import understood

        return correct(self.graph, self._read(lambda store: understood(store, rows)), dry_run=dry_run)

    def corrections(self) -> list[Correction]:
        """All the corrections, oldest first. An edge edited by hand counts from the next `correct` or build."""
        from kg.corrections.store import stored_corrections

        return self._read(lambda store: stored_corrections(store.graph))

    def undo(self, *numbers: int, dry_run: bool = False) -> list[Change]:
        """Take back the corrections with these numbers, and return all that changes."""
        from kg.corrections import correct
        from kg.query.correcting import numbered

        return correct(self.graph, undone=numbered(self.corrections(), numbers), dry_run=dry_run)

    def review(self, *, relations: Sequence[str] | None = None, kind: str | None = None) -> "Review":
        """Questions about the accepted assertions whose answers would teach most, of some relations or kind of noun."""
        from kg.query.review import Review

        return self._read(lambda store: Review(store, store.filters({"relations": relations})["relations"], kind))

    def batch(self, question: Callable[[K], T], items: Iterable[K]) -> dict[K, T]:
        """The answers for many items, all from one build. Items with an unknown name are left out.

        kb.batch(kb.similar, ["lemon", "snow"])
        kb.batch(lambda pair: kb.compare(*pair), [("lemon", "apple"), ("cat", "dog")])
        """
        distinct = dict.fromkeys(_listed(items))

        def ask(_: object) -> dict[K, T]:
            answers = {}
            for item in distinct:
                with suppress(UnknownName):
                    answers[item] = question(item)
            return answers

        return self._read(ask)

    def stats(self, **where: Unpack[Where]) -> list[RelationStats]:
        """Each relation's counts and scores."""
        return self._read(lambda store: statistics.stats(store, where))

    def report(self, *, quotes: bool = False, **where: Unpack[Where]) -> str:
        """One self-contained HTML page of what is said and what is typical. It has `quotes` only if asked."""
        from kg.query.report import report

        return self._read(lambda store: report(store, where, quotes))

    def to_networkx(self, nouns: Iterable[str] | None = None, **where: Unpack[Where]) -> "Network":
        """The assertions and facts of some nouns, or of all. Nodes are sense names and concepts."""
        from kg.query.network import to_networkx

        texts = None if nouns is None else _listed(nouns)
        return self._read(lambda store: to_networkx(store, texts, where))

    def cypher(self, text: str, params: Mapping[str, Any] | None = None, *, write: bool = False) -> list[Row]:
        """The rows of a query, as plain values. It may change nothing unless `write`."""

        def rows(_: object = None) -> list[Row]:
            return list(statements.run(self.graph, text, params or {}, write).rows)

        return rows() if write else self._read(rows)


def _listed(items: Iterable[K]) -> list[K]:
    if isinstance(items, str):
        raise TypeError(f"Expected several names, as in [{items!r}], not one string")
    return list(items)
