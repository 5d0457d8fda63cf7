"""The one source of every export: batches of rows from Neo4j, in an order that only their content decides."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from itertools import chain
from typing import Any

import polars as pl
import polars.selectors as cs

from cypher.errors import InputError, StoreError
from cypher.frames import frame
from cypher.graph import Graph
from cypher.queries import any_of, fill, query, quote
from cypher.store.manifest import manifests
from kg.common.said import NOTHING_SAID, keeps_said
from kg.export.options import Selection
from loaders.support.relation_names import meant
from loaders.support.threads import prefetched

PAGE = 2000  # heads in a batch
TEXTS = pl.List(pl.String)

# An assertion, a fact, or what is said. Except in a fact, the head is a noun and the tail an adjective.
STATEMENT: dict[str, Any] = {
    **dict.fromkeys(["kind", "head", "head_synset", "head_sense", "relation"], pl.String),
    **dict.fromkeys(["tail", "tail_synset", "tail_sense"], pl.String),
    "score": pl.Float64,
    "accepted": pl.Boolean,
    "origin": pl.String,  # attested, harvested or inferred; seed or labelled; asserted, if by the user; or said
    "salience": pl.Float64,
    **dict.fromkeys(["count", "patterns", "files", "denied"], pl.Int64),
    "snippets": TEXTS,
}
KEYS = {
    "assertion": ("head_synset", "relation", "tail_synset"),
    "fact": ("head", "relation", "tail"),
    "said": ("head_synset", "head", "tail"),
}
_COUNTED_AS = {"assertion": "assertions", "fact": "facts", "said": "said"}
_TYPES = STATEMENT | {"type": pl.String, "synset": pl.String, "inferred": pl.Boolean}
_TYPES |= dict.fromkeys(["node", "head_node", "tail_node"], pl.Int64)
_NO_WORDS = dict.fromkeys(["head", "tail"], pl.lit(None, pl.String))
_AS_SAID = {"origin": pl.lit("said"), "relation": pl.col("relation").replace("", None)}
_SCORE = pl.col("score").fill_nan(1.0).clip(0, 1)
_FACT_RELATION = pl.coalesce(  # An edge from Browser may have only its type: USED_FOR gives UsedFor.
    pl.col("relation").replace("", None),
    pl.col("type").str.to_titlecase().str.replace_all(r"(.)_", "$1"),
)


class Rows:
    """The selected rows of the published parts. Memory holds WordNet's names and a few pages."""

    def __init__(self, graph: Graph, selection: Selection) -> None:
        self.graph, self.selection = graph, selection
        self.parts = {name: part for name, part in manifests(graph).items() if name in ("properties", "facts")}
        if not self.parts:
            raise StoreError("This knowledge base has nothing to export yet. Run `kg build` or `kg harvest`.")
        self.keeps_said = keeps_said(self.parts)
        if selection.said and not self.keeps_said:
            raise StoreError(NOTHING_SAID)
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
        """The rows of a format that has one table: assertions and facts, or else what is said."""
        return self.said() if self.selection.said else chain(self.assertions(), self.facts())

    def assertions(self) -> Iterator[pl.DataFrame]:
        pages = list(self.synsets.filter("noun").iter_slices(PAGE)) if self.relations else []
        yield from self._batches("assertion", True, prefetched(self._assertions, pages))
        if self.selection.rejected:
            yield from self._with_revised("assertion", prefetched(self._rejected, pages))
            held = self._withheld("properties").rename({"head": "head_synset", "tail": "tail_synset"})
            yield from self._batches("assertion", False, [self._with_senses(held.with_columns(**_NO_WORDS), "synset")])

    def facts(self) -> Iterator[pl.DataFrame]:
        yield from self._batches("fact", True, prefetched(self._facts, self._keys("facts", "Concept", "text")))
        if self.selection.rejected:
            heads = self._keys("facts", "RejectedFacts", "head")
            yield from self._with_revised("fact", prefetched(self._rejected_facts, heads))
            held = self._withheld("facts").filter((pl.col("origin") != "seed") | self.selection.seeds)
            yield from self._batches("fact", False, [held])

    def said(self) -> Iterator[pl.DataFrame]:
        """What is said of WordNet's nouns, and then of the corpus's own."""
        if not self.keeps_said:
            return
        senses = (page["node"].to_list() for page in self.synsets.filter("noun").iter_slices(PAGE))
        yield from self._batches("said", True, prefetched(lambda nodes: self._said(nodes, []), senses))
        phrases = self._keys("properties", "Phrase", "text")
        yield from self._batches("said", True, prefetched(partial(self._said, []), phrases))
        if self.selection.rejected:
            nouns = self._keys("properties", "RejectedSaid", "noun")
            yield from self._with_revised("said", prefetched(self._rejected_said, nouns))

    def members(self, stage: str) -> Iterator[pl.DataFrame]:
        """Each relation's `range` or `domain`: `relation`, `word`, `synset`, `name`, `score`, `accepted`."""
        return prefetched(partial(self._members, stage), self.relations)

    def _assertions(self, nouns: pl.DataFrame) -> pl.DataFrame:
        names = {self.types[name]: name for name in self.relations}
        text = fill("export/assertions", types=any_of(names))
        columns = "head_node tail_node type head tail score origin salience count patterns files"
        rows = self._read(text, columns, nodes=nouns["node"].to_list(), min_score=self.selection.min_score)
        rows = rows.with_columns(relation=pl.col("type").replace_strict(names, return_dtype=pl.String))
        return self._with_snippets(self._with_senses(self._selected(rows), "node"))

    def _rejected(self, nouns: pl.DataFrame) -> pl.DataFrame:
        columns = "head_synset relation tail_synset score inferred"
        rows = self._read(query("export/rejected"), columns, synsets=nouns.filter("wordnet")["synset"].to_list())
        origin = pl.when("inferred").then(pl.lit("inferred")).otherwise(pl.lit("attested"))
        return self._with_senses(self._selected(rows.with_columns(origin=origin, **_NO_WORDS)), "synset")

    def _facts(self, heads: list[str]) -> pl.DataFrame:
        columns = "head tail type relation head_synset tail_synset score origin count patterns snippets"
        asked = {"seeds": self.selection.seeds, "snippets": self.selection.snippets}
        rows = self._read(query("export/facts"), columns, heads=heads, **asked)
        return self._with_senses(self._selected(rows.with_columns(_FACT_RELATION)), "synset")

    def _rejected_facts(self, heads: list[str]) -> pl.DataFrame:
        text, seeds = query("export/rejected_facts"), self.selection.seeds
        return self._selected(self._read(text, "head relation tail score origin", heads=heads, seeds=seeds))

    def _said(self, nodes: list[int], phrases: list[str]) -> pl.DataFrame:
        columns = "head_node tail_node head tail relation score count denied snippets"
        rows = self._read(fill("export/said"), columns, nodes=nodes, phrases=phrases, snippets=self.selection.snippets)
        return self._with_senses(self._selected(rows.with_columns(**_AS_SAID)), "node")

    def _rejected_said(self, nouns: list[str]) -> pl.DataFrame:
        columns = "head head_synset relation tail tail_synset score count denied"
        rows = self._read(query("export/rejected_said"), columns, nouns=nouns)
        return self._with_senses(self._selected(rows.with_columns(**_AS_SAID)), "synset")

    def _with_revised(self, kind: str, pages: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
        """The build's rejected rows that no correction bears on, and then all that corrections leave rejected."""
        revised, key = self._revised(kind), ["head", "tail"] if kind == "said" else KEYS[kind]
        yield from self._batches(kind, False, (rows.join(revised, key, "anti") for rows in pages))
        rejected = revised.filter(~pl.col("accepted"), (pl.col("origin") != "seed") | self.selection.seeds)
        rejected = rejected.with_columns(**_AS_SAID) if kind == "said" else rejected.drop("denied")
        yield from self._batches(kind, False, [self._with_senses(self._selected(rejected), "synset")])

    def _revised(self, kind: str) -> pl.DataFrame:
        columns = "head head_synset relation tail tail_synset score accepted origin count denied"
        return self._read(query("export/revised"), columns, kind=kind)

    def _withheld(self, part: str) -> pl.DataFrame:
        """What a migration took out of the part, for as long as the part has not been built again."""
        revision = self.parts[part].revision if part in self.parts else None
        return self._selected(self._read(fill("export/withheld"), "head relation tail score origin", revision=revision))

    def _members(self, stage: str, relation: str) -> pl.DataFrame:
        text = fill("export/members", type=quote(f"IN_{stage.upper()}"))
        rows = self._read(text, "node score", relation=relation).join(self.synsets, "node").with_columns(accepted=True)
        if self.selection.rejected:
            outside = self._read(query("export/outside"), "synset score", stage=stage, relation=relation)
            revised = self._revised(stage).filter(relation=relation).rename({"head_synset": "synset"})
            rejected = revised.filter(~pl.col("accepted")).select("synset", "score")
            outside = pl.concat([outside.join(revised, "synset", "anti"), rejected])
            rows = pl.concat([rows, outside.join(self._by_id, "synset").with_columns(accepted=False)], how="diagonal")
        rows = rows.with_columns(_SCORE, relation=pl.lit(relation)).sort(~pl.col("accepted"), "synset", "score")
        return rows.filter(pl.col("score") >= self.selection.min_score)

    def _read(self, text: str, columns: str, /, **params: Any) -> pl.DataFrame:
        rows = frame(self.graph, text, {name: _TYPES[name] for name in columns.split()}, **params)
        measures = cs.by_name("salience", "count", "patterns", "files", require_all=False)
        texts = cs.by_name("head", "tail", "head_synset", "tail_synset", require_all=False)
        return rows.with_columns(
            pl.when((measures >= 0) & measures.is_finite()).then(measures), pl.when(texts != "").then(texts)
        )

    def _keys(self, part: str, label: str, key: str) -> Iterator[list[str]]:
        """Pages of the keys of the nodes with this label, if their part is published."""
        text, after = fill("export/heads", label=quote(label), key=quote(key)), ""
        while part in self.parts and (keys := self.graph.rows(text, after=after, size=PAGE)[0]["keys"]):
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
        senses = (self.synsets if key == "node" else self._by_id).select("node", "synset", "word", sense="name")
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

    def _batches(self, kind: str, accepted: bool, pages: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
        """The pages that have rows, as `STATEMENT`s. Of parallel edges, the user's come last."""
        for rows in filter(len, pages):
            ties = pl.struct(name for name in ("score", "head", "tail", "count", "head_synset") if name in rows)
            rows = rows.sort(*KEYS[kind], pl.col("origin") == "asserted", ties)
            known = {"kind": kind, "accepted": accepted}
            absent = {name: pl.lit(known.get(name), type) for name, type in STATEMENT.items() if name not in rows}
            self.counts[_COUNTED_AS[kind] if accepted else "rejected"] += len(rows)
            yield rows.with_columns(**absent).select(*STATEMENT)

    def _named(self, asked: tuple[str, ...]) -> list[str]:
        """The relations that the user means by `hasTaste`, `HAS_TASTE`, `taste` or `used for`."""
        known = list(self.types)
        if asked and "facts" in self.parts:
            found = self._read(query("export/fact_relations"), "type relation")
            known += found.select(_FACT_RELATION.unique().sort()).to_series().to_list()
        wanted = []
        for name in asked:
            if not (same := [name] if name in known else meant(name, known)):
                raise InputError(f"There is no relation {name!r}. There are {', '.join(known)}.")
            wanted += same
        return wanted


def first_word(name: str) -> pl.Expr:
    """`ice cream`, from a column with `ice_cream#n#1`."""
    return pl.col(name).str.replace(r"#[nva]#\d+$", "").str.replace_all("_", " ")
