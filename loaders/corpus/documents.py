"""The text column of JSON Lines, CSV and Parquet. Each function yields one document after another."""

import csv
import json
from collections.abc import Iterable, Iterator, Sequence

from cypher.errors import InputError
from loaders.support.files import MAX_ROW, Block, opened, whole_rows

csv.field_size_limit(MAX_ROW)


def json_lines(blocks: Iterable[Block], column: str) -> Iterator[str]:
    for block in whole_rows(blocks):
        for line, row in enumerate(block.text.split("\n"), block.line):
            if not row.strip():
                continue
            where = f"{block.url}, line {line}"
            try:
                record = json.loads(row)
            except (ValueError, RecursionError) as error:
                raise InputError(f"{where}: not JSON Lines: {getattr(error, 'msg', error)}.") from None
            if not isinstance(record, dict):
                raise InputError(f"{where}: not JSON Lines, which has one object on each line.")
            text = list(record.values())[_find(column, list(record), where)]
            if not isinstance(text, str | None):
                raise InputError(f"{where}: {column!r} does not hold text.")
            yield (text or "").encode(errors="replace").decode()  # JSON can escape half a character


def delimited(url: str, blocks: Iterable[Block], column: str, separator: str, quoted: bool) -> Iterator[str]:
    """The first row that is not blank is the header."""
    lines = (line + "\n" for block in whole_rows(blocks) for line in block.text.removesuffix("\n").split("\n"))
    reader = csv.reader(
        lines, delimiter=separator, quotechar='"' if quoted else None, strict=True, skipinitialspace=True
    )
    rows = (row for row in reader if "".join(row).strip())
    try:
        header = next(rows, [])
        place = _find(column, header, url)
        for row in rows:
            if len(row) <= place or any(row[len(header) :]):
                raise csv.Error(f"{len(row)} cells, where the header has {len(header)}")
            yield row[place]
    except csv.Error as error:
        raise InputError(f"{url}, line {reader.line_num}: {error}. Check the row's quotes.") from None


def parquet(url: str, column: str) -> Iterator[str]:
    from pyarrow.parquet import ParquetFile

    with opened(url, seekable=True) as file:
        table = ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
        name = table.schema_arrow.names[_find(column, table.schema_arrow.names, url)]
        for batch in table.iter_batches(256, columns=[name], use_threads=False):
            for text in batch[name].to_pylist():
                if not isinstance(text, str | None):
                    raise InputError(f"{url}: the column {name!r} does not hold text.")
                yield text or ""


def _find(column: str, names: Sequence[str], where: str) -> int:
    if column in names:
        return names.index(column)
    lowered = [name.strip().lower() for name in names]
    if column.lower() in lowered:
        return lowered.index(column.lower())
    listed = ", ".join(repr(name[:30]) for name in names[:12])
    raise InputError(f"{where}: no column {column!r} among {listed}. Name the text's with --text-column.")
