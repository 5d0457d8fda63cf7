"""Seed facts, from ConceptNet 5, a plain table or WordNet. A negative weight denies a fact."""

import re
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

import polars as pl

from cypher.errors import InputError
from loaders.corpus.english import Kind
from loaders.corpus.folding import fold
from loaders.corpus.vocabulary import vocabulary
from loaders.facts.arguments import concept_texts
from loaders.facts.layout import phrase
from loaders.support.files import Block, read_blocks
from loaders.support.relation_names import letters
from loaders.support.tables import read_table
from loaders.wordnet.database import WordNet

COLUMNS = {"relation": pl.String, "head": pl.String, "tail": pl.String, "weight": pl.Float64}
FACT = ["relation", "head", "tail"]
# ConceptNet's relations between words, and to other databases. They say nothing about things.
_LEXICAL = r"^(Synonym|Antonym|FormOf|DerivedFrom|Etymologically.*|ExternalURL|HasContext|dbpedia/.*)$"
_WORDNET = {"HYPERNYM": "IsA", "PART_OF": "PartOf", "MADE_OF": "MadeOf"}


def read_seeds(path: str | Path, encoding: str = "utf-8", known: Iterable[str] = ()) -> pl.DataFrame:
    """The `relation`, `head`, `tail` and `weight` of each row, whichever of the two layouts the file has.

    `USED_FOR` and `used for` are one relation. It is spelled as in `known`, or else as in its first row.
    """
    with closing(read_blocks(str(path), encoding)) as blocks:
        conceptnet = re.search(r"^/a/\[", next(blocks).text[:10_000], re.MULTILINE)
    if conceptnet:
        seeds = pl.concat(map(_assertions, read_blocks(str(path), encoding)))
    else:
        seeds = read_table(path, COLUMNS, required=3, encoding=encoding)
        if len(odd := seeds.filter(pl.col("relation").str.contains(r"^\P{L}*$|\p{Cc}|.{100}"))):
            raise InputError(
                f"{path}, line {odd['line'][0]}: a relation's name needs a letter, "
                "no control characters and fewer than 100 characters."
            )
    names = seeds["relation"].str.strip_prefix("/r/")
    usual = {letters(name): name for relation in known for name in (relation, f"Not{relation}")}
    spelled = {name: usual.setdefault(letters(name), name) for name in names.unique(maintain_order=True)}
    seeds = seeds.with_columns(names.replace(spelled))
    relation, weight = pl.col("relation"), pl.col("weight").fill_null(1)
    denied = relation.str.contains(r"^Not\p{Lu}")
    seeds = seeds.select(
        pl.when(denied).then(relation.str.slice(3)).otherwise(relation),
        pl.col("head", "tail").str.to_lowercase().str.replace_all(r"[\s_]+", " "),
        weight=pl.when(denied).then(-weight.abs()).otherwise(weight),
    )
    if not (seeds["weight"] > 0).any():
        raise InputError(f"{path}: no English seed with a positive weight. A row is `relation head tail`.")
    return seeds


def _assertions(block: Block) -> pl.DataFrame:
    """The English rows in a block of ConceptNet's assertions.csv."""
    text = pl.col("text")
    rows = block.lines().filter(text.str.strip_chars() != "", (pl.col("line") > 1) | text.str.starts_with("/a/"))
    whole = (text.str.count_matches("\t", literal=True) == 4) & text.str.strip_chars_end().str.ends_with("}")
    if len(broken := rows.filter(~whole)):
        raise InputError(
            f"{block.url}, line {broken['line'][0]}: a row of ConceptNet has five cells, "
            "separated by tabs, and the last is JSON."
        )
    layout = r"\t/r/(?<relation>[^\t]+)\t/c/en/(?<head>[^/\t]+)[^\t]*\t/c/en/(?<tail>[^/\t]+)"
    rows = (
        rows.filter(text.str.count_matches("\t/c/en/", literal=True) == 2)
        .select(
            "line",
            text.str.extract_groups(layout).struct.unnest(),
            weight=text.str.extract(r'"weight":\s*([-+.\deE]+)\s*[,}]').cast(pl.Float64, strict=False),
        )
        .filter(~pl.col("relation").str.contains(_LEXICAL).fill_null(False))
    )
    if len(broken := rows.filter(pl.any_horizontal(pl.all().is_null()))):
        raise InputError(f"{block.url}, line {broken['line'][0]}: no relation, or no weight that is a number.")
    return rows


def wordnet_seeds(net: WordNet) -> pl.DataFrame:
    """IsA, PartOf and MadeOf between common nouns, each in its first sense."""
    words = net.senses.filter(pos="n", number=1, proper=False)
    return (
        net.pointers.filter(pl.col("type").is_in(list(_WORDNET)))
        .join(words.select(source="synset", head="word"), "source")
        .join(words.select(target="synset", tail="word"), "target")
        .select(pl.col("type").replace(_WORDNET).alias("relation"), "head", "tail", weight=1.0)
    )


def lemmatized(seeds: pl.DataFrame) -> pl.DataFrame:
    """One row a fact, in lemmas, so that a seed matches its plurals and other inflections.

    `x` and `y` are the concepts of the head and the tail, or null where no scan can find them.
    """
    concepts = _concepts(pl.concat([seeds["head"], seeds["tail"]]).unique())
    for end, concept in (("head", "x"), ("tail", "y")):
        seeds = seeds.join(concepts.rename({"text": end, "concept": concept}), end)
        seeds = seeds.with_columns(pl.coalesce("lemmas", end).alias(end)).drop("lemmas")
    weight = pl.col("weight")
    return (
        seeds.filter(pl.col("head") != pl.col("tail"), weight != 0)
        .group_by(FACT)
        .agg(pl.col("x", "y").max(), weight.max().clip(0) + weight.min().clip(None, 0))
        .sort(FACT)
    )


def _concepts(texts: pl.Series) -> pl.DataFrame:
    """The `concept` and `lemmas` of each `text` that is one or two known words, apart from articles."""
    table = vocabulary().table.with_row_index("id").filter(pl.col("whole") != 0)
    noun, verb, adjective, own = map(pl.col, ("noun", "verb", "adjective", "id"))
    gerund = pl.col("form").str.ends_with("ing") & (verb != 0)
    acts = gerund & (pl.col("kind") & int(Kind.MOSTLY_NOUN | Kind.ADJECTIVE) == 0)
    lemma = pl.coalesce(
        pl.when(acts).then(verb),
        pl.when(adjective == own).then(own),
        *(pl.when(part != 0).then(part) for part in (noun, verb, adjective)),
    )
    lemmas = table.select("form", last=lemma, first=pl.when(gerund).then(verb).otherwise(lemma))

    def lemma_of(form: pl.Expr, place: str) -> pl.Expr:
        return form.replace_strict(lemmas["form"], lemmas[place], default=None, return_dtype=pl.UInt64)

    plain = pl.Series("plain", [fold(text).decode() for text in texts], pl.String)
    words = pl.col("plain").str.replace_all(r"\b(a|an|the) ", "")
    parts = words.str.splitn(" ", 2).struct
    two_words = phrase(lemma_of(parts[0], "first"), lemma_of(parts[1], "last"))
    found = pl.DataFrame({"text": texts, "plain": plain}).select(
        "text", concept=pl.coalesce(lemma_of(words, "last"), two_words)
    )
    return found.with_columns(lemmas=concept_texts(found["concept"]))
