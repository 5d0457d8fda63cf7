"""The one source of every export: batches of rows from Neo4j, in an order that only their content decides."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

import polars as pl
import polars.selectors as cs

from cypher.errors import InputError, StoreError
from cypher.frames import frame
from cypher.graph import Graph
from cypher.manifest import manifests
from cypher.queries import fill, query, quote
from kg.export.options import Selection

PAGE = 2000  # heads in a batch
TEXTS = pl.List(pl.String)

# An assertion or a fact. The head of an assertion is its noun, and the tail its adjective.
STATEMENT: dict[str, Any] = {
    **dict.fromkeys(["kind", "head", "head_synset", "head_sense", "relation"], pl.String),
    **dict.fromkeys(["tail", "tail_synset", "tail_sense"], pl.String),
    "score": pl.Float64,
    "accepted": pl.Boolean,
    "origin": pl.String,  # attested or inferred; harvested or seed; asserted, if by the user
    "salience": pl.Float64,
    **dict.fromkeys(["count", "patterns", "files"], pl.Int64),
    "snippets": TEXTS,
}
_ORDER = ("head_synset", "relation", "tail_synset"), ("head", "relation", "tail")
_TYPES = STATEMENT | {"type": pl.String, "synset": pl.String}
_TYPES |= dict.fromkeys(["node", "head_node", "tail_node"], pl.Int64)
_SCORE = pl.col("score").fill_nan(1.0).clip(0, 1)
_FACT_RELATION = pl.coalesce(  # An edge from Browser may have only its type: USED_FOR gives UsedFor.
    pl.col("relation").replace("", None),
    pl.col("type").str.to_titlecase().str.replace_all(r"(.)_", "$1"),
)


class Rows:
    """The selected rows of the published parts. Memory holds WordNet's names and one batch."""

    def __init__(self, graph: Graph, selection: Selection) -> None:
        self.graph, self.selection = graph, selection
        self.parts = {
            name: part for name, part in manifests(graph).items() if name in ("properties", "facts")
        }
        if not self.parts:
            raise StoreError("This knowledge base has nothing to export yet. Run `kg build` or `kg harvest`.")
        found = graph.rows(query("export/relations")) if "properties" in self.parts else []
        self.types: dict[str, str] = {relation["name"]: relation["type"] for relation in found}
        self.counts = Counter(assertions=0, facts=0)  # of the rows read so far
        self.wanted = self._named(selection.relations)
        self.relations = [name for name in self.types if not self.wanted or name in self.wanted]

    @cached_property
    def synsets(self) -> pl.DataFrame:
        """Each sense's `node` in Neo4j, its `synset`, its `name` and first `word`, in the order of ids."""
        schema = {"node": pl.Int64, "synset": pl.String, "name": pl.String}
        flags = dict.fromkeys(["noun", "wordnet", "satellite"], pl.Boolean)
        found = frame(self.graph, query("export/synsets"), schema | flags)
        return found.with_columns(word=first_word("name")).sort("synset", ~pl.col("wordnet"), "node")

    def statements(self) -> Iterator[pl.DataFrame]:
        yield from self.assertions()
        yield from self.facts()

    def assertions(self) -> Iterator[pl.DataFrame]:
        if not self.relations:
            return
        names = {self.types[name]: name for name in self.relations}
        text = fill("export/assertions", types="|".join(map(quote, names)))
        columns = "head_node tail_node type head tail score origin salience count patterns files"
        for _, page in self._nouns():
            rows = self._read(text, columns, nodes=page["node"].to_list(), min_score=self.selection.min_score)
            rows = rows.with_columns(relation=pl.col("type").replace_strict(names, return_dtype=pl.String))
            rows = self._with_senses(self._selected(rows), "node")
            yield from self._batch(self._with_snippets(rows), "assertion", accepted=True)
        for synsets, _ in self._nouns() if self.selection.rejected else ():
            lists = {"relation": TEXTS, "tail_synset": TEXTS, "score": pl.List(pl.Float64)}
            lists["inferred"] = pl.List(pl.Boolean)
            rows = frame(
                self.graph, query("export/rejected"), {"head_synset": pl.String} | lists, synsets=synsets
            )
            origin = pl.when("inferred").then(pl.lit("inferred")).otherwise(pl.lit("attested"))
            rows = self._selected(rows.explode(*lists).with_columns(origin=origin))
            rows = rows.with_columns(head=pl.lit(None, pl.String), tail=pl.lit(None, pl.String))
            yield from self._batch(self._with_senses(rows, "synset"), "assertion", accepted=False)

    def facts(self) -> Iterator[pl.DataFrame]:
        if "facts" not in self.parts:
            return
        columns = "head tail type relation head_synset tail_synset score origin count patterns snippets"
        asked = {"seeds": self.selection.seeds, "snippets": self.selection.snippets}
        for heads in self._keys("Concept", "text"):
            rows = self._read(query("export/facts"), columns, heads=heads, **asked)
            rows = self._selected(rows.with_columns(_FACT_RELATION))
            yield from self._batch(self._with_senses(rows, "synset"), "fact", accepted=True)
        for heads in self._keys("RejectedFacts", "head") if self.selection.rejected else ():
            lists = {"relation": TEXTS, "tail": TEXTS, "score": pl.List(pl.Float64)}
            rows = frame(self.graph, query("export/rejected_facts"), {"head": pl.String} | lists, heads=heads)
            rows = self._selected(rows.explode(*lists).with_columns(origin=pl.lit("harvested")))
            yield from self._batch(rows, "fact", accepted=False)

    def members(self, stage: str) -> Iterator[pl.DataFrame]:
        """Each relation's `range` or `domain`: `relation`, `word`, `synset`, `name`, `score`, `accepted`."""
        for relation in self.relations:
            text = fill("export/members", type=quote(f"IN_{stage.upper()}"))
            inside = self._read(text, "node score", relation=relation).join(self.synsets, "node")
            verdicts = [inside.with_columns(accepted=True)]
            if self.selection.rejected:
                outside = self._read(query("export/outside"), "synset score", stage=stage, relation=relation)
                verdicts.append(outside.join(self._by_id, "synset").with_columns(accepted=False))
            for rows in verdicts:
                rows = rows.with_columns(_SCORE, relation=pl.lit(relation)).sort("synset", "score")
                yield rows.filter(pl.col("score") >= self.selection.min_score)

    def _read(self, text: str, columns: str, /, **params: Any) -> pl.DataFrame:
        rows = frame(self.graph, text, {name: _TYPES[name] for name in columns.split()}, **params)
        measures = cs.by_name("salience", "count", "patterns", "files", require_all=False)
        texts = cs.by_name("head", "tail", "head_synset", "tail_synset", require_all=False)
        return rows.with_columns(
            pl.when((measures >= 0) & measures.is_finite()).then(measures), pl.when(texts != "").then(texts)
        )

    def _nouns(self) -> Iterator[tuple[list[str], pl.DataFrame]]:
        for page in self.synsets.filter("noun").iter_slices(PAGE):
            yield page.filter("wordnet")["synset"].to_list(), page

    def _keys(self, label: str, key: str) -> Iterator[list[str]]:
        text, after = fill("export/heads", label=quote(label), key=quote(key)), ""
        while keys := self.graph.rows(text, after=after, size=PAGE)[0]["keys"]:
            yield keys
            after = keys[-1]

    def _selected(self, rows: pl.DataFrame) -> pl.DataFrame:
        rows = rows.with_columns(_SCORE).filter(pl.col("score") >= self.selection.min_score)
        if self.selection.attested:
            rows = rows.filter(pl.col("origin") != "inferred")
        return rows.filter(pl.col("relation").is_in(self.wanted)) if self.wanted else rows

    @cached_property
    def _by_id(self) -> pl.DataFrame:
        return self.synsets.filter("wordnet")

    def _with_senses(self, rows: pl.DataFrame, key: str) -> pl.DataFrame:
        """Name the senses at both ends. A missing word is the sense's first."""
        senses = (self.synsets if key == "node" else self._by_id).select(
            "node", "synset", "word", sense="name"
        )
        for end in ("head", "tail"):
            rows = rows.join(senses.select(pl.all().name.prefix(f"{end}_")), f"{end}_{key}", "left")
            rows = rows.with_columns(pl.coalesce(end, f"{end}_word"))
        return rows

    def _with_snippets(self, rows: pl.DataFrame) -> pl.DataFrame:
        if not self.selection.snippets:
            return rows
        pairs = rows.filter(origin="attested").select("head", "tail").unique()
        words = {"heads": pairs["head"].to_list(), "tails": pairs["tail"].to_list()}
        found = self._read(query("export/snippets"), "head tail snippets", **words)
        return rows.join(found.with_columns(origin=pl.lit("attested")), ["head", "tail", "origin"], "left")

    def _batch(self, rows: pl.DataFrame, kind: str, accepted: bool) -> Iterator[pl.DataFrame]:
        """The rows, if there are any, as `STATEMENT`s. Of parallel edges, the user's come last."""
        if len(rows):
            rows = rows.with_columns(kind=pl.lit(kind), accepted=accepted)
            ties = [name for name in ("score", "head", "tail", "count") if name in rows]
            rows = rows.sort(*_ORDER[kind == "fact"], pl.col("origin") == "asserted", pl.struct(ties))
            absent: Mapping[str, pl.Expr] = {
                n: pl.lit(None, t) for n, t in STATEMENT.items() if n not in rows
            }
            self.counts[f"{kind}s" if accepted else "rejected"] += len(rows)
            yield rows.with_columns(**absent).select(*STATEMENT)

    def _named(self, asked: tuple[str, ...]) -> list[str]:
        """The relations that the user means by `hasTaste`, `HAS_TASTE`, `taste` or `used for`."""
        known = list(self.types)
        if asked and "facts" in self.parts:
            found = self._read(query("export/fact_relations"), "type relation")
            known += found.select(_FACT_RELATION.unique().sort()).to_series().to_list()
        wanted = []
        for name in asked:
            spellings = (
                [each for each in known if _plain(each) == start + _plain(name)]
                for start in ("", "has", "evokes")
            )
            if not (same := [name] if name in known else next(filter(None, spellings), [])):
                raise InputError(f"There is no relation {name!r}. There are {', '.join(known)}.")
            wanted += same
        return wanted


def first_word(name: str) -> pl.Expr:
    """`ice cream`, from a column with `ice_cream#n#1`."""
    return pl.col(name).str.replace(r"#[nva]#\d+$", "").str.replace_all("_", " ")


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))
