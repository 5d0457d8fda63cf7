"""The one place that makes identifiers. They depend on content alone, so they survive rebuilds."""

from collections.abc import Iterator
from urllib.parse import quote

import polars as pl

from kg.export.rows import KEYS, Rows, first_word

SAID_TO_BE = "saidToBe"  # The predicate of every said row, so that none passes for typical.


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

    A node is a sense or a concept: its `slug`, `label`, `synset` and `sense`. A statement gains its `predicate`, an
    `id`, and `head_slug`, `relation_slug` and `tail_slug`, which make its `triple`. Several may have one triple, as a
    user's parallel edge does, or `big room` and `large room`.
    """
    seen = {kind: pl.Series("slug", [], pl.String) for kind in KEYS}
    for batch in rows.statements():
        kind = batch["kind"][0]
        batch = batch.with_columns(predicate=pl.lit(SAID_TO_BE) if kind == "said" else "relation")
        names = batch.select(
            head_slug=pl.coalesce(_synset("head"), "head"),
            relation_slug="predicate",
            tail_slug=pl.coalesce(_synset("tail"), "tail"),
        )
        batch = batch.with_columns(map(slugs, names))
        batch = batch.with_columns(triple=pl.concat_str(names.columns, separator="."))
        words = slugs(batch["head"]) + "." + slugs(batch["tail"]) if kind == "said" else None
        batch = batch.with_columns(id="triple" if words is None else pl.concat_str("triple", words, separator="."))
        nth = pl.int_range(1, pl.len() + 1).over("id") if batch["id"].is_duplicated().any() else pl.lit(1)
        numbered = pl.concat_str("id", pl.when(nth > 1).then(nth), separator=".", ignore_nulls=True)
        nodes = pl.concat(_nodes(batch, end) for end in ("head", "tail"))
        nodes = nodes.unique("slug", keep="first", maintain_order=True)
        nodes = nodes.filter(~pl.col("slug").is_in(seen[kind].implode()))
        seen[kind] = pl.concat([seen[kind], nodes["slug"]])
        yield nodes, batch.with_columns(id=numbered)


def is_sense(end: str) -> pl.Expr:
    """Whether a statement's `head` or `tail` is a sense. Those of facts, and words that WordNet lacks, are concepts."""
    return (pl.col("kind") != "fact") & pl.col(f"{end}_synset").is_not_null()


def _synset(end: str) -> pl.Expr:
    return pl.when(is_sense(end)).then(f"{end}_synset")


def _nodes(batch: pl.DataFrame, end: str) -> pl.DataFrame:
    sense = pl.when(is_sense(end)).then(f"{end}_sense")
    label = pl.when(is_sense(end)).then(first_word(f"{end}_sense")).otherwise(end)
    return batch.select(slug=f"{end}_slug", label=label, synset=_synset(end), sense=sense)
