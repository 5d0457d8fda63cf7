"""Tables of n-grams: Web 1T's `ngram count`, and Google Books' `ngram year matches volumes`."""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl
from numpy.typing import NDArray

from loaders.corpus.folding import Folded
from loaders.corpus.lookup import Lookup, Positions, word_keys
from loaders.corpus.tokens import BARRED, MARGIN, Tokens, spanned
from loaders.corpus.vocabulary import Vocabulary
from loaders.support.files import Block

MAX_ORDER = 12
COUNT = "[0-9]{1,15}"
YEAR = "[12][0-9]{3}"

_COUNTED = {"gram": pl.String, "count": pl.Int64}
_TAGS = ["", "noun", "verb", "adj", "adv", "pron", "det", "adp", "num", "conj", "prt", "x", "."]
_BARRED = np.array([0, *(BARRED.get(tag.upper(), BARRED["OTHER"]) for tag in _TAGS[1:])], np.uint32)
_TAG = Lookup(np.array([int.from_bytes(tag.encode(), "little") for tag in _TAGS], np.uint64))


@dataclass(frozen=True)
class Layout:
    """The numbers after an n-gram are a count or, if `yearly`, any number of years, each with two counts."""

    yearly: bool
    separator: str = "\t"

    def __str__(self) -> str:
        return "Google Books n-grams" if self.yearly else "n-grams"

    def numbers(self, separator: str, tidy: bool = False) -> str:
        """A regular expression for them. Unless `tidy`, cells may be quoted and padded."""

        def cell(content: str) -> str:
            return separator + (f"(?:{content})" if tidy else f' *(?:{content}|"{content}") *')

        if not self.yearly:
            return cell(COUNT)
        return f"(?:{cell(YEAR)}{cell(COUNT)}{cell(COUNT)}|{cell(f'{YEAR},{COUNT},{COUNT}')})+"


def ngrams(block: Block, layout: Layout, years: tuple[int, int] | None, vocabulary: Vocabulary) -> Tokens:
    block = _tidied(block, layout)
    if not layout.yearly:
        table = b"gram\tcount\n" + block.text.encode()
        return _tokens(pl.read_csv(table, separator="\t", quote_char=None, schema=_COUNTED), vocabulary)
    cells = block.lines()["text"].str.splitn("\t", 2).struct.rename_fields(["gram", "years"]).struct.unnest()
    cells = cells.with_columns(count=in_years(cells["years"], 3, years))
    return _tokens(cells.group_by("gram", maintain_order=True).agg(pl.col("count").sum()), vocabulary)


def in_years(numbers: pl.Series, width: int, years: tuple[int, int] | None) -> NDArray[np.int64]:
    """Each row's total in these years. A row is groups of `width` numbers: a year, a count, and so on."""
    lists = numbers.str.replace_all("\t", ",", literal=True).str.split(",")
    groups = lists.explode().drop_nulls().cast(pl.Int64).to_numpy().reshape(-1, width)
    first, last = years or (0, 9999)
    counts = groups[:, 1] * ((groups[:, 0] >= first) & (groups[:, 0] <= last))
    sizes = lists.list.len().to_numpy().astype(np.intp) // width
    return np.add.reduceat(counts, sizes.cumsum() - sizes)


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
    expected = "a year, a count and a number of books" if layout.yearly else "one whole count"
    block.refuse(messy.filter(wrong), f"is not an n-gram followed by {expected}, as other rows are.")
    unquoted = gram.str.slice(1).str.strip_suffix('"').str.replace_all('""', '"', literal=True)
    gram = pl.when(gram.str.contains('^"[^ ].*"$')).then(unquoted).otherwise(gram)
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
        np.diff(found.cumsum(dtype=np.int32).take(edges), prepend=0) for found in (tag > 0, bounds, placeholder)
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
    found = _TAG(word_keys(folded.lower, marks + 1, end.take(token) - closed))
    tag, bounds, placeholder = np.zeros(len(end), np.uint8), *np.zeros((2, len(end)), np.bool_)
    bounds[token[closed & (found == 0)]] = True
    placeholder[token[closed & (found != 0)]] = True
    suffix = np.flatnonzero(~closed & (found != 0))
    token = token.take(suffix)
    tag[token], end[token] = found.take(suffix), marks.take(suffix)
    return tag, bounds, placeholder
