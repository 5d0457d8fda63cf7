"""What the store's WordNet says of some senses, for the formats that describe them."""

from collections.abc import Mapping
from typing import Any

import polars as pl

from cypher.frames import frame
from cypher.graph import Graph
from cypher.queries import query
from kg.export.rows import PAGE, TEXTS
from loaders.support.threads import prefetched


def glosses(graph: Graph, synsets: pl.DataFrame, examples: bool = False) -> pl.DataFrame:
    """The `id`, `lemmas`, `gloss`, `examples`, `lexname` and `instance` of some of `Rows.synsets`."""
    schema = {"id": pl.String, "lemmas": TEXTS, "gloss": pl.String, "examples": TEXTS, "lexname": pl.String}
    flags = {"instance": pl.Boolean}
    return _read(graph, "glosses", schema | flags, synsets, examples=examples)


def senses(graph: Graph, synsets: pl.DataFrame) -> pl.DataFrame:
    """The `synset`, `word`, `pos`, `number`, `key` and `tagged` of their words' senses."""
    texts = dict.fromkeys(["synset", "word", "key"], pl.String)
    counts = dict.fromkeys(["number", "tagged"], pl.Int64)
    found = _read(graph, "senses", texts | counts, synsets)
    found = found.with_columns(pl.col("word").str.head(-2), pos=pl.col("word").str.tail(1))
    return found.sort("word", "pos", "number")


def hypernyms(graph: Graph, nodes: pl.Series) -> pl.DataFrame:
    """The links from `node` to `parent` that lead from these nodes to the top. Some are `instance` links."""
    schema = {"node": pl.Int64, "parent": pl.Int64, "instance": pl.Boolean}
    rest = frame(graph, query("export/hypernyms"), schema).unique()
    found = [rest.clear()]
    while len(step := rest.filter(reached := pl.col("node").is_in(nodes.implode()))):
        found.append(step)
        rest, nodes = rest.filter(~reached), step["parent"]
    return pl.concat(found)


def _read(graph: Graph, name: str, schema: Mapping[str, Any], synsets: pl.DataFrame, **params: Any) -> pl.DataFrame:
    def read(page: pl.DataFrame) -> pl.DataFrame:
        return frame(graph, query(f"export/{name}"), schema, nodes=page["node"].to_list(), **params)

    return pl.concat([pl.DataFrame(schema=schema), *prefetched(read, synsets.filter("wordnet").iter_slices(PAGE))])
