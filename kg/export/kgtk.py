"""KGTK's edge file, with the columns of CSKG."""

from typing import BinaryIO

import polars as pl

from kg.common.inert import CONTROLS
from kg.export.identifiers import identified, is_sense
from kg.export.rows import Rows
from kg.export.sentences import Sentences
from kg.export.tables import write_lines

_ESCAPES = {"\\": "\\\\", "'": "\\'", '"': '\\"', "|": "\\|", "\t": "\\t", "\n": "\\n", "\r": "\\r"}
_DIMENSIONS = {
    "quality": "HasProperty SymbolOf",
    "utility": "UsedFor CapableOf ReceivesAction",
    "spatial": "AtLocation LocatedNear",
    "part-whole": "PartOf HasA MadeOf",
    "taxonomic": "IsA InstanceOf",
    "similarity": "DefinedAs SimilarSize",
    "desire": "Desires CausesDesire MotivatedByGoal",
    "temporal": "Causes HasPrerequisite HasSubevent HasFirstSubevent HasLastSubevent",
    "creation": "CreatedBy",
}


def write_kgtk(rows: Rows, file: BinaryIO) -> None:
    """A cell's first character sets its type, so every identifier has a prefix and all text is quoted."""
    of_noun = pl.col("kind") != "fact"
    dimensions = {name: dimension for dimension, names in _DIMENSIONS.items() for name in names.split()}
    dimension = pl.col("relation").replace_strict(dimensions, default="rel-other")
    columns = {
        "id": pl.format("{}:{}", "kind", "id"),
        "node1": pl.col("head_node"),
        "relation": pl.when(of_noun).then(pl.lit("kg:")).otherwise(pl.lit("/r/")) + pl.col("relation_slug"),
        "node2": pl.col("tail_node"),
        "node1;label": _text(pl.col("head")),
        "node2;label": _text(pl.col("tail")),
        "relation;label": _text(pl.col("predicate").str.replace_all(r"(\p{Ll})(\p{Lu})", "$1 $2").str.to_lowercase()),
        "relation;dimension": pl.when(of_noun).then(pl.lit("quality")).otherwise(dimension),
        "source": pl.lit("kg"),
        "sentence": _text(pl.col("sentence")),
        "score": pl.col("score"),
        "origin": pl.col("origin"),
    }
    if rows.selection.said:
        columns |= {"attribute": _text(pl.col("relation")), "count": pl.col("count"), "denied": pl.col("denied")}
    if rows.selection.snippets:
        columns["snippets"] = pl.col("snippets").list.eval(_text(pl.element())).list.join("|")
    file.write("\t".join(columns).encode() + b"\n")
    sentences = Sentences.of(rows)
    satellites = rows.synsets.filter("satellite")["synset"]
    for _, batch in identified(rows):
        batch = sentences.added(batch).with_columns(_node(end, satellites) for end in ("head", "tail"))
        write_lines(batch.select(**columns), file)


def _node(end: str, satellites: pl.Series) -> pl.Expr:
    """`wn:lemon.n.01` for a synset, `wn:yellow.s.01` for a satellite, `/c/en/lemon` for a concept."""
    sense = pl.col(f"{end}_sense").str.extract_groups(r"^(?<word>[\w.'/-]+)#(?<pos>[na])#(?<number>\d+)$").struct
    pos = pl.when(pl.col(f"{end}_synset").is_in(satellites.implode())).then(pl.lit("s")).otherwise(sense["pos"])
    synset = pl.concat_str("wn:" + sense["word"], pos, sense["number"].str.zfill(2), separator=".")
    node = pl.coalesce(synset, "kg:node/" + pl.col(f"{end}_slug"))
    return pl.when(is_sense(end)).then(node).otherwise("/c/en/" + pl.col(f"{end}_slug")).alias(f"{end}_node")


def _text(text: pl.Expr) -> pl.Expr:
    """A string with its language. A spreadsheet would unquote a plain string, and then compute it."""
    return "'" + text.str.replace_many(_ESCAPES).str.replace_all(CONTROLS, " ") + "'@en"
