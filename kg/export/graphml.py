"""GraphML, for Gephi, igraph and NetworkX. Each node comes before its first edge."""

from collections.abc import Iterable
from typing import BinaryIO

import polars as pl

from kg.export.identifiers import identified, is_sense
from kg.export.rows import Rows
from kg.export.tables import JOINED_SNIPPETS, write_lines

NODE = dict.fromkeys(["label", "type", "synset", "sense"], "string")
EDGE = dict.fromkeys(["kind", "relation", "origin"], "string")
EDGE |= {"score": "double", "salience": "double", "count": "long"}
SAID = {"denied": "long", "head": "string", "tail": "string"}  # The corpus's own words tell parallel edges apart.
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;"}
_FORBIDDEN = r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]"  # XML 1.0 has no way to write these.


def write_graphml(rows: Rows, file: BinaryIO) -> None:
    edge = EDGE | (SAID if rows.selection.said else {}) | ({"snippets": "string"} if rows.selection.snippets else {})
    keys = "".join(
        f'<key id="{name}" for="{element}" attr.name="{name}" attr.type="{type}"/>\n'
        for element, types in (("node", NODE), ("edge", edge))
        for name, type in types.items()
    )
    file.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n')
    file.write(f'{keys}<graph edgedefault="directed">\n'.encode())
    for nodes, batch in identified(rows):
        type = _type(pl.col("synset").is_not_null())
        start = pl.format('<node id="{}:{}">', type, _token("slug"))
        write_lines(nodes.with_columns(type=type).select(_element(start, NODE, "</node>")), file)
        ends = _type(is_sense("head")), _token("head_slug"), _type(is_sense("tail")), _token("tail_slug")
        start = pl.format('<edge id="{}:{}" source="{}:{}" target="{}:{}">', "kind", _token("id"), *ends)
        write_lines(batch.with_columns(JOINED_SNIPPETS).select(_element(start, edge, "</edge>")), file)
    file.write(b"</graph>\n</graphml>\n")


def _type(sense: pl.Expr) -> pl.Expr:
    return pl.when(sense).then(pl.lit("synset")).otherwise(pl.lit("concept"))


def _token(slug: str) -> pl.Expr:
    """GraphML's ids may hold a colon but no percent sign."""
    return pl.col(slug).str.replace_all("%", ":", literal=True)


def _element(start: pl.Expr, keys: Iterable[str], end: str) -> pl.Expr:
    def data(key: str) -> pl.Expr:
        text = pl.col(key).cast(pl.String).str.replace_all(_FORBIDDEN, "\ufffd").str.replace_many(_ENTITIES)
        return pl.concat_str(pl.lit(f'<data key="{key}">'), text, pl.lit("</data>"))

    return pl.concat_str(start, *map(data, keys), pl.lit(end), ignore_nulls=True)
