"""Which format a file has, by its name and its first lines. A file that could have either of two is refused."""

import re
from dataclasses import dataclass

import polars as pl

from cypher.errors import InputError
from loaders.corpus.ngrams import MAX_ORDER, Layout
from loaders.corpus.parses import CONLLU_ROW, SYNTACTIC_WORD
from loaders.corpus.reading import InputFormat
from loaders.corpus.sources import Source
from loaders.support.files import suffix
from loaders.support.tables import SEPARATORS, TITLE_ROWS, likeliest_separator, names_numbers, split_cells

TOP_ROWS = 100  # lines that decide the layout of rows
HIGHEST_RATING = 10  # numbers up to this may be labels or stars as well as counts
SENTENCE_SHARE = 0.3  # of rows: far more than end a sentence in a table of n-grams, far fewer than in a file of reviews
SPACED_SHARE = 0.95  # of lines that need a count where only a space sets it off, as some lines of prose end in a number

ENDINGS = {
    ending: input_format
    for input_format, endings in {
        InputFormat.parquet: ".parquet .pq",
        InputFormat.json: ".json .jsonl .ndjson",
        InputFormat.conllu: ".conllu .conll",
        InputFormat.html: ".html .htm .xhtml",
        InputFormat.markdown: ".md .markdown",
    }.items()
    for ending in endings.split()
}
_TABLE_ENDINGS = (".csv", ".tsv")
_JSON_START = r'^\s*(\[\s*)?\{\s*"[^"]*"\s*:'
_HTML_START = r"(?i)^\s*(<\?xml[^>]*>\s*)?<(!doctype html|html)[\s>]"
_CONLL_ROW = r"^[0-9]{1,3}\t[^\t ]+(\t[^\t ]+){2,}\t[0-9]{1,3}\t[A-Za-z]"  # a number, a word, ..., a head, a label
_COUNT_NAME = r"(\w+[ _])?(counts?|freq|frequency|occurrences)|n|total|year|matches|pages|volumes|books"
_SENTENCE_END = r"\S \S*\p{L}{2}[.!?]+[\"')]*$"  # in n-grams, punctuation is a token of its own
_MARKED_TOKEN = r"_[A-Z.]|</?S>|<UNK>"


@dataclass(frozen=True)
class Header:
    """The place of a table's header among the lines that are not blank, and what separates its cells."""

    place: int
    separator: str


def recognise(source: Source, lines: pl.Series) -> InputFormat:
    """The format of a file whose name does not tell it. `lines` are its first lines that are not blank."""
    top, column = lines.head(TOP_ROWS), source.reading.text_column
    opening = top.head(3).str.join("\n")
    if opening.str.contains(_JSON_START).any():
        return InputFormat.json
    if opening.str.contains(_HTML_START).any():
        return InputFormat.html
    named_table = suffix(source.url) in _TABLE_ENDINGS and len(top) > 0
    if find_header(top, column or "text", alone=named_table or bool(column)) or (column and named_table):
        return InputFormat.table
    if _mostly(lines.filter(~lines.str.starts_with("#")), f"{CONLLU_ROW}|{_CONLL_ROW}"):
        return InputFormat.conllu
    if _mostly(top, rf'^\S+[\t;,]"?{SYNTACTIC_WORD}[\s;,"]'):
        return InputFormat.syntactic
    layout = _layout(lines, named_table)
    if layout and not _holds_sentences(top, layout):
        if column or not all(re.fullmatch(_COUNT_NAME, name) for name in _number_names(top, layout)):
            return InputFormat.table
        if _may_be_labels(top, layout):
            raise InputError(
                f"{source.url}: its numbers could be counts of n-grams, or labels of sentences. "
                "Say which with --input-format ngrams or --input-format text."
            )
        return InputFormat.ngrams
    return InputFormat.table if named_table or (column and _mostly(top, r"\S\t+\S")) else InputFormat.text


def ngram_layout(lines: pl.Series) -> Layout:
    """The layout of a file that is known to hold n-grams. Where none fits, reading it as Web 1T says what is wrong."""
    return _layout(lines, named_table=True) or _spaced(lines.head(TOP_ROWS), least=1) or Layout()


def table_header(source: Source, lines: pl.Series) -> Header:
    """The header of a file that is known to be a table: the line that names the text column, or else the first."""
    top = lines.head(TOP_ROWS)
    return find_header(top, source.reading.text_column or "text", alone=True) or Header(0, likeliest_separator(top, 2))


def find_header(lines: pl.Series, column: str, alone: bool) -> Header | None:
    """The first line that names the text column. `alone` says that it may be the only column."""
    titles = lines.head(TITLE_ROWS + 1)
    for place, line in enumerate(titles):
        if column.lower() not in line.lower():
            continue
        for separator in SEPARATORS:
            cells = split_cells(titles.slice(place, 1).str.to_lowercase(), separator)[0].to_list()
            named = column.lower() in cells and not cells[-1].isdigit()
            if named and (alone or (len(cells) > 1 and _mostly(lines, separator) and f"{separator} " not in line)):
                return Header(place, separator if len(cells) > 1 else "\t")
    return None


def heading_rows(lines: pl.Series, layout: Layout) -> int:
    """How many lines above n-grams are titles or a header. A bad row is neither, and so gets its error."""
    titles = lines.head(TITLE_ROWS + 1)
    for place, (line, cells) in enumerate(zip(titles, _number_cells(titles, layout), strict=True)):
        comment = line.startswith("# ") and ": " in line
        if not comment and not all(map(names_numbers, cells)):
            return place
    return 0


def _mostly(lines: pl.Series, row: str, share: float = 0.5) -> bool:
    """Whether the lines are such rows, but for a short heading and a few bad ones."""
    fits = lines.str.contains(row)
    rows = fits.slice(min(fits.arg_max() or 0, 2))
    return fits.any() and rows.sum() >= share * len(rows)


def _layout(lines: pl.Series, named_table: bool) -> Layout | None:
    """How these rows pair a few words with numbers, if they do. Reading them says if the numbers are no counts."""
    top = lines.head(TOP_ROWS)
    for separator in SEPARATORS:
        numbers = rf' *[-+"]?[0-9]([-+0-9.,eE"\s{separator}]*|\S{{0,20}}\s*)$'
        if separator != "\t" and not named_table:  # prose has commas too
            numbers = rf'"?[0-9][0-9,"{separator}]*\s*$' if len(top) > 1 else "$a"
        word = rf"([^\t {separator}]+|[^\t \p{{L}}]+)"  # a comma is a token, or is in a number
        gram = rf" *{word}( +{word}){{0,{MAX_ORDER - 1}}} *"
        if _mostly(top, f"^{gram}{separator}{numbers}"):
            yearly = (Layout(separator, per_year) for per_year in (3, 4))
            fitting = (each for each in yearly if _mostly(top, each.numbers(separator) + rf"[\s{separator}]*$"))
            return next(fitting, Layout(separator))
    for separator in SEPARATORS:
        if separator != "\t" and not named_table and (len(top) <= 1 or _mostly(top, f"{separator} ")):
            continue
        for count_first in (True, False):
            layout = Layout(separator, count_first=count_first, words_apart=True)
            if _mostly(top, layout.row) and not _numbered(top, layout):
                return layout
    return _spaced(lines, least=2)


def _spaced(lines: pl.Series, least: int) -> Layout | None:
    """The layout of at least this many rows that have only a space between the words and the count."""
    for count_first in (False, True):
        layout = Layout(" ", count_first=count_first, words_apart=True)
        rows = layout.rows(lines)
        punctuated = rows["gram"].str.contains(r"\p{L}[,:;]( |$)").sum() * 2 > len(rows)
        whole_lines = lines.head(-1) if len(lines) > TOP_ROWS else lines
        fits = len(rows) >= least and _mostly(whole_lines, layout.row, SPACED_SHARE)
        if fits and not punctuated and not _numbered(lines, layout):
            return layout
    return None


def _numbered(lines: pl.Series, layout: Layout) -> bool:
    """Whether the numbers only number the lines."""
    numbers = layout.rows(lines)["count"].drop_nulls()
    return len(numbers) > 2 and (numbers.diff().drop_nulls() == 1).all()


def _number_cells(lines: pl.Series, layout: Layout) -> list[list[str]]:
    """The cells of each line that stand where the layout has numbers, if they are not empty."""
    rows = (list(filter(None, cells)) for cells in split_cells(lines, layout.separator).to_list())
    if layout.words_apart:
        return [[cells[0 if layout.count_first else -1]] if len(cells) > 1 else [] for cells in rows]
    return [cells[1:] for cells in rows]


def _number_names(lines: pl.Series, layout: Layout) -> list[str]:
    """What a header calls the numbers, in lower case. Numbers by year are counts whatever it says."""
    if layout.per_year or layout.separator == " ":
        return []
    heading = lines.head(heading_rows(lines, layout)).tail(1)
    heading = heading.filter(heading.str.contains(layout.separator))
    return [name.lower() for cells in _number_cells(heading, layout) for name in cells if names_numbers(name)]


def _holds_sentences(lines: pl.Series, layout: Layout) -> bool:
    grams = layout.rows(lines)["gram"]
    return not layout.per_year and grams.str.contains(_SENTENCE_END).sum() > SENTENCE_SHARE * len(grams)


def _may_be_labels(lines: pl.Series, layout: Layout) -> bool:
    """Whether the numbers might as well be ratings, labels, amounts or years."""
    rows = layout.rows(lines)
    if layout.per_year or rows.is_empty() or rows["gram"].str.contains(_MARKED_TOKEN).any():
        return False
    if _number_names(lines, layout):
        return False
    counts = rows["count"]
    small = (counts <= HIGHEST_RATING).all()
    uneven = rows["gram"].str.count_matches(r"\S+").n_unique() > 1
    if layout.separator == " ":
        return small or uneven or counts.is_between(1500, 2100).all()
    return small and (uneven or (counts == 0).any())
