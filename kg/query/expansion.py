"""Set expansion: WebChild, section 7."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import compress

import polars as pl

from kg.common.names import Sense
from kg.query.profiles import readings
from kg.query.records import Candidate, Expansion, Profile, Where
from kg.query.snapshot import Snapshot, at_most
from kg.safety import harmful_texts, names_people

SENSES = 30  # The paper's m.
ADJECTIVES = 10  # The paper's k.
MIN_PMI = 1.0  # In bits: said of the noun at least twice as often as chance would have it.

# The default ranking. Set by reading the answers for a dozen classes, none of which is among those measured.
USUAL = 0.5  # The share of a word's use from which WordNet counts as having it as a member.
SIBLING, STRANGER = 0.05, 0.02  # What stands for that share, for other words.
MEMBER_HEAD = 0.6  # What a phrase keeps of its head's share, unless the head is the name of the class itself.
FAMILIAR = 3  # The distinct adjectives at which a candidate counts half. Fewer suggest a misreading.
ENCODED = 300  # The best candidates, which the encoder ranks again.
SHARPNESS = 2  # The exponent on the encoder's similarity.


@dataclass(frozen=True)
class Kin:
    """What WordNet knows of a class."""

    names: set[str]  # The words for the class itself.
    shares: dict[str, float]  # For each word, the share of its use that means a member.
    siblings: set[str]

    def share(self, text: str, phrase: bool) -> float:
        """Return how likely it is, by WordNet alone, that a word or a phrase names a member."""
        word = _head(text, phrase)
        if word in self.names:
            return 1.0
        share = self.shares.get(word, 0) * (MEMBER_HEAD if phrase else 1)
        return max(share, SIBLING if word in self.siblings else STRANGER)

    def standing(self, text: str, phrase: bool) -> str | None:
        word = _head(text, phrase)
        if word in self.names or self.shares.get(word, 0) >= USUAL:
            return "member"
        return "sibling" if word in self.siblings else None


def expand(store: Snapshot, noun: str, limit: int | None, paper: bool, where: Where) -> Expansion:
    """Return likely members of the class that a noun names, the likeliest first.

    The paper's score(p) is the sum of freq(p, a) * weight(a) over the noun's adjectives a, which favours whatever is
    mentioned most. So unless `paper`, the score is a product of what WordNet knows of p or of its head, of what is
    said of p, and of how near the encoder puts p to the class.
    """
    profile, kin = _as_a_class(store, noun, where)
    weights = _adjectives(store, profile)
    rows = [] if paper else store.rows("headed", words=[*kin.names, *kin.shares])
    by_text = {row["text"]: row for row in rows + store.rows("expansions", adjectives=list(weights))}
    candidates = []
    for text, row in by_text.items():
        counts = dict(row["counts"])
        if paper:
            score = sum(count * weights[adjective] for adjective, count in counts.items())
        else:
            score = kin.share(text, row["phrase"]) * _described_alike(len(counts), row["adjectives"], len(weights))
        if text not in kin.names:
            shared = tuple(adjective for adjective in weights if adjective in counts)
            candidates.append(Candidate(text, score, shared, kin.standing(text, row["phrase"])))
    ranked = _ranked(_harmless(candidates))
    if not paper and store.parts["properties"].details.get("settings", {}).get("encoder"):
        ranked = _ranked(_encoded(profile.sense, ranked[:ENCODED]))
    return Expansion(profile.sense, tuple(weights), tuple(ranked[: at_most(limit)]))


def pmi(joint: int, noun: int, adjective: int, total: int) -> float:
    """log2(P[n and a] / (P[n] P[a])), from counts of noun-adjective pairs."""
    return math.log2(joint * total / (noun * adjective)) if joint else -math.inf


def _as_a_class(store: Snapshot, noun: str, where: Where) -> tuple[Profile, Kin]:
    """Return the sense of a noun that has the most members."""
    senses = readings(store, noun, where)
    rows = {row["id"]: row for row in store.rows("kinds", nouns=[each.sense.id for each in senses])}
    profile = max(senses, key=lambda each: sum(share for _, share in rows[each.sense.id]["members"]))
    row, names = rows[profile.sense.id], {lemma.lower() for lemma in profile.sense.lemmas}
    return profile, Kin(names, dict(row["members"]), set(row["siblings"]))


def _described_alike(shared: int, own: int, marking: int) -> float:
    """Return a weight up to 1, from the numbers of adjectives of a candidate, of its class, and of both."""
    cosine = shared / math.sqrt(own * marking) if shared else 0
    return (1 + cosine) / 2 * own / (own + FAMILIAR)


def _encoded(sense: Sense, candidates: list[Candidate]) -> Iterable[Candidate]:
    """Return the candidates, each scaled by the similarity of its text to the class's name and gloss."""
    from loaders.meaning.vectors import encode

    vectors = encode([f"{sense.word}: {sense.gloss}", *(each.text for each in candidates)])
    similarity = (vectors[1:] @ vectors[0]).clip(0).tolist()
    return (replace(c, score=c.score * s**SHARPNESS) for c, s in zip(candidates, similarity, strict=True))


def _ranked(candidates: Iterable[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda each: (-each.score, each.text))


def _head(text: str, phrase: bool) -> str:
    return text.rpartition(" ")[2] if phrase else text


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
