"""Tables of n-grams: `ngram count` as in Web 1T, `count ngram` as in COCA, and Google Books' counts by year."""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl
from numpy.typing import NDArray

from cypher.errors import InputError
from loaders.corpus.folding import Folded
from loaders.corpus.lookup import Lookup, Positions, word_keys
from loaders.corpus.tokens import BARRED, MARGIN, Tokens, spanned
from loaders.corpus.vocabulary import Vocabulary
from loaders.support.files import Block
from loaders.support.tables import unquoted

MAX_ORDER = 12
COUNT = "[0-9]{1,15}"
MAX_TOTAL = 10**18  # of all the counts in a corpus, so that no sum outgrows 64 bits
YEAR = "[12][0-9]{3}"

_NUMBER = r"[0-9]+(?:\.[0-9]+(?:[eE][-+]?[0-9]+)?)?"  # a count, or what a spreadsheet makes of one
_AS_OTHERS = "as other rows are. If the file holds no n-grams, pass --input-format text."
_COUNTED = {"gram": pl.String, "count": pl.Int64}
_TAGS = ["", "noun", "verb", "adj", "adv", "pron", "det", "adp", "num", "conj", "prt", "x", "."]
_BARRED = np.array([0, *(BARRED.get(tag.upper(), BARRED["OTHER"]) for tag in _TAGS[1:])], np.uint32)
_TAG = Lookup(np.array([int.from_bytes(tag.encode(), "little") for tag in _TAGS], np.uint64))


@dataclass(frozen=True)
class Layout:
    """How a row gives an n-gram and its numbers.

    `per_year` is 0 for one count. Otherwise any number of years follow, each as this many numbers: the year, the
    count, and then pages or books. With `words_apart` the separator may stand between the words too.
    """

    separator: str = "\t"
    per_year: int = 0
    count_first: bool = False
    words_apart: bool = False

    def __str__(self) -> str:
        return "Google Books n-grams" if self.per_year else "n-grams"

    def numbers(self, separator: str, tidy: bool = False) -> str:
        """A regular expression for the numbers after an n-gram. Unless `tidy`, cells may be quoted and padded."""

        def cell(content: str) -> str:
            return separator + (f"(?:{content})" if tidy else f' *(?:{content}|"{content}") *')

        if not self.per_year:
            return cell(COUNT)
        counts = self.per_year - 1
        return f"(?:{cell(YEAR)}{cell(COUNT) * counts}|{cell(YEAR + f',{COUNT}' * counts)})+"

    @property
    def row(self) -> str:
        """A regular expression for a row with one count. Its groups are `gram` and `count`."""
        separator, count = self.separator, f'"?(?<count>{_NUMBER})"?'
        gram = rf"(?<gram>[^\s{separator}]+(?:[ {separator}]+[^\s{separator}]+){{0,{MAX_ORDER - 1}}}?)"
        first, second = (count, gram) if self.count_first else (gram, count)
        return rf"^\s*{first} *{separator} *{second}[\s{separator}]*$"

    def rows(self, lines: pl.Series) -> pl.DataFrame:
        """The `gram` and `count` of those lines that are rows with one number. It is null if it is no count."""
        cells = lines.str.extract_groups(self.row).struct.unnest().drop_nulls()
        count = pl.col("count").str.extract(f"^({COUNT})$").cast(pl.Int64)
        return cells.select(pl.col("gram").str.replace_all(self.separator, " "), count)


def ngrams(block: Block, layout: Layout, years: tuple[int, int] | None, vocabulary: Vocabulary) -> Tokens:
    """The tokens of a block of rows, each with its row's count in these years."""
    if layout.words_apart:
        rows = _rows_of_words(block, layout)
    elif layout.per_year:
        cells = _tidied(block, layout).lines()["text"].str.splitn("\t", 2).struct.rename_fields(["gram", "years"])
        rows = cells.struct.unnest()
        rows = rows.with_columns(count=in_years(rows["years"], layout.per_year, years))
        rows = rows.group_by("gram", maintain_order=True).agg(pl.col("count").sum())
    else:
        table = b"gram\tcount\n" + _tidied(block, layout).text.encode()
        rows = pl.read_csv(table, separator="\t", quote_char=None, schema=_COUNTED)
    check_total(rows["count"])
    return _tokens(rows, vocabulary)


def check_total(counts: pl.Series) -> None:
    """Refuse counts whose sum might wrap round."""
    if counts.cast(pl.Float64).sum() > MAX_TOTAL:
        raise InputError(f"The corpus's counts may add up to at most {MAX_TOTAL:,}. Are these numbers counts?")


def in_years(numbers: pl.Series, width: int, years: tuple[int, int] | None) -> NDArray[np.int64]:
    """Each row's total in these years. A row is groups of `width` numbers: a year, a count, and so on."""
    lists = numbers.str.replace_all("\t", ",", literal=True).str.split(",")
    year, count, *_ = lists.explode().drop_nulls().cast(pl.Int64).to_numpy().reshape(-1, width).T
    first, last = years or (0, 9999)
    counts = count * ((year >= first) & (year <= last))
    check_total(pl.Series(counts))
    sizes = lists.list.len().to_numpy().astype(np.intp) // width
    totals: NDArray[np.int64] = np.add.reduceat(counts, sizes.cumsum() - sizes)
    return totals


def _rows_of_words(block: Block, layout: Layout) -> pl.DataFrame:
    """The `gram` and `count` of rows that may have a cell for each word."""
    text = pl.col("text")
    lines = block.lines().filter(text.str.contains(rf"[^\s{layout.separator}]"))
    problem = f"is not an n-gram with one whole count, {_AS_OTHERS}"
    block.refuse(lines.filter(~text.str.contains(layout.row)), problem)
    rows = layout.rows(lines["text"])
    block.refuse(lines.filter(rows["count"].is_null()), problem)
    gram = pl.col("gram").str.replace_all(r'"([^" ][^"]*)"', "${1}").str.replace_all("  +", " ")
    return rows.with_columns(gram)


def _tidied(block: Block, layout: Layout) -> Block:
    """The rows as Google writes them: single spaces, tabs, no quoting and no padding."""
    # `"` is a token, so a cell is quoted only if its first quote is attached to something other than a tag.
    word, numbers = r"[^\t\n ]", layout.numbers("\t", tidy=True)
    clean = rf'(?:[^"\t\n ]{word}*|"|"_{word}*)(?: {word}+)*{numbers}'
    if pl.Series([block.text + "\n"]).str.contains(rf"^(?:{clean}\n|\n)*$").item():
        return block
    text, lines = pl.col("text"), block.lines()
    tidy = lines["text"].str.contains(f"^{clean}$")
    separator, gram = layout.separator, pl.col("gram")
    row = rf"^\s*(?<gram>[^\t]+?) *(?<numbers>{layout.numbers(separator)})[\s{separator}]*$"
    messy = lines.filter(~tidy, text.str.contains(f'[^\\s{separator}"]'))
    messy = messy.with_columns(text.str.extract_groups(row).alias("cells")).unnest("cells")
    wrong = gram.is_null() | gram.str.contains(f"[A-Za-z]{separator}[0-9]+$")
    expected = "a year, a count and a number of books" if layout.per_year else "one whole count"
    block.refuse(messy.filter(wrong), f"is not an n-gram followed by {expected}, {_AS_OTHERS}")
    gram = pl.when(gram.str.contains('^"[^ ].*"$')).then(unquoted(gram)).otherwise(gram)
    digits = pl.col("numbers").str.extract_all("[0-9]+").list.join("\t")
    mended = messy.select("line", text=gram.str.extract_all("[^ ]+").list.join(" ") + "\t" + digits)
    rows = pl.concat([lines.filter(tidy), mended]).sort("line")
    return replace(block, text=rows["text"].str.join("\n").item())


def _tokens(rows: pl.DataFrame, vocabulary: Vocabulary) -> Tokens:
    """The rows that are tagged throughout or not at all. The others, and placeholders, only repeat those."""
    rows = rows.filter(pl.col("count") > 0)
    margin = "\t " * MARGIN
    folded = Folded.of(margin + rows["gram"].str.join(" \t ").item() + " " + margin)
    end = np.flatnonzero(folded.data == ord(" "))
    start = np.r_[0, end[:-1] + 1]
    edges = np.flatnonzero(folded.data.take(start) == ord("\t"))
    size = np.diff(edges, prepend=-1)  # of each row, with the edge that ends it
    tag, bounds, placeholder = _untag(folded, start, end)
    tagged, bounded, placeholders = (
        np.diff(marked.cumsum(dtype=np.int32).take(edges), prepend=0) for marked in (tag > 0, bounds, placeholder)
    )
    kept = (placeholders == 0) & ((tagged == 0) | (tagged + bounded == size - 1))
    at = np.flatnonzero(kept.repeat(size))
    count = np.pad(rows["count"].to_numpy(), (MARGIN, len(size) - MARGIN - len(rows)))[kept]
    size, tagged = size[kept], tagged[kept]
    edges = size.cumsum() - 1
    place = np.minimum(np.arange(len(at)) - (edges - size + 1).repeat(size), 255).astype(np.uint16)
    view = (np.minimum(size, MAX_ORDER + 1) * 2 + (tagged > 0)).astype(np.uint16) << 8
    tokens = spanned(folded, start.take(at), end.take(at), vocabulary)
    tokens.ids[edges] = vocabulary.id("<edge>")
    barred = _BARRED.take(tag.take(at))
    return replace(tokens, count=count.repeat(size), view=view.repeat(size) | place, barred=barred).compounded()


def _untag(
    folded: Folded, start: Positions, end: Positions
) -> tuple[NDArray[np.uint8], NDArray[np.bool_], NDArray[np.bool_]]:
    """Move `end` before the tag in `red_ADJ`. Each token's tag, and which are as `_START_` or as `_NOUN_`."""
    marks = np.flatnonzero(folded.data == ord("_"))
    both = folded.data.take(np.flatnonzero((folded.data == ord(" ")) | (folded.data == ord("_"))))
    token = np.flatnonzero(both == ord("_")) - np.arange(len(marks))  # the spaces before each mark
    closed = (marks == start.take(token)) & (folded.data.take(end.take(token) - 1) == ord("_"))
    closed &= end.take(token) - marks > 2
    tag_number = _TAG(word_keys(folded.lower, marks + 1, end.take(token) - closed))
    tag, bounds, placeholder = np.zeros(len(end), np.uint8), *np.zeros((2, len(end)), np.bool_)
    bounds[token[closed & (tag_number == 0)]] = True
    placeholder[token[closed & (tag_number != 0)]] = True
    suffix = np.flatnonzero(~closed & (tag_number != 0))
    token = token.take(suffix)
    tag[token], end[token] = tag_number.take(suffix), marks.take(suffix)
    return tag, bounds, placeholder
