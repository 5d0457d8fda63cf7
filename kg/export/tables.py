"""Tables: the five of `--format tsv`, WebChild's eleven columns, and Parquet."""

import logging
from collections.abc import Iterable, Mapping
from io import BytesIO
from itertools import chain
from pathlib import Path
from typing import BinaryIO

import polars as pl

from kg.common.inert import inert_cells
from kg.common.said import NOTHING_SAID
from kg.export.rows import STATEMENT, Rows

log = logging.getLogger(__name__)

Columns = Mapping[str, str | pl.Expr]

JOINED_SNIPPETS = pl.col("snippets").list.join(" | ")


def _columns(text: str) -> dict[str, str | pl.Expr]:
    """`a b=c` stands for the column `a`, and for `c` under the name `b`."""
    return {entry.partition("=")[0]: entry.rpartition("=")[2] for entry in text.split()}


TABLES: dict[str, Columns] = {
    "assertions.tsv": _columns(
        "noun=head noun_synset=head_synset relation adjective=tail adjective_synset=tail_synset score "
        "accepted origin noun_sense=head_sense adjective_sense=tail_sense salience count patterns files"
    ),
    "ranges.tsv": _columns("relation adjective=word adjective_synset=synset score accepted adjective_sense=name"),
    "domains.tsv": _columns("relation noun=word noun_synset=synset score accepted noun_sense=name"),
    "facts.tsv": _columns("head relation tail score accepted origin head_synset tail_synset count patterns"),
    "said.tsv": _columns(
        "noun=head noun_synset=head_synset relation adjective=tail adjective_synset=tail_synset count denied score "
        "accepted origin noun_sense=head_sense adjective_sense=tail_sense"
    ),
}
# WebChild's `higher_attr` is a coarse attribute. The grouping is ours; any other relation stands for itself.
_FINER = {
    "hasAppearance": "hasBeauty hasColor hasLength hasShape hasSize hasStructure hasStyle",
    "hasFeeling": "hasTemperature hasWeight",
    "hasTaste": "hasEdibility",
    "hasAbility": "hasSensitivity hasStrength",
    "hasState": "hasAge hasHabitat hasHealth hasOperation hasPosition",
    "hasQuality": "hasDanger hasDifficulty hasFrequency hasHabit hasImportance hasManner hasMaterial hasOrigin "
    "hasPrice hasTemperament",
}
_COARSE = {fine: coarse for coarse, names in _FINER.items() for fine in names.split()}
WEBCHILD = _columns(
    "x_disambi=head_sense attr=relation y_disambi=tail_sense x=head y=tail freq=count numsources=files "
    "numpatterns=patterns source=origin score"
) | {"higher_attr": pl.when(pl.col("kind") != "fact").then(pl.col("relation").replace(_COARSE))}


def write_tsv(rows: Rows, folder: Path) -> None:
    batches = rows.assertions(), rows.members("range"), rows.members("domain"), rows.facts(), rows.said()
    if "properties" in rows.parts and not rows.keeps_said:
        log.warning("said.tsv is empty. %s", NOTHING_SAID)
    for (name, columns), table in zip(TABLES.items(), batches, strict=True):
        with (folder / name).open("wb") as file:
            _write(table, _with_snippets(rows, columns) if "origin" in columns else columns, file)


def write_webchild(rows: Rows, file: BinaryIO) -> None:
    _write(rows.statements(), _with_snippets(rows, WEBCHILD), file)


def write_parquet(rows: Rows, file: BinaryIO) -> None:
    """Memory holds each batch compressed, and then the whole file: polars cannot add to a Parquet file."""
    asked = {"snippets": rows.selection.snippets, "denied": rows.selection.said}
    columns = [name for name in STATEMENT if asked.get(name, True)]
    parts = []
    for batch in chain([pl.DataFrame(schema=STATEMENT)], rows.statements()):
        batch.select(columns).write_parquet(part := BytesIO())
        parts.append(pl.scan_parquet(part.getvalue()))
    pl.concat(parts).sink_parquet(whole := BytesIO(), compression="zstd")
    file.write(whole.getbuffer())


def write_lines(table: pl.DataFrame, file: BinaryIO) -> None:
    """Each row's cells just as they are, with tabs between them."""
    lines = BytesIO()  # Given the file, polars would go round its compression and wrap its errors.
    table.write_csv(lines, include_header=False, separator="\t", quote_style="never")
    file.write(lines.getbuffer())


def _with_snippets(rows: Rows, columns: Columns) -> Columns:
    return {**columns, "snippets": JOINED_SNIPPETS} if rows.selection.snippets else columns


def _write(batches: Iterable[pl.DataFrame], columns: Columns, file: BinaryIO) -> None:
    file.write("\t".join(columns).encode() + b"\n")
    for batch in batches:
        write_lines(inert_cells(batch.select(**columns)), file)
