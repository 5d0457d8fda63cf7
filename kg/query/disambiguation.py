"""The relation and both senses of any adjective-noun phrase, whether or not the corpus has it."""

from collections.abc import Iterable
from dataclasses import dataclass

import polars as pl

from cypher.graph import Graph
from kg.common.names import plain
from kg.properties import senses
from kg.properties.senses.stored import stored_usage
from kg.properties.stored import built, stored_ranges
from loaders.corpus.vocabulary import vocabulary
from loaders.support.matrices import cells, positions
from loaders.wordnet.inventory import inventory

LEAST_SCORE = 0.5


@dataclass(frozen=True)
class Disambiguation:
    """`score` is the probability of the relation. Where no relation fits, all but `phrase` is None."""

    phrase: str
    relation: str | None
    adjective_synset: str | None
    noun_synset: str | None
    score: float | None
    adjective: str | None  # the senses' names
    noun: str | None


def disambiguate(graph: Graph, phrases: Iterable[str]) -> list[Disambiguation]:
    """For each phrase such as `hot chili`: its likeliest relation, and the likeliest senses within that."""
    texts = pl.DataFrame({"phrase": list(phrases)}, {"phrase": pl.String}).with_row_index("pair")
    best = chosen(graph.consistent(lambda: readings(graph, *split(texts["phrase"]))))
    rows = texts.join(best, "pair", "left", maintain_order="left").drop(
        "pair", "share", "noun_prior", "adjective_prior"
    )
    return [Disambiguation(**row) for row in rows.iter_rows(named=True)]


def chosen(found: pl.DataFrame) -> pl.DataFrame:
    """For each `pair`, the best reading in its likeliest `relation`, if that is likelier than not."""
    return (
        found.drop_nulls("relation")
        .with_columns(score=pl.col("share").sum().over("pair", "relation").round(3))
        .filter(pl.col("score") >= LEAST_SCORE)
        .sort("score", "share", descending=True, maintain_order=True)
        .unique("pair", keep="first")
    )


def readings(graph: Graph, nouns: pl.Series, adjectives: pl.Series) -> pl.DataFrame:
    """The `share` of each likely reading of each `pair` of lemmas, and the `relation` of its adjective sense."""
    phrases = pl.DataFrame({"noun": nouns, "adjective": adjectives}, dict.fromkeys(("noun", "adjective"), pl.String))
    rows = senses.disambiguate(phrases, stored_usage(graph, phrases), built(graph)["settings"]["encoder"])
    found = rows.select(pair="candidate", share=pl.col("share").cast(pl.Float64))
    for name in ("noun", "adjective"):
        side = inventory(name[0])
        words = positions(phrases[name].gather(rows["candidate"]), side.words)
        found = found.hstack(side.synsets.select(**{name: "name", f"{name}_synset": "id"})[rows[name]])
        found = found.with_columns(pl.Series(f"{name}_prior", cells(side.prior, words, rows[name])))
    ranges = (
        stored_ranges(graph)
        .filter("accepted")
        .unique("synset", keep="first")
        .select("relation", adjective_synset="synset")
    )
    return found.join(ranges, "adjective_synset", "left", maintain_order="left")


def split(phrases: pl.Series) -> tuple[pl.Series, pl.Series]:
    """The lemmas of each phrase's noun and adjective. A noun that WordNet lacks is read by its last word."""
    texts = pl.Series([plain(phrase.lower()) for phrase in phrases], dtype=pl.String)
    texts = texts.str.replace(r"^(an?|the) (\S+ )", "$2").str.strip_chars("\"'.,;:!? \u2018\u201c\u201d")
    adjective, noun = texts.str.splitn(" ", 2).struct.unnest()
    nouns = _lemmas(noun, "noun").fill_null(_lemmas(noun.str.extract(r"(\S+)$"), "noun"))
    return nouns, _lemmas(adjective, "adjective")


def _lemmas(forms: pl.Series, part: str) -> pl.Series:
    """Each form itself if it is such a word, else the word that it inflects, else null."""
    words, table = inventory(part[0]).words.implode(), vocabulary().table
    lemma = vocabulary().forms(table[part].gather(positions(forms, table["form"]).clip(0)))
    return pl.select(pl.coalesce(pl.when(text.is_in(words)).then(text) for text in (forms, lemma))).to_series()
