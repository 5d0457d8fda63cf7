"""The rows of JSON, CSV and Parquet as documents, each with its group."""

import csv
import json
import logging
import re
import shutil
from collections.abc import Iterable, Iterator, Sequence
from io import StringIO
from itertools import islice
from tempfile import NamedTemporaryFile
from typing import Any, NamedTuple

import polars as pl

from cypher.errors import InputError
from loaders.corpus.sources import Source
from loaders.support import files
from loaders.support.files import MAX_ROW, Block, is_plain_file, opened, reading, whole_rows

log = logging.getLogger(__name__)

csv.field_size_limit(MAX_ROW)

KEYLESS_ROWS = 100_000  # if none of this many JSON objects has a key, the key is taken to be wrong
PARQUET_ROWS = 1024  # decoded at a time
_BETWEEN_OBJECTS = re.compile(r"[\s,]*")


class Document(NamedTuple):
    text: str
    group: str | None


def from_json(source: Source, blocks: Iterable[Block]) -> Iterator[Document]:
    """The objects of JSON Lines, or of one array. An object that lacks the text's key is an empty document."""
    columns = _columns(source)
    keys: dict[str, None] = {}  # those seen so far, in order
    for row, (line, record) in enumerate(_objects(source.url, blocks), 1):
        if row <= KEYLESS_ROWS:
            keys.update(dict.fromkeys(record))
        if row == KEYLESS_ROWS:
            _places(source, list(keys))
        text, *group = (_value(record, column) for column in columns)
        if not isinstance(text, str | None):
            raise InputError(f"{source.url}, line {line}: {columns[0]!r} does not hold text.")
        yield _document(*map(_whole_characters, [text, *group]))
    if keys:
        _places(source, list(keys))


def from_delimited(source: Source, blocks: Iterable[Block], separator: str, sample: str) -> Iterator[Document]:
    """The rows of CSV or TSV, of which the first that is not blank is the header. `sample` is the file's start."""
    lines = (line + "\n" for block in whole_rows(blocks) for line in block.text.removesuffix("\n").split("\n"))
    quote = '"' if separator != "\t" or _has_quoting(sample) else None
    reader = csv.reader(lines, delimiter=separator, quotechar=quote, strict=True, skipinitialspace=True)
    rows = (row for row in reader if "".join(row).strip())
    try:
        if not (header := next(rows, None)):
            return
        places = _places(source, header)
        last = max(places)
        for row in rows:
            if len(row) <= last or any(row[len(header) :]):
                raise csv.Error(f"{len(row)} cells, where the header has {len(header)}")
            yield _document(*(row[place] for place in places))
    except csv.Error as error:
        raise InputError(f"{source.url}, line {reader.line_num}: {error}. Check the row's quotes.") from None


def from_parquet(source: Source) -> Iterator[Document]:
    """The rows of Parquet. Its index is at its end, so a remote or compressed file is first copied."""
    if is_plain_file(source.url):
        yield from _parquet_rows(source, source.url)
        return
    with opened(source.url) as file, NamedTemporaryFile() as copy:
        shutil.copyfileobj(file, copy)
        copy.flush()
        yield from _parquet_rows(source, copy.name)


def with_text(documents: Iterable[Document], name: str) -> Iterator[Document]:
    """The documents that are not empty. The others are counted in a message."""
    empty = 0
    for document in documents:
        if document.text:
            yield document
        else:
            empty += 1
    if empty:
        log.info("%s: %s no text", name, "1 row has" if empty == 1 else f"{empty:,} rows have")


def _parquet_rows(source: Source, path: str) -> Iterator[Document]:
    with reading(source.url):
        table = pl.scan_parquet(path, glob=False, low_memory=True)
        schema = table.collect_schema()
        names = [schema.names()[place] for place in _places(source, schema.names())]
        if schema[names[0]] not in (pl.String, pl.Categorical, pl.Enum, pl.Null):
            raise InputError(f"{source.url}: the column {names[0]!r} does not hold text.")
        for batch in table.select(pl.col(set(names))).collect_batches(chunk_size=PARQUET_ROWS):
            for cells in zip(*(batch[name] for name in names), strict=True):
                yield _document(*cells)


def _document(text: str | None, group: object = None) -> Document:
    name = "" if group is None else " ".join(str(group).split())
    return Document((text or "").replace("\r\n", "\n"), name or None)


def _columns(source: Source) -> list[str]:
    """The text's column and then, if there is one, the group's."""
    return [source.reading.text_column or "text", *filter(None, [source.reading.group_column])]


def _places(source: Source, names: Sequence[str]) -> list[int]:
    """Where these names have the source's columns. Case matters only where it tells two names apart."""
    lowered = [name.strip().lower() for name in names]
    advice = ("Name the text's with --text-column, or another format with --input-format.", "Check --group-by.")
    places = []
    for column, repair in zip(_columns(source), advice, strict=False):
        if column.lower() not in lowered:
            listed = ", ".join(repr(name[:30]) for name in names[:12])
            raise InputError(f"{source.url}: no column {column!r} among {listed}. {repair}")
        places.append(names.index(column) if column in names else lowered.index(column.lower()))
    return places


def _value(record: dict[str, Any], key: str) -> Any:
    if key in record:
        return record[key]
    return next((value for name, value in record.items() if name.strip().lower() == key.lower()), None)


def _whole_characters(value: Any) -> Any:
    """JSON can escape half a character, which no other program takes."""
    return value.encode(errors="replace").decode() if isinstance(value, str) else value


def _objects(url: str, blocks: Iterable[Block]) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each object with its line, whether the objects follow one another or are in an array."""
    decoder, texts = json.JSONDecoder(), (block.text for block in blocks)
    text, at, line, in_array = "", 0, 1, False
    while True:
        gap = _BETWEEN_OBJECTS.match(text, at)
        assert gap, "The pattern matches the empty string."
        line, at = line + gap[0].count("\n"), gap.end()
        if text.startswith("]" if in_array else "[", at):
            at, in_array = at + 1, not in_array
            continue
        try:
            record, end = decoder.raw_decode(text, at)
        except (ValueError, RecursionError) as error:
            problem = f"{url}, line {line}: not JSON: {getattr(error, 'msg', error)}."
            if len(text) - at > files.MAX_ROW:
                raise InputError(f"{problem} A row may hold at most {files.MAX_ROW >> 20} MB.") from None
            if (more := next(texts, None)) is not None:  # the object may go on in the next block
                text, at = text[at:] + more, 0
                continue
            if at < len(text) or in_array:
                raise InputError(problem) from None
            return
        if not isinstance(record, dict):
            raise InputError(f"{url}, line {line}: not JSON with one object for each document.")
        yield line, record
        line, at = line + text.count("\n", at, end), end


def _has_quoting(sample: str) -> bool:
    """Whether tab-separated text is quoted as spreadsheets do, or its quotes are part of the text.

    It is quoted if it parses up to its last line, where the sample may cut a cell short.
    """
    reader = csv.reader(StringIO(sample + '\n"'), delimiter="\t", strict=True)
    try:
        list(islice(reader, sample.count("\n")))
    except csv.Error:
        return reader.line_num > sample.count("\n") + 1
    return True
