"""Corpora with dependency trees: CoNLL-U, and Google's Syntactic N-grams."""

from dataclasses import replace
from enum import IntEnum, auto
from zlib import crc32

import numpy as np
import polars as pl

from loaders.corpus.folding import Folded
from loaders.corpus.ngrams import COUNT, YEAR, check_total, in_years
from loaders.corpus.tokens import BARRED, MARGIN, Tokens, spanned
from loaders.corpus.vocabulary import Vocabulary
from loaders.support.files import Block, file_name


class Arc(IntEnum):
    """What a token is to its head, in Universal or in Stanford Dependencies."""

    OTHER = 0
    AMOD = auto()
    SUBJECT = auto()
    COPULA = auto()
    COMPLEMENT = auto()
    OBJECT = auto()
    CONJUNCT = auto()
    COMPOUND = auto()
    RESTRICTION = auto()
    DETERMINER = auto()
    MARKER = auto()


_ARCS = {
    label: int(arc)
    for arc, labels in {
        Arc.AMOD: "amod",
        Arc.SUBJECT: "nsubj",
        Arc.COPULA: "cop",
        Arc.COMPLEMENT: "acomp xcomp",
        Arc.OBJECT: "obj dobj",
        Arc.CONJUNCT: "conj",
        Arc.COMPOUND: "compound nn",
        Arc.RESTRICTION: "nmod prep poss acl rcmod partmod nummod num",
        Arc.DETERMINER: "det",
        Arc.MARKER: "mark",
    }.items()
    for label in labels.split()
}
_PENN = {"NN": "NOUN", "NNS": "NOUN"} | dict.fromkeys(["JJ", "JJR", "JJS"], "ADJ")
_PENN |= dict.fromkeys(["VB", "VBD", "VBG", "VBN", "VBP", "VBZ"], "VERB")
_BARRED = BARRED | {tag: BARRED[universal] for tag, universal in _PENN.items()} | {"_": 0}
_MARKERS = ["det", "poss", "neg", "aux", "auxpass", "ps", "mark", "complm", "prt"]  # only in extended n-grams
_FRAGMENT = 1 << 15  # the views of Syntactic N-grams start here

CONLLU_ROW = r"^[0-9]{1,6}([-.][0-9]+)?(\t[^\t]+){5}\t([0-9]{1,6}|_)(\t[^\t]*){3}\s*$"
# CoreNLP writes a number, a word, a lemma, a Penn tag, a kind of name, a head and a label.
_CORENLP_ROW = r"^(?<word>[0-9]+\t[^\t]+\t[^\t]+)\t(?<tag>[^\t]+)\t[^\t]+\t(?<arc>(?:[0-9]+|_)\t\S+)\s*$"
SYNTACTIC_WORD = r"[^\t ]+/[^\t /]+/[^\t /]+/[0-9]{1,2}"
_SYNTACTIC_ROW = rf"^[^\t]+\t{SYNTACTIC_WORD}( {SYNTACTIC_WORD})*\t{COUNT}(\t{YEAR},{COUNT})+\s*$"


def conllu(block: Block, vocabulary: Vocabulary) -> Tokens:
    """Whole sentences. Comments, empty nodes and the ranges of multiword tokens are passed over."""
    text = pl.col("text")
    lines = block.lines().filter(~text.str.contains(r"^\s*(#|$)"))
    if lines.head(1)["text"].str.contains(_CORENLP_ROW).any():
        lines = lines.with_columns(text.str.replace(_CORENLP_ROW, "${word}\t_\t${tag}\t_\t${arc}\t_\t_"))
    problem = "is not a CoNLL-U row of ten tab-separated cells, nor one of CoreNLP's seven. See --input-format."
    block.refuse(lines.filter(~text.str.contains(CONLLU_ROW)), problem)
    cell = text.str.split("\t").list.get
    words = lines.filter(text.str.contains("^[0-9]+\t")).with_columns(
        id=cell(0).cast(pl.Int64),
        form=cell(1),
        tag=pl.when(cell(3) == "_").then(cell(4)).otherwise(cell(3)),
        head=cell(6).cast(pl.Int64, strict=False),
        label=cell(7),
    )
    words = words.with_columns(sentence=(pl.col("id") == 1).cum_sum())
    in_order = pl.col("id") == pl.int_range(1, pl.len() + 1).over("sentence")
    block.refuse(words.filter(~in_order), "breaks its sentence's numbering.")
    tokens = _tokens(block, words, "\n", vocabulary)
    return tokens if words["head"].is_not_null().any() else replace(tokens, head=None, arc=None)


def syntactic(block: Block, years: tuple[int, int] | None, vocabulary: Vocabulary) -> Tokens:
    """Fragments of trees. One arc is in many of them, so each shape of fragment is a view of its own."""
    text = pl.col("text")
    lines = block.lines().with_columns(text.str.strip_chars()).filter(text != "")
    block.refuse(
        lines.filter(~text.str.contains(_SYNTACTIC_ROW)),
        "is not a row of Syntactic N-grams: head, words, total and years, separated by tabs.",
    )
    cell = text.str.splitn("\t", 4).struct
    lines = lines.with_columns(word=cell[1].str.split(" "), count=cell[2].cast(pl.Int64), years=cell[3])
    if years:
        lines = lines.with_columns(count=in_years(lines["years"], 2, years))
    check_total(lines["count"])
    parts = pl.col("word").str.extract_groups("^(?<form>.+)/(?<tag>.+)/(?<label>.+)/(?<head>.+)$")
    words = lines.filter(pl.col("count") > 0).explode("word").drop_nulls().with_columns(parts).unnest("word")
    content = (pl.col("head") == 0) | ~pl.col("label").is_in(_MARKERS)
    words = words.with_columns(pl.col("head").cast(pl.Int64), sentence="line").with_columns(
        id=pl.int_range(1, pl.len() + 1).over("line"),
        place=content.cum_sum().over("line"),
        role=pl.when(pl.col("head") == 0).then(pl.lit("root")).when(content).then("label"),
    )
    shape = pl.col("role").str.join(" ").over("line")
    view = pl.concat_str(shape, "place", pl.lit("extended" in file_name(block.url)))
    views = words.select(view).to_series()
    numbered = {name: _FRAGMENT | crc32(name.encode()) % _FRAGMENT for name in views.unique()}
    words = words.with_columns(view=views.replace_strict(numbered, return_dtype=pl.UInt16))
    return _tokens(block, words, "<edge>", vocabulary)


def _tokens(block: Block, words: pl.DataFrame, boundary: str, vocabulary: Vocabulary) -> Tokens:
    """Words with a `sentence` and an `id` in it, one after another, with a boundary between sentences."""
    head = pl.col("head")
    block.refuse(words.filter(head > pl.len().over("sentence")), "has a head outside its sentence.")
    at = np.arange(len(words)) + (words["id"] == 1).cum_sum().to_numpy() + MARGIN
    size = int(at.max(initial=MARGIN)) + 1 + MARGIN

    def spread(values: pl.Expr, dtype: type[np.generic]) -> np.ndarray:
        column = np.zeros(size, dtype)
        column[at] = words.select(values).to_series().to_numpy()
        return column

    forms = pl.repeat("\n", size, eager=True).scatter(at, words["form"])
    folded = Folded.of(forms.str.join("\t").item() + "\t")
    end = np.flatnonzero(folded.data == ord("\t"))
    tokens = spanned(folded, np.r_[0, end[:-1] + 1], end, vocabulary)
    tokens.ids[spread(pl.col("id"), np.int64) == 0] = vocabulary.id(boundary)
    label = pl.col("label").str.replace(":.*", "")
    offset = spread(pl.when(head > 0).then(head - pl.col("id")).otherwise(0), np.intp)
    return replace(
        tokens,
        barred=spread(pl.col("tag").replace_strict(_BARRED, default=BARRED["OTHER"]), np.uint32),
        head=np.arange(size) + offset,
        arc=spread(label.replace_strict(_ARCS, default=0), np.uint8) * (offset != 0),
        count=spread(pl.col("count"), np.int64) if "count" in words else None,
        view=spread(pl.col("view"), np.uint16) if "view" in words else None,
    ).compounded()
