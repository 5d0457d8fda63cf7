"""The one place that makes identifiers. They depend on content alone, so they survive rebuilds."""

from collections.abc import Iterator
from urllib.parse import quote

import polars as pl

from kg.export.rows import KEYS, Rows, first_word


def slug(text: str) -> str:
    """A name for `text` alone, which is valid in an IRI and after a Turtle prefix, and has no dot.

    >>> slug("st. thomas")
    'st%2E_thomas'
    """
    encoded = quote(text, safe=" ").replace("_", "%5F").replace(".", "%2E").replace("~", "%7E")
    return ("%2D" + encoded[1:] if text.startswith("-") else encoded).replace(" ", "_")


def slugs(texts: pl.Series) -> pl.Series:
    odd = texts.filter(texts.str.contains(r"^-|[^A-Za-z0-9 -]")).unique()
    return texts.replace({text: slug(text) for text in odd}).str.replace_all(" ", "_", literal=True)


def identified(rows: Rows) -> Iterator[tuple[pl.DataFrame, pl.DataFrame]]:
    """Each batch of statements, after the nodes that it is the first to name.

    A node is a sense or a concept: its `slug`, `label`, `synset` and `sense`. A statement gains `head_slug`,
    `relation_slug`, `tail_slug` and `id`. Where a user has added a parallel edge, that is `repeated`.
    """
    seen = {kind: pl.Series("slug", [], pl.String) for kind in KEYS}
    for batch in rows.statements():
        kind = batch["kind"][0]
        parts = "head_slug", "relation_slug", "tail_slug"
        batch = batch.with_columns(slugs(batch[key]).alias(part) for key, part in zip(KEYS[kind], parts, strict=True))
        batch = batch.with_columns(id=pl.concat_str(parts, separator="."))
        nth = pl.int_range(1, pl.len() + 1).over("id") if batch["id"].is_duplicated().any() else pl.lit(1)
        numbered = pl.concat_str("id", pl.when(nth > 1).then(nth), separator=".", ignore_nulls=True)
        nodes = pl.concat(_nodes(batch, end, kind) for end in ("head", "tail"))
        nodes = nodes.unique("slug", keep="first", maintain_order=True)
        nodes = nodes.filter(~pl.col("slug").is_in(seen[kind].implode()))
        seen[kind] = pl.concat([seen[kind], nodes["slug"]])
        yield nodes, batch.with_columns(id=numbered, repeated=nth > 1)


def _nodes(batch: pl.DataFrame, end: str, kind: str) -> pl.DataFrame:
    if kind == "fact":
        nothing = pl.lit(None, pl.String)
        return batch.select(slug=f"{end}_slug", label=end, synset=nothing, sense=nothing)
    return batch.select(
        slug=f"{end}_slug", label=first_word(f"{end}_sense"), synset=f"{end}_synset", sense=f"{end}_sense"
    )
