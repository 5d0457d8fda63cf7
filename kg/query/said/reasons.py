"""What `explain` tells of the said rows of a pair."""

from collections.abc import Iterator

from kg.common.names import Name
from kg.query.records import Reason
from kg.query.resolution import resolve
from kg.query.said.rows import subjects
from kg.query.snapshot import Snapshot


def said_reasons(store: Snapshot, noun: str, adjective: str) -> Iterator[Reason]:
    """Yield a line for each pair of words by which the corpus says this of that, whether it was accepted or not."""
    if not store.keeps_said or not (subject := subjects(store, [noun], {}).get(noun)):
        return
    name = Name.parse(adjective, "a")
    words = list(name.spellings)
    synsets = [sense.id for sense in resolve(store.graph, {adjective: name}, "a")[adjective] if name.one_sense]
    accepted = [said for said in subject.values if said.adjective in words or said.adjective_synset in synsets]
    rejected = store.rows("said/rejected", noun=subject.noun, adjectives=words)
    revised = {
        row["adjective"]: row["revised"] for row in store.rows("said/revised", noun=subject.noun, adjectives=words)
    }
    if (
        not accepted and not rejected and not revised and not subject.senses
    ):  # For WordNet's words, the patterns tell this.
        yield Reason(f"{subject.noun} {adjective}", "said", "the corpus does not say so")
    for said in accepted:
        senses = f"{said.noun_sense or said.noun} with {said.adjective_sense or said.adjective}"
        reading = f"as {senses} ({said.relation or 'no relation'}), score {said.score:.2f}"
        yield Reason(f"{said.noun} {said.adjective}", "said", f"{_tally(said.count, said.denied)}, {reading}")
        if said.quote and not (said.noun_synset and said.adjective_synset):  # Else it comes with the patterns.
            yield Reason(f"{said.noun} {said.adjective}", "example", said.quote)
    for word, row in revised.items():
        if not row["now_accepted"]:
            text = f"{_tally(row['count'], row['denied'])}, but `kg said` leaves it out"
            yield Reason(f"{subject.noun} {word}", "said", text)
        yield Reason.of_revision(f"{subject.noun} {word}", row)
    for row in (row for row in rejected if row["adjective"] not in revised):
        why = (
            "the safety rules bar it" if row["harmful"] else f"it may be misread or nonsense, score {row['score']:.2f}"
        )
        text = f"{_tally(row['count'], row['denied'])}, but `kg said` leaves it out: {why}"
        yield Reason(f"{subject.noun} {row['adjective']}", "said", text)


def _tally(count: int, denied: int) -> str:
    clauses = [f"says so {_times(count)}"] * bool(count) + [f"denies it {_times(denied)}"] * bool(denied)
    return f"the corpus {' and '.join(clauses) or 'has it'}"


def _times(count: int) -> str:
    return "once" if count == 1 else f"{count:,} times"
