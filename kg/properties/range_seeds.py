"""What suggests that an adjective is in a relation's range: WordNet's links and glosses, cues in text, tables."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from kg.common.named import senses_of
from kg.properties.population import Scores
from kg.properties.relations import Relation
from kg.properties.subgraphs import Subgraphs, mentions
from kg.safety import racial
from loaders.candidates.templates import HEARST, LINKED, RESPECT
from loaders.support.matrices import matrix, positions
from loaders.wordnet.inventory import Inventory

OTHER = "<other>"  # the label of every attribute that no relation covers


def linked_senses(side: Inventory, relations: Sequence[Relation]) -> Scores:
    """Senses x (relations, OTHER): the links from adjectives to the nouns that each relation covers."""
    net, labels = side.net, pl.Series([*(relation.name for relation in relations), OTHER])
    links = net.pointers.filter(pl.col("type").is_in(["ATTRIBUTE", "DERIVED_FROM", "PERTAINS_TO"]))
    links = links.with_columns(label=pl.col("target").replace_strict(owners(side, relations), default=OTHER))
    an_attribute = pl.col("target").is_in(net.under(["attribute#n#2"]).implode())
    telling = (pl.col("type") == "ATTRIBUTE") | (pl.col("label") != OTHER)
    weight = pl.when(telling).then(1).otherwise(0.5 * (an_attribute & (pl.col("type") == "DERIVED_FROM")))
    seeds: Scores = matrix(
        links["source"], side.senses, links["label"], labels, links.select(weight).to_series()
    ).toarray()
    seeds[:, -1] = np.minimum(seeds[:, -1], 1.2) * np.where(seeds[:, :-1].any(axis=1), 0.5, 1)
    seeds[:, -1] += 0.3 * (side.synsets["lexname"] == "adj.pert").to_numpy()
    seeds[side.senses.is_in(racial(net).implode())] = np.arange(len(labels)) == len(relations)
    return seeds


def cued_senses(graphs: Subgraphs, relations: Sequence[Relation]) -> Scores:
    """Senses x relations: 1 where the gloss has a cue word."""
    found = graphs.gloss_mentions.filter(pl.col("place") != "example").join(
        _cues(relations), left_on="word", right_on="cue"
    )
    names = pl.Series([relation.name for relation in relations])
    return np.asarray(matrix(found["synset"], graphs.adjectives.senses, found["relation"], names).minimum(1).toarray())


def owners(side: Inventory, relations: Sequence[Relation]) -> dict[str, str]:
    """Each noun sense goes to the relation whose attribute is its nearest ancestor. Later relations win ties."""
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


def example_senses(side: Inventory, relations: Sequence[Relation]) -> np.typing.NDArray[np.bool_]:
    """Senses x relations: for each example, the sense nearest to the other examples, and the head of its cluster."""
    chosen = np.zeros((len(side.senses), len(relations)), np.bool_)
    step, similar = side.neighbourhood, side.pointers("SIMILAR_TO")
    for column, relation in enumerate(relations):
        words = [positions(pl.Series(senses_of(text, "a")), side.senses) for text in relation.examples]
        for senses in words:
            support = np.zeros(len(side.senses))
            for others in words:
                support[others] += (others is not senses) / len(others)
            for _ in range(3):
                support += step @ support
            chosen[senses[np.argmax(support[senses] + 1e-3 / np.arange(1, len(senses) + 1))], column] = True
    satellites = side.synsets["satellite"].to_numpy()[:, None]
    return np.asarray(chosen | (similar @ (chosen & satellites) > 0))


def _cues(relations: Sequence[Relation]) -> pl.DataFrame:
    return pl.DataFrame([(cue, r.name) for r in relations for cue in r.cues], ["cue", "relation"], orient="row")


def cued_words(graphs: Subgraphs, relations: Sequence[Relation]) -> Scores:
    """Words x relations: mentions with a cue word or linking verb. `colours such as red` counts thrice."""
    pairs, words = graphs.candidates, graphs.adjectives.words
    cued = pairs.join(_cues(relations), left_on="noun", right_on="cue")
    explicit = mentions(cued, pl.col("patterns").is_in([HEARST, RESPECT]))
    names = pl.Series([relation.name for relation in relations])
    counts: Scores = matrix(cued["adjective"], words, cued["relation"], names, cued["stated"] + 2 * explicit).toarray()
    for column, relation in enumerate(relations):
        if patterns := [LINKED[verb] for verb in relation.verbs if verb in LINKED]:
            counts[:, column] += np.bincount(
                pairs["a"], mentions(pairs, pl.col("patterns").is_in(patterns)), len(words)
            )
    return counts


def listed_words(side: Inventory, relations: Sequence[Relation], tables: pl.DataFrame) -> Scores:
    """Words x relations: 1 in a column of adjectives whose header, or else whose table's title, has a cue word."""
    adjective = pl.col("cell").is_in(side.words.implode())
    tables = tables.filter(adjective & (adjective.mean().over("column") >= 0.3))
    found = tables.join(_cues(relations), how="cross").with_columns(
        pl.col("header", "title").str.contains(r"\b" + pl.col("cue").str.escape_regex() + r"s?\b")
    )
    found = found.filter(pl.col("header") | (pl.col("title") & ~pl.col("header").any().over("column")))
    names = pl.Series([relation.name for relation in relations])
    return np.asarray(matrix(found["cell"], side.words, found["relation"], names).minimum(1).toarray())
