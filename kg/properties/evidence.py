"""The corpus's evidence, handed from pairs of words to the pairs of senses that it is about."""

import polars as pl

from kg.properties.critic import PAIR
from kg.properties.parameters import ATTESTED, DAMPING
from kg.properties.scores import KEY
from kg.properties.senses import Usage, disambiguate
from kg.properties.subgraphs import Subgraphs, mentions
from loaders.candidates.templates import GENERIC_PATTERNS
from loaders.meaning.descriptions import OF_THE_THING, descriptions
from loaders.meaning.words import usual_words
from loaders.support.matrices import positions
from loaders.wordnet.inventory import inventory


def choose_senses(graphs: Subgraphs, encoder: bool) -> pl.DataFrame:
    """Return the readings of the corpus's candidates, as `disambiguate` gives them."""
    return disambiguate(graphs.candidates, Usage.of(graphs.candidates), encoder)


def attestations(candidates: pl.DataFrame, readings: pl.DataFrame) -> pl.DataFrame:
    """Return a row for each `noun` and `adjective` sense that a stated candidate has a share in.

    `mentions` are damped, and `generic` are those that speak of the whole kind. `count`, `patterns` and `files` are
    as in docs/graph-model.md. `noun_word` and `adjective_word` carry most of the evidence.
    """
    words = candidates.select(
        "count",
        "files",
        mentions=pl.col("stated") ** DAMPING,
        generic=mentions(candidates, pl.col("patterns").is_in(GENERIC_PATTERNS)),
        patterns=pl.col("patterns").list.len(),
        noun_word="noun",
        adjective_word="adjective",
    )
    rows = readings.hstack(words[readings["candidate"]]).filter(pl.col("mentions") > 0)
    rows = rows.with_columns(pl.col("mentions", "generic", "count").cast(pl.Float64) * pl.col("share"))
    return (
        rows.sort(*PAIR, -pl.col("mentions"), "candidate")
        .group_by(pl.col(PAIR).cast(pl.Int64), maintain_order=True)
        .agg(
            pl.col("noun_word", "adjective_word").first(),
            pl.col("patterns", "files").max(),
            pl.col("mentions", "generic").sum().round(4),
            pl.col("count").sum().round(3).ceil().cast(pl.Int64),
        )
    )


def with_evidence(pairs: pl.DataFrame, said: pl.DataFrame) -> pl.DataFrame:
    """Add to pairs of senses their `attestations`, whether they are `in_gloss`, and whether they are `inferred`.

    An inferred pair has no counts and no words.
    """
    rows = pairs.join(said.filter(pl.col("mentions") >= ATTESTED), PAIR, "left", maintain_order="left")
    rows = rows.join(_in_glosses(), PAIR, "left", maintain_order="left")
    return rows.with_columns(
        pl.col("mentions", "generic", "count", "patterns", "files").fill_null(0),
        adjective_word=pl.coalesce("adjective_word", "gloss_word"),
        in_gloss=pl.col("gloss_word").is_not_null(),
        inferred=pl.col("mentions").is_null() & pl.col("gloss_word").is_null(),
    ).drop("gloss_word")


def named(rows: pl.DataFrame) -> pl.DataFrame:
    """Return scored rows `with_evidence` as they are stored: with synsets for places, and with names for neighbours.

    A sense that neither the corpus nor the gloss gives a word takes its usual one: `tart`, not `lemony`.
    """
    nouns, adjectives = inventory("n").synsets, inventory("a").synsets
    name = pl.lit(nouns["name"])
    places = pl.Series(range(len(nouns)), dtype=pl.Int32)
    for end in PAIR:
        usual = inventory(end[0]).senses.replace_strict(*usual_words().select("id", "word"))
        rows = rows.with_columns(pl.col(f"{end}_word").fill_null(usual.gather(rows[end])))
    return rows.with_columns(
        pl.col("score", "salience").cast(pl.Float64).round(3),
        pl.col("neighbours").list.eval(pl.element().replace_strict(places, nouns["name"])),
        noun=nouns["id"].gather(rows["noun"]),
        adjective=adjectives["id"].gather(rows["adjective"]),
        inherited_from=name.gather("inherited_from"),
    ).select(
        *KEY,
        *("score", "salience", "inferred", "in_gloss", "label", "neighbours", "inherited_from"),
        *("noun_word", "adjective_word", "count", "patterns", "files"),
    )


def _in_glosses() -> pl.DataFrame:
    """Return each `noun` and `adjective` for which the noun's gloss says a `gloss_word` of the thing itself."""
    nouns, adjectives = inventory("n"), inventory("a")
    rows = descriptions().filter(pl.col("role").is_in(OF_THE_THING), ~pl.col("shades"))
    rows = rows.select(
        gloss_word="word", noun=positions(rows["synset"], nouns.senses), word=positions(rows["word"], adjectives.words)
    )
    rows = rows.join(adjectives.links.select("word", adjective="sense"), "word", maintain_order="left_right")
    return rows.drop("word").unique(PAIR, keep="first", maintain_order=True)
