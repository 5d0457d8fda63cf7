"""The signals by which the critic's trees judge a proposed fact. A signal that a fact lacks is null."""

from collections.abc import Iterator

import numpy as np
import polars as pl
import polars.selectors as cs
from numpy.typing import ArrayLike
from scipy import sparse

from kg.facts import parameters
from kg.facts.critic.inference import SeedRegression
from kg.facts.critic.nouns import Nouns
from kg.facts.critic.proposals import Proposals
from kg.facts.critic.statements import PAIR, wordnet_links
from kg.facts.lexicon import parts_of_speech
from kg.facts.relations import JUDGED, LABELLED_AS
from loaders.meaning.vectors import Vectors
from loaders.support.matrices import Indices, Matrix, cells, closest, matrix, positions, products, unit
from loaders.wordnet.inventory import inventory

Signals = Iterator[tuple[str, ArrayLike]]

ORIGINS = ["seed", "text", "gloss", "inferred"]
# Algorithm 1's features that mean the same in any harvest. Its others grow with the seeds, or name a pattern.
FROM_TEXT = """trees pattern_count mentions strength ngrams in_order direction specificity best_share opening closing
    plain adjacent listed copula modal located plural past gerund purity association pmi of_head of_tail head_role
    tail_role head_event head_abstract head_person head_breadth head_tagged head_phrase tail_animal tail_artifact
    tail_food tail_person tail_body tail_substance tail_place tail_event tail_abstract tail_relational tail_mental
    tail_depth tail_breadth tail_start_mental tail_start_senses hypernym any_hypernym part gloss parent_gloss
    reverse_any_hypernym reverse_part reverse_gloss reverse_parent_gloss cosine affinity tail_start_affinity
    swapping_heads inheriting_heads swapping_tails inheriting_tails head_rarity tail_rarity chance_of_heads
    chance_of_tails"""
_SENSE_AGAINST_OTHERS = ["sense: gloss and tail", "shipped: near tails", "shipped: profile", "text: of neighbours"]


def signals(nouns: Nouns, regression: SeedRegression, proposals: Proposals) -> pl.DataFrame:
    """Return a row of signals for each row of the proposals."""
    rows, tails = proposals.rows, proposals.tails
    sense, tail = rows["sense"].fill_null(0).to_numpy(), positions(rows["tail"], tails)
    vectors = nouns.tail_vectors(tails)
    of_sense = {
        **dict(_of_sense(nouns, sense, tail, tails, vectors)),
        **dict(_of_other_senses(nouns, proposals, sense, tail)),
        **dict(_of_shipped_seeds(regression, proposals, sense, tail, vectors)),
    }
    of_sense_or_null = pl.DataFrame(of_sense).select(pl.when(rows["sense"].is_not_null()).then(pl.all()))
    against = cs.by_name(_SENSE_AGAINST_OTHERS)
    against_others = of_sense_or_null.with_columns(rows.select(PAIR)).select(
        (against - against.max().over(PAIR)).name.suffix(", less the best sense's")
    )
    parts = [_of_row(proposals), pl.DataFrame(dict(_of_tail(proposals, tail, vectors))), of_sense_or_null]
    return pl.concat([*parts, against_others], how="horizontal").with_columns(cs.float().cast(pl.Float32))


def _of_row(proposals: Proposals) -> pl.DataFrame:
    """Return what the text, the seeds and the gloss say of the very fact."""
    relation = LABELLED_AS.get(proposals.relation, proposals.relation)
    support = pl.col("support") + parameters.TINY
    return proposals.rows.select(
        pl.lit(JUDGED.index(relation) + 1 if relation in JUDGED else 0, pl.UInt8).alias("fact: relation"),
        pl.col("origin").cast(pl.Enum(ORIGINS)).to_physical().cast(pl.UInt8).alias("fact: origin"),
        pl.col("weight").clip(0, parameters.SURE_SEED).alias("seed: weight"),
        pl.col("prior", "number", "share").name.prefix("sense: "),
        pl.col("cue", "participle").to_physical().cast(pl.UInt8).name.prefix("gloss: "),
        pl.col("distance", "place", "modifier", "cued").name.prefix("gloss: "),
        (pl.col("pos") == "v").alias("gloss: verb"),
        cs.by_name(FROM_TEXT.split()).name.prefix("text: "),
        (pl.col("support_of_heads", "support_of_tails") / support).name.prefix("text: "),
    )


def _of_tail(proposals: Proposals, tail: Indices, vectors: Vectors) -> Signals:
    """Yield what kind of tail it is, and how usual for the relation."""
    words = proposals.tails.str.split(" ")
    yield "tail: words", words.list.len().to_numpy().astype(np.int32)[tail]
    yield "tail: in WordNet", proposals.tails.is_in(parts_of_speech()["word"].implode()).to_numpy()[tail]
    for end, word in (("first", words.list.first()), ("last", words.list.last())):
        usage = word.to_frame("word").join(parts_of_speech(), "word", "left", maintain_order="left")
        for name in ("n", "v", "tagged"):
            yield f"tail: {name} of the {end} word", usage[name].cast(pl.Float32).to_numpy()[tail]
    for source in ("shipped", "glosses"):
        yield f"tail: count in {source}", proposals.known[source].sum(axis=0)[tail]
    for source in ("seeds", "text"):
        counts = proposals.known[source].sum(axis=0)
        yield f"tail: share in {source}", counts[tail] / (counts.sum() + 1)
    for axis in range(parameters.AXES):
        yield f"tail: axis {axis}", vectors[tail, axis]


def _of_sense(nouns: Nouns, sense: Indices, tail: Indices, tails: pl.Series, vectors: Vectors) -> Signals:
    """Yield what kind of sense the head is, and what WordNet says of it and the tail."""
    synsets, prior = inventory("n").synsets, inventory("n").prior
    yield "sense: class", synsets["lexname"].rank("dense").to_numpy().astype(np.uint8)[sense]
    yield "sense: thing", nouns.things[sense]
    yield "sense: descendants", nouns.ancestors.sign().sum(axis=0)[sense]
    yield "sense: depth", nouns.ancestors.sum(axis=1)[sense]
    for axis in range(parameters.AXES):
        yield f"sense: axis {axis}", nouns.vectors[sense, axis]
    yield "sense: gloss and tail", products(nouns.glosses, vectors.T, sense, tail)
    yield "sense: lineage and tail", products(nouns.vectors[:, : vectors.shape[1]], vectors.T, sense, tail)
    as_noun = unit(matrix(tails, tails, tails, inventory("n").words) @ prior @ nouns.vectors)
    yield "sense: like the tail", products(nouns.vectors, as_noun.T, sense, tail)
    for name, link in wordnet_links(sense, tail, tails).items():
        yield f"wordnet: {name}", link


def _of_other_senses(nouns: Nouns, proposals: Proposals, sense: Indices, tail: Indices) -> Signals:
    """Yield what each source says of this tail for the sense, and for similar, more general and narrower senses."""
    known = proposals.known
    descendants = Matrix(unit(nouns.ancestors.T.tocsr(), "l1"))
    for source in ("text", "seeds", "glosses", "shipped"):
        yield f"{source}: of the sense", cells(known[source], sense, tail)
        yield f"{source}: of neighbours", products(nouns.neighbours, known[source], sense, tail)
        yield f"{source}: of ancestors", products(nouns.ancestors, known[source], sense, tail)
        yield f"{source}: of descendants", cells(descendants @ known[source], sense, tail)
    yield "denials: of neighbours", products(nouns.neighbours + nouns.ancestors, known["denials"], sense, tail)
    yield "glosses: other tails of the sense", known["glosses"].sum(axis=1)[sense]
    seeded = known["shipped"].sum(axis=1).clip(0, 1)
    yield "shipped: any of the sense", seeded[sense]
    yield "shipped: any of ancestors", (nouns.ancestors @ seeded)[sense]


def _of_shipped_seeds(
    regression: SeedRegression, proposals: Proposals, sense: Indices, tail: Indices, vectors: Vectors
) -> Signals:
    """Yield what the regression on the shipped seeds expects of the sense."""
    predicted, columns = proposals.predicted, proposals.seed_tails
    row = regression.things.searchsorted(sense).clip(max=len(regression.things) - 1)
    unanswered = np.where((regression.things[row] == sense) & (len(columns) > 0), 0, np.nan)
    similar = _similar_tails(vectors, columns)
    same = sparse.eye_array(len(vectors), format="csr")
    for name, weights in (("same tail", same), ("near tails", similar)):
        terms = weights[:, columns][tail].tocoo()
        sums = np.bincount(terms.row, terms.data * predicted[row[terms.row], terms.col], len(row))
        yield f"shipped: {name}", sums + unanswered
    yield "shipped: best tail", predicted.max(axis=1, initial=0)[row] + unanswered
    yield "shipped: profile", products(unit(predicted @ vectors[columns]), vectors.T, row, tail) + unanswered
    yield "shipped: like the sense's own", cells(proposals.known["shipped"] @ similar.T, sense, tail)
    yield "shipped: nearest sense", regression.nearest[row] + unanswered


def _similar_tails(vectors: Vectors, among: Indices) -> Matrix:
    """Return (tails, tails): a power of each tail's cosine with its closest `among` some, which may be itself."""
    tails = np.arange(len(vectors))
    if not len(among):
        return Matrix((len(tails), len(tails)), dtype=np.float32)
    nearest, cosines = closest(vectors, tails, among, min(parameters.SIMILAR_TAILS, len(among)))
    weights = cosines.ravel() ** parameters.TAIL_SHARPNESS
    return Matrix((weights, (tails.repeat(nearest.shape[1]), nearest.ravel())), (len(tails), len(tails)))
