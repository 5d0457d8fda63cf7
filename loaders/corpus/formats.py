"""Which format a corpus file has, and the file as a stream of pieces that become tokens."""

import csv
import logging
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from io import StringIO
from itertools import chain, islice

import polars as pl

from loaders.corpus import documents
from loaders.corpus.ngrams import MAX_ORDER, Layout, ngrams
from loaders.corpus.parses import CONLLU_ROW, SYNTACTIC_WORD, conllu, syntactic
from loaders.corpus.sources import Source
from loaders.corpus.tokens import Tokens, tokenize
from loaders.corpus.vocabulary import Vocabulary
from loaders.support import files
from loaders.support.files import Block, read_text, suffix, whole_rows
from loaders.support.tables import SEPARATORS, TITLE_ROWS, likeliest_separator, names_numbers

log = logging.getLogger(__name__)

Piece = Callable[[Vocabulary], Tokens]

_SAMPLE = 1 << 16  # characters that decide a file's format
_CUTS = ("\n\n", ".\n", ". ", "\n", " ")  # where running text is cut, best first


def pieces(source: Source) -> Iterator[Piece]:
    """Reading is sequential and cheap; calling a piece does the work, on any thread."""
    name, found = _recognised(source)
    undated = source.reading.years and not name.startswith(("Google", "Syntactic"))
    note = ", all of it: it has no years" if undated else ""
    log.info("Scanning %s as %s%s", source.name, name, note, extra={"passing": name == "text" and not note})
    return found


def _recognised(source: Source) -> tuple[str, Iterator[Piece]]:
    url, ending, years = source.url, suffix(source.url), source.reading.years
    column = source.reading.text_column or "text"
    if ending in (".parquet", ".pq"):
        return "Parquet", _paragraphs(documents.parquet(url, column))
    rest = read_text(url, source.reading.encoding)
    first = next(rest)
    blocks = chain([first], rest)
    sample = Block(url, 1, first.text[:_SAMPLE]).lines().filter(pl.col("text").str.contains(r'[^\s,;"]'))
    top = sample.head(100)["text"]

    def from_row(place: int) -> Iterator[Block]:
        """The file with its heading blanked, so that lines keep their numbers."""
        skipped = sample["line"][place] - 1
        if place:
            log.info("%s: the heading ends at line %d", source.name, skipped)
        return chain([replace(first, text="\n" * skipped + first.text.split("\n", skipped)[-1])], rest)

    if ending in (".jsonl", ".ndjson", ".json") or top.head(1).str.contains(r'^\s*\{\s*"[^"]*"\s*:').any():
        return "JSON Lines", _paragraphs(documents.json_lines(blocks, column))
    if ending == ".conllu" or _mostly(sample["text"].filter(~sample["text"].str.starts_with("#")), CONLLU_ROW):
        return "CoNLL-U", (partial(conllu, block) for block in whole_rows(blocks, "\n1\t"))
    if _mostly(top, rf'^\S+[\t;,]"?{SYNTACTIC_WORD}[\s;,"]'):
        rows = whole_rows(from_row(min(top.str.contains(SYNTACTIC_WORD).arg_max() or 0, TITLE_ROWS)))
        return "Syntactic N-grams", (partial(syntactic, block, years) for block in rows)
    tabular = ending in (".csv", ".tsv")
    header = _header(top, column, alone=tabular)
    if not header and (layout := _layout(top, tabular)):
        rows = whole_rows(from_row(_heading(top, layout.separator)))
        return str(layout), (partial(ngrams, block, layout, years) for block in rows)
    if header or (tabular and len(top)):
        place, separator = header or (0, likeliest_separator(top, 2))
        quoted = separator != "\t" or _has_quoting(first.text[:_SAMPLE])
        return "a table", _paragraphs(documents.delimited(url, from_row(place), column, separator, quoted))
    return "text", _prose(block.text for block in blocks)


def _mostly(lines: pl.Series, row: str) -> bool:
    """Whether the lines are such rows, but for a short heading and a few bad ones."""
    found = lines.str.contains(row)
    rows = found.slice(min(found.arg_max() or 0, 2))
    return found.any() and rows.sum() * 2 >= len(rows)


def _layout(lines: pl.Series, tabular: bool) -> Layout | None:
    """Rows that end in numbers are n-grams even if those are no counts: reading them says what is wrong."""
    for separator in SEPARATORS:
        numbers = rf' *[-+"]?[0-9][-+0-9.,eE"\s{separator}]*$'
        if separator != "\t" and not tabular:  # prose has commas too
            numbers = rf'"?[0-9][0-9,"{separator}]*\s*$' if len(lines) > 2 else "$a"
        word = rf"([^\t {separator}]+|[^\t \p{{L}}]+)"  # a comma is a token, or is in a number
        gram = rf"^ *{word}( +{word}){{0,{MAX_ORDER - 1}}} *"
        if _mostly(lines, f"{gram}{separator}{numbers}"):
            yearly = Layout(yearly=True).numbers(separator) + rf"[\s{separator}]*$"
            return Layout(_mostly(lines, yearly), separator)
    return None


def _heading(lines: pl.Series, separator: str) -> int:
    """How many lines are titles or a header. A bad row is neither, and so gets its error."""
    for place, line in enumerate(lines.head(TITLE_ROWS + 1)):
        cells = [cell.strip(' "') for cell in line.split(separator)[1:]]
        if not (line.startswith("# ") and ": " in line) and not all(map(names_numbers, filter(None, cells))):
            return place
    return 0


def _header(lines: pl.Series, column: str, alone: bool) -> tuple[int, str] | None:
    """The first line that names the text column, and its separator. `alone`: it may be the only column."""
    for place, line in enumerate(lines.head(TITLE_ROWS + 1)):
        for separator in SEPARATORS:
            cells = [cell.strip(' "').lower() for cell in line.split(separator)]
            named = column.lower() in cells and not cells[-1].isdigit()
            if named and (alone or (len(cells) > 1 and _mostly(lines, separator) and f"{separator} " not in line)):
                return place, separator if len(cells) > 1 else "\t"
    return None


def _has_quoting(sample: str) -> bool:
    """Whether tab-separated text is quoted as spreadsheets do, or its quotes are part of the text."""
    try:
        list(islice(csv.reader(StringIO(sample + '"'), delimiter="\t", strict=True), sample.count("\n")))
    except csv.Error as error:
        return "end of data" in str(error)
    return True


def _paragraphs(texts: Iterable[str]) -> Iterator[Piece]:
    """Documents as running text, in which a blank line ends each."""
    return _prose(text.replace("\r\n", "\n") + "\n\n" for text in texts)


def _prose(texts: Iterable[str]) -> Iterator[Piece]:
    """Running text in pieces of half a block or less, which end between sentences wherever there are any."""
    held: list[str] = []
    size, most = 0, files.BLOCK_BYTES // 2
    for text in texts:
        held.append(text)
        if (size := size + len(text)) > most:
            whole, begin = "".join(held), 0
            while size - begin > most:
                found = (whole.rfind(cut, begin + most // 2, begin + most) + 1 for cut in _CUTS)
                end = next(filter(None, found), begin + most)
                yield partial(tokenize, whole[begin:end])
                begin = end
            held, size = [whole[begin:]], size - begin
    yield partial(tokenize, "".join(held))
