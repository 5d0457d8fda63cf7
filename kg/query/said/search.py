"""From adjectives to the nouns of which the corpus says them."""

from collections.abc import Sequence
from math import prod

from kg.common.names import Name, Sense
from kg.query.records import Profile, Said, Where
from kg.query.resolution import senses
from kg.query.said.rows import filters
from kg.query.snapshot import EVERYTHING, Snapshot


def said_to_be(store: Snapshot, adjectives: Sequence[str], kinds: list[str] | None, where: Where) -> list[Profile]:
    """Return the nouns of which all the adjectives are stated, the commonest first, with the rows that match.

    A noun is a word, and comes in the sense that it has with the first adjective.
    """
    first, *others = (_matches(store, text, kinds, where) for text in adjectives)
    profiles = [
        Profile(match.sense, (), (), (*match.said, *(each for other in others for each in other[noun].said)))
        for noun, match in first.items()
        if all(noun in other for other in others)
    ]
    return sorted(profiles, key=lambda profile: -prod(each.count for each in profile.said))


def _matches(store: Snapshot, text: str, kinds: list[str] | None, where: Where) -> dict[str, Profile]:
    """Return each noun of which one adjective is stated, with the commonest row that does so."""
    name, kept = Name.parse(text, "a"), filters(store, where)
    words = list(name.spellings)
    own = store.rows("said/own_adjectives", words=words)
    named = [] if own else senses(store.graph, text, "a")  # This fails for a word that is not known at all.
    synsets = [sense.id for sense in named if name.one_sense]
    found: dict[str, Profile] = {}
    for row in store.rows("said/of_adjectives", words=words, synsets=synsets, kinds=kinds, limit=EVERYTHING, **kept):
        said = Said(**row["said"])
        sense = Sense.of(**row["sense"], word=said.noun) if row["sense"] else Sense.of("", "", "", [said.noun])
        found.setdefault(said.noun, Profile(sense, (), (), (said,)))
    return found
