"""What suggests that an adjective is in a relation's range: WordNet's links and glosses, cues in text, tables."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from kg.common.named import senses_of
from kg.properties.parameters import ADJECTIVE_CELLS
from kg.properties.relations import Relation
from kg.properties.subgraphs import Subgraphs, mentions
from loaders.candidates.templates import LINKED
from loaders.support.matrices import Floats, matrix
from loaders.wordnet.inventory import Inventory

Mask = np.typing.NDArray[np.bool_]
OTHER = "<other>"  # the owner of the nouns that a relation leaves out


def linked_senses(side: Inventory, relations: Sequence[Relation]) -> Mask:
    """Return senses x relations: whether WordNet links the sense to a noun that the relation covers."""
    links = side.net.links("ATTRIBUTE", "DERIVED_FROM", "PERTAINS_TO")
    owner = links["target"].replace_strict(owners(side, relations), default=OTHER, return_dtype=pl.String)
    names = pl.Series([relation.name for relation in relations])
    return np.asarray(matrix(links["source"], side.senses, owner, names).toarray() > 0)


def owners(side: Inventory, relations: Sequence[Relation]) -> dict[str, str]:
    """Return the relation of each noun sense: the one whose attribute is its nearest ancestor. Later ones win ties."""
    named = {sense: r.name for r in relations for text in r.attributes for sense in _attribute_senses(side, text)}
    level = named | {sense: OTHER for r in relations for text in r.unless for sense in senses_of(text, "n")}
    owners: dict[str, str] = {}
    things = side.net.under(["physical_entity#n#1", "imaginary_being#n#1", "imaginary_place#n#1"]).implode()
    hypernyms = side.net.links("HYPERNYM").filter(~pl.col("source").is_in(things))
    while level:
        owners |= level
        below = hypernyms.filter(pl.col("target").is_in(list(level))).rows()
        level = {child: level[parent] for child, parent in below if child not in owners}
    return owners | named


def _attribute_senses(side: Inventory, text: str) -> list[str]:
    """A plain word means its first sense that is an attribute."""
    senses = senses_of(text, "n")
    attributes = side.net.synsets.filter(pl.col("id").is_in(senses), lexname="noun.attribute")["id"]
    return sorted(senses, key=lambda sense: sense not in attributes)[:1]


def cue_table(relations: Sequence[Relation]) -> pl.DataFrame:
    """Return each `cue` word with its `relation`."""
    rows = [(cue, relation.name) for relation in relations for cue in relation.cues]
    return pl.DataFrame(rows, {"cue": pl.String, "relation": pl.String}, orient="row")


def cued_words(graphs: Subgraphs, relations: Sequence[Relation]) -> Floats:
    """Return words x relations: the mentions with one of its cue words (`sour taste`) or linking verbs."""
    pairs, words = graphs.candidates, graphs.adjectives.words
    cued = pairs.join(cue_table(relations), left_on="noun", right_on="cue")
    names = pl.Series([relation.name for relation in relations])
    counts: Floats = matrix(cued["adjective"], words, cued["relation"], names, cued["stated"]).toarray()
    for column, relation in enumerate(relations):
        if patterns := [LINKED[verb] for verb in relation.verbs if verb in LINKED]:
            counts[:, column] += np.bincount(
                pairs["a"], mentions(pairs, pl.col("patterns").is_in(patterns)), len(words)
            )
    return counts


def listed_words(side: Inventory, relations: Sequence[Relation], tables: pl.DataFrame) -> Mask:
    """Return words x relations: whether a column of adjectives lists the word under a cue, in its header or title."""
    adjective = pl.col("cell").is_in(side.words.implode())
    tables = tables.filter(adjective & (adjective.mean().over("column") >= ADJECTIVE_CELLS))
    found = tables.join(cue_table(relations), how="cross").with_columns(
        pl.col("header", "title").str.contains(r"\b" + pl.col("cue").str.escape_regex() + r"s?\b")
    )
    found = found.filter(pl.col("header") | (pl.col("title") & ~pl.col("header").any().over("column")))
    names = pl.Series([relation.name for relation in relations])
    return np.asarray(matrix(found["cell"], side.words, found["relation"], names).toarray() > 0)
