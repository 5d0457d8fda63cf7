"""A corpus file of any format as a stream of pieces that become tokens."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain

import polars as pl

from loaders.corpus import documents, recognition
from loaders.corpus.markup import html_text, markdown_text
from loaders.corpus.ngrams import ngrams
from loaders.corpus.observer import Observer
from loaders.corpus.parses import SYNTACTIC_WORD, conllu, syntactic
from loaders.corpus.prose import Piece, document_pieces, text_pieces
from loaders.corpus.reading import InputFormat
from loaders.corpus.sources import Source
from loaders.corpus.tokens import Tokens
from loaders.corpus.vocabulary import Vocabulary
from loaders.support import files
from loaders.support.files import Block, joined, read_text, suffix, whole_rows
from loaders.support.tables import TITLE_ROWS

log = logging.getLogger(__name__)

_SAMPLE = 1 << 16  # characters that decide a file's format


def pieces(source: Source, observer: Observer | None = None) -> Iterator[Piece]:
    """The file's pieces, in order. Reading is sequential and cheap; calling a piece does the work, on any thread."""
    observer = observer or Observer()
    input_format = source.reading.format or recognition.ENDINGS.get(suffix(source.url))
    if input_format is InputFormat.parquet:
        plain = _table_pieces(source, observer, "Parquet", documents.from_parquet(source))
    else:
        plain = _decoded_pieces(source, observer, input_format)
    group = source.reading.group
    return plain if group is None else (partial(_in_group, piece, group) for piece in plain)


def _decoded_pieces(source: Source, observer: Observer, input_format: InputFormat | None) -> Iterator[Piece]:
    """The pieces of a file that is text of some kind."""
    url, years = source.url, source.reading.years
    rest = read_text(url, source.reading.encoding, partial(observer.read, source))
    first = next(rest)
    blocks = chain([first], rest)
    sample = Block(url, 1, first.text[:_SAMPLE])
    numbered = sample.lines().filter(pl.col("text").str.contains(r'[^\s,;"]'))
    lines = numbered["text"]

    def from_row(place: int) -> Iterator[Block]:
        """The file with its heading blanked, so that lines keep their numbers."""
        if not place:
            return blocks
        skipped = numbered["line"][place] - 1
        log.info("%s: the heading ends at line %d", source.name, skipped)
        return chain([replace(first, text="\n" * skipped + first.text.split("\n", skipped)[-1])], rest)

    match input_format or recognition.recognise(source, lines):
        case InputFormat.json:
            return _table_pieces(source, observer, "JSON", documents.from_json(source, blocks))
        case InputFormat.table:
            header = recognition.table_header(source, lines)
            rows = documents.from_delimited(source, from_row(header.place), header.separator, sample.text)
            return _table_pieces(source, observer, "a table", rows)
        case InputFormat.conllu:
            _announce(source, observer, "CoNLL-U")
            return (partial(conllu, block) for block in whole_rows(blocks, "\n1\t"))
        case InputFormat.syntactic:
            _announce(source, observer, "Syntactic N-grams", dated=True)
            heading = min(lines.str.contains(SYNTACTIC_WORD).arg_max() or 0, TITLE_ROWS)
            return (partial(syntactic, block, years) for block in whole_rows(from_row(heading)))
        case InputFormat.ngrams:
            layout = recognition.ngram_layout(lines)
            _announce(source, observer, str(layout), dated=layout.per_year > 0)
            heading = recognition.heading_rows(lines, layout)
            return (partial(ngrams, block, layout, years) for block in whole_rows(from_row(heading)))
        case InputFormat.html:
            _announce(source, observer, "HTML")
            return text_pieces([html_text(joined(blocks, files.MAX_ROW), url)], source.name)
        case InputFormat.markdown:
            _announce(source, observer, "Markdown")
            return text_pieces([markdown_text(joined(blocks, files.MAX_ROW), url)], source.name)
        case _:
            _announce(source, observer, "text")
            return text_pieces((block.text for block in blocks), source.name)


def _table_pieces(
    source: Source, observer: Observer, format_name: str, rows: Iterator[documents.Document]
) -> Iterator[Piece]:
    _announce(source, observer, format_name, has_columns=True)
    return document_pieces(documents.with_text(rows, source.name), bool(source.reading.group_column), source.name)


def _announce(
    source: Source, observer: Observer, format_name: str, dated: bool = False, has_columns: bool = False
) -> None:
    """Say how a file is read, and which options do not apply to it."""
    note = ", all of it: it has no years" if source.reading.years and not dated else ""
    observer.began(source, f"as {format_name}{note}")
    if source.reading.group_column and not has_columns:
        log.warning("%s has no columns, so its counts are in no group.", source.name)


def _in_group(piece: Piece, group: str, vocabulary: Vocabulary) -> Tokens:
    return piece(vocabulary).in_group(group)
