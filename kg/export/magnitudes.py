"""Lengths and masses in an RDF dump, as QUDT's quantity values."""

import polars as pl

from cypher.frames import frame
from cypher.queries import query
from kg.common.quantities import SI
from kg.export.identifiers import slugs
from kg.export.rows import Rows
from kg.export.syntax import Triples

UNITS = {"length": "unit:M", "mass": "unit:KiloGM"}
_NUMBERS = ("value", "low", "high")


def write_magnitudes(out: Triples, rows: Rows, synsets: pl.DataFrame) -> pl.Series:
    """Write the magnitudes of `synsets`, which have a `node` and an `iri`, and return the synsets that have one.

    They belong to no relation and no text attests them, so a dump that selects by either has none.
    """
    measured = [pl.Series("synset", [], pl.String)]
    chosen = rows.selection
    if "properties" not in rows.parts or chosen.relations or chosen.attested or chosen.said:
        return measured[0]
    for quantity, unit in SI.items():
        schema = {"node": pl.Int64} | dict.fromkeys(_NUMBERS, pl.Float64)
        values = frame(rows.graph, query("export/magnitudes"), schema, key=f"{quantity}_{unit}")
        values = values.with_columns(pl.when(pl.col(n).is_finite(), pl.col(n) > 0).then(n) for n in _NUMBERS)
        values = synsets.join(values.drop_nulls("value"), "node", maintain_order="left")
        values = values.unique("synset", keep="first", maintain_order=True)
        values = values.with_columns(slug=slugs(values["synset"]) + f".{quantity}")
        out.link(values, pl.col("iri"), out.name(f"kg:{quantity}"), out.iri("magnitude", "slug"))
        out.describe(
            values,
            out.iri("magnitude", "slug"),
            ("rdf:type", out.name("qudt:QuantityValue")),
            ("qudt:numericValue", out.number("value", "double")),
            ("qudt:unit", out.name(UNITS[quantity])),
            ("kg:low", out.number("low", "double")),
            ("kg:high", out.number("high", "double")),
        )
        measured.append(values["synset"])
    return pl.concat(measured)
