"""Set expansion: WebChild, section 7."""

import math
from collections.abc import Iterable
from itertools import compress, islice

import polars as pl

from kg.query.profiles import readings
from kg.query.records import Candidate, Expansion, Profile, Where
from kg.query.snapshot import Snapshot, at_most
from kg.safety import harmful_texts, names_people

SENSES = 30  # The paper's m.
ADJECTIVES = 10  # The paper's k.
MIN_PMI = 1.0  # In bits: said of the noun at least twice as often as chance would have it.
_ORDER = ["member", "sibling", None]


def expand(store: Snapshot, noun: str, limit: int | None, paper: bool, where: Where) -> Expansion:
    """The paper's score(p) is the sum of freq(p, a) * weight(a) over the noun's adjectives a.

    That favours whatever is mentioned most. So unless `paper`, frequencies count by their logarithm, and the
    sum is scaled by the cosine between the sets of p's and the noun's adjectives. What WordNet knows as a
    member of the class then comes first, and its siblings next.
    """
    senses = readings(store, noun, where)
    kin = {row["id"]: row for row in store.rows("kinds", nouns=[each.sense.id for each in senses])}
    profile = max(senses, key=lambda each: len(kin[each.sense.id]["members"]))  # The most like a class.
    sense, weights = profile.sense, _adjectives(store, profile)
    own = {lemma.lower() for lemma in sense.lemmas}
    kinship = dict.fromkeys(kin[sense.id]["siblings"], "sibling")
    kinship |= dict.fromkeys([*kin[sense.id]["members"], *own], "member")
    candidates = []
    for row in store.rows("expansions", adjectives=list(weights)):
        text, counts = row["text"], dict(row["counts"])
        if paper:
            score = sum(count * weights[adjective] for adjective, count in counts.items())
        else:
            score = sum(math.log1p(count) * weights[adjective] for adjective, count in counts.items())
            score *= len(counts) / math.sqrt(row["adjectives"] * len(weights))
        if text not in own:
            wordnet = kinship.get(text.partition(" ")[2] if row["phrase"] else text)
            candidates.append(Candidate(text, score, tuple(a for a in weights if a in counts), wordnet))
    candidates.sort(key=lambda each: (0 if paper else _ORDER.index(each.wordnet), -each.score, each.text))
    return Expansion(sense, tuple(weights), tuple(islice(_harmless(candidates), at_most(limit))))


def pmi(joint: int, noun: int, adjective: int, total: int) -> float:
    """log2(P[n and a] / (P[n] P[a])), from counts of noun-adjective pairs."""
    return math.log2(joint * total / (noun * adjective)) if joint else -math.inf


def _adjectives(store: Snapshot, profile: Profile) -> dict[str, float]:
    """Steps 1 and 2: the words for the noun's best adjective senses that pass the PMI test, with weights."""
    weights = {each.adjective_synset: each.score for each in profile.assertions[:SENSES]}
    ranks = {synset: rank for rank, synset in enumerate(weights)}
    nouns = [f"{lemma.lower()}#n" for lemma in profile.sense.lemmas]
    noun_total = store.rows("noun_total", nouns=nouns)[0]["total"]
    kept = [
        (min(map(ranks.__getitem__, row["senses"])), -row["joint"], row["adjective"], row["senses"])
        for row in store.rows("pair_counts", adjectives=list(weights), nouns=nouns)
        if pmi(row["joint"], noun_total, row["total"], store.pair_total) >= MIN_PMI
    ]
    return {word: max(weights[each] for each in senses) for *_, word, senses in sorted(kept)[:ADJECTIVES]}


def _harmless(candidates: list[Candidate]) -> Iterable[Candidate]:
    """Nothing harmful and no people: to list them here would be to say that they have the class's properties."""
    texts = pl.Series([each.text for each in candidates], dtype=pl.String)
    barred = harmful_texts(texts) | names_people(texts)
    return compress(candidates, ~barred)
