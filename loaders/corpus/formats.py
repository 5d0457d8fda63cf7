"""Each corpus format as a stream of pieces that become tokens."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain

import numpy as np
import polars as pl

from loaders.corpus.english import Kind
from loaders.corpus.sources import Source
from loaders.corpus.tokens import MARGIN, Tokens, fold, spanned, tokenize
from loaders.corpus.vocabulary import Vocabulary
from loaders.files import Block, read_blocks

Piece = Callable[[Vocabulary], Tokens]

_OPEN = Kind.NOUN | Kind.MOSTLY_NOUN | Kind.ADJECTIVE | Kind.VERB
_TAGS = {"NOUN": Kind.NOUN | Kind.MOSTLY_NOUN, "ADJ": Kind.ADJECTIVE, "VERB": Kind.VERB | Kind.ADJECTIVE}
_TAG = "_(NOUN|VERB|ADJ|ADV|PRON|DET|ADP|NUM|CONJ|PRT|X|\\.)"


def pieces(source: Source) -> Iterator[Piece]:
    """Reading is sequential and cheap; calling a piece does the work, on any thread."""
    blocks = read_blocks(source.url, source.encoding, ("\n", " "))
    first = next(blocks)
    table = re.match(r"[^\t\n]+\t\d+\n", first.text)
    for block in chain([first], blocks):
        if block.text:
            yield partial(_ngrams, block) if table else partial(tokenize, block.text)


def _ngrams(block: Block, vocabulary: Vocabulary) -> Tokens:
    rows = pl.read_csv(
        fold(block.text),
        has_header=False,
        separator="\t",
        quote_char=None,
        schema={"gram": pl.String, "count": pl.Int64},
    )
    gram = pl.col("gram")
    rows = rows.with_columns(
        order=gram.str.count_matches(" ", literal=True) + 1, tags=gram.str.count_matches("_", literal=True)
    ).filter(
        (pl.col("tags") == 0) | (pl.col("tags") == pl.col("order")),
        ~gram.str.contains(" _", literal=True),
        ~gram.str.starts_with("_"),
    )
    margin = "<edge> " * MARGIN
    text = margin + (rows["gram"] + " <edge> ").str.join().item() + margin
    raw = text.encode()
    data = np.frombuffer(raw, np.uint8)
    end = np.flatnonzero(data == ord(" "))
    start = np.r_[0, end[:-1] + 1]
    marks = np.flatnonzero(data == ord("_"))
    tagged = start.searchsorted(marks) - 1
    end[tagged] = marks
    barred = np.zeros(len(start), np.uint32)
    barred[tagged] = np.select(
        [(data[marks + 1] == ord(tag[0])) & (data[marks + 3] == ord(tag[2])) for tag in _TAGS],
        [int(_OPEN & ~kind) for kind in _TAGS.values()],
        int(_OPEN),
    )
    size = rows["order"].to_numpy() + 1
    view = rows.select(pl.col("order") * 2 + (pl.col("tags") > 0)).to_series().to_numpy().astype(np.uint8)
    count, view = (np.pad(np.repeat(column, size), MARGIN) for column in (rows["count"].to_numpy(), view))
    return replace(
        spanned(text, raw, start, end, vocabulary), count=count, view=view, barred=barred
    ).compounded()
