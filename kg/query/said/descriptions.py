"""What the corpus says of a noun, with opposite values set against each other."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from cypher.graph import Row
from kg.query.records import Contrast, Description, Said, Where
from kg.query.resolution import unknown
from kg.query.said.rows import subjects
from kg.query.snapshot import Snapshot, at_most

Adjective = tuple[str, str | None]  # a word and its synset


def descriptions(store: Snapshot, texts: Iterable[str], limit: int | None, where: Where) -> dict[str, Description]:
    """Return the description of each name that is known, with its `limit` commonest values."""
    found = subjects(store, texts, where)
    poles = _poles(store, {_adjective(each) for subject in found.values() for each in _contrastable(subject.values)})
    described = {}
    for text, subject in found.items():
        values, most = subject.values, at_most(limit)
        contrasts = tuple(_contrasts(values, set(values[:most]), poles))
        total = sum(each.total for each in values)
        described[text] = Description(subject.noun, total, len(values), values[:most], contrasts)
    return described


def description(store: Snapshot, text: str, limit: int | None, where: Where) -> Description:
    if found := descriptions(store, [text], limit, where):
        return found[text]
    raise unknown(store.graph, text, "n")


def _adjective(said: Said) -> Adjective:
    return said.adjective, said.adjective_synset


def _contrastable(values: Sequence[Said]) -> list[Said]:
    """Return the values that share their relation with another. Most nouns have none, which saves a query."""
    counts = Counter(each.relation for each in values)
    return [each for each in values if counts[each.relation] > 1]


def _poles(store: Snapshot, adjectives: set[Adjective]) -> dict[Adjective, Row]:
    asked = [{"word": word, "synset": synset} for word, synset in adjectives]
    rows = store.rows("said/poles", adjectives=asked) if asked else []
    return {(row["word"], row["synset"]): row for row in rows}


def _contrasts(values: Sequence[Said], shown: set[Said], poles: Mapping[Adjective, Row]) -> Iterator[Contrast]:
    """Yield the values that are opposite to each other, the commonest first.

    WordNet gathers adjectives round a head, as `tiny` round `small`, and makes heads antonyms. A side is what is
    `shown` of one head's values. However rare the other side is, it keeps its commonest value.
    """
    sides: dict[tuple[str | None, str], list[Said]] = defaultdict(list)
    for each in values:
        if _adjective(each) in poles:
            sides[each.relation, poles[_adjective(each)]["pole"]].append(each)
    for relation, pole in list(sides):
        first = [each for each in sides.pop((relation, pole), ()) if each in shown]
        opposites = poles[_adjective(first[0])]["opposites"] if first else ()
        if keys := [(relation, other) for other in sorted(opposites) if (relation, other) in sides]:
            second = sides.pop(max(keys, key=lambda key: sides[key][0].total))
            yield Contrast(relation, tuple(first), (second[0], *(each for each in second[1:] if each in shown)))
