"""What is known of a noun: its senses' assertions, and harvested facts."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from cypher.graph import Row
from kg.common.fact_order import relation_rank
from kg.common.names import Name, Sense
from kg.query.records import Assertion, Entry, Fact, Profile, Where
from kg.query.resolution import resolve, unknown
from kg.query.said.rows import own_nouns, subjects
from kg.query.snapshot import Snapshot


def entries(store: Snapshot, texts: Iterable[str], inherit: bool, where: Where) -> dict[str, Entry]:
    """The entry of each name that has one. The number of queries does not grow with the number of names."""
    store.require("properties", "facts")
    filters = store.filters(where)
    names = {text: Name.parse(text, "n") for text in texts}
    senses = resolve(store.graph, names, "n") if "lexicon" in store.parts else {text: [] for text in names}
    profile_of = _profiles(store, {sense for each in senses.values() for sense in each}, inherit, filters)
    heads = {text: concepts(name, senses[text]) for text, name in names.items()}
    synonyms = {lemma.lower() for each in senses.values() for sense in each for lemma in sense.lemmas}
    facts_of = facts(store, synonyms.union(*heads.values()), filters)
    own_words = own_nouns(store, names, senses)
    found = {}
    for text, name in names.items():
        stored = [head for head in heads[text] if head in facts_of]
        if senses[text] or stored or text in own_words:
            profiles = tuple(replace(profile_of[sense], facts=_of_sense(sense, facts_of)) for sense in senses[text])
            ids = {sense.id for sense in senses[text]}
            others = [fact for head in stored for fact in facts_of[head] if fact.head_synset not in ids]
            others = [fact for fact in others if not (name.one_sense and fact.head_synset)]
            of_senses = (fact for each in profiles for fact in each.facts)
            found[text] = Entry(profiles, (*of_senses, *others), own_word=own_words.get(text))
    return found


def said_entries(store: Snapshot, texts: Iterable[str], where: Where) -> dict[str, Entry]:
    """Return the entry of each name that has one, with what the corpus says in place of assertions and facts."""
    found = {}
    for text, subject in subjects(store, texts, where).items():
        values = subject.values
        profiles = tuple(
            Profile(sense, (), (), tuple(each for each in values if each.noun_synset == sense.id))
            for sense in subject.senses
        )
        found[text] = Entry(profiles, (), values, None if subject.senses else subject.noun)
    return found


def entry(store: Snapshot, text: str, inherit: bool, where: Where, said: bool = False) -> Entry:
    if found := said_entries(store, [text], where) if said else entries(store, [text], inherit, where):
        return found[text]
    raise unknown(store.graph, text, "n", concepts="facts" in store.parts and not said)


def readings(store: Snapshot, text: str, where: Where) -> list[Profile]:
    """A name's senses that have assertions of their own, else those that inherit some, else all."""
    store.require("properties")
    if not (found := entry(store, text, True, where).senses):
        raise unknown(store.graph, text, "n")
    described = [profile for profile in found if profile.assertions]
    own = [profile for profile in described if not all(each.inherited_from for each in profile.assertions)]
    return own or described or list(found)


def profile(sense: Sense, rows: Iterable[Row]) -> Profile:
    """A sense with the maps of `shared/assertion.cypher` as records, the most salient first."""
    ranked = sorted(rows, key=lambda row: (-row["salience"], -row["score"], row["adjective_synset"], row["relation"]))
    return Profile(sense, assertions(sense, ranked))


def assertions(sense: Sense, rows: Iterable[Row]) -> tuple[Assertion, ...]:
    """Records from the maps of `shared/assertion.cypher`, in the same order."""
    return tuple(Assertion(sense.word, sense.name, sense.id, **row) for row in rows)


def facts(store: Snapshot, heads: Iterable[str], filters: dict[str, Any]) -> dict[str, list[Fact]]:
    """The facts of each head that is a concept, the most informative first."""
    rows = store.rows("facts", heads=list(heads), **filters) if "facts" in store.parts else []
    return {row["head"]: _in_order(Fact(**fact) for fact in row["facts"]) for row in rows}


def _in_order(facts: Iterable[Fact]) -> list[Fact]:
    return sorted(facts, key=lambda f: (relation_rank(f.relation), f.relation, -f.score, -f.count, f.tail))


def _of_sense(sense: Sense, facts_of: Mapping[str, Sequence[Fact]]) -> tuple[Fact, ...]:
    """A sense's facts under any of its words. Where two words have the same fact, the better one counts."""
    words = dict.fromkeys([sense.word, *(lemma.lower() for lemma in sense.lemmas)])
    distinct: dict[tuple[str, str], Fact] = {}
    for fact in _in_order(fact for word in words for fact in facts_of.get(word, ()) if fact.head_synset == sense.id):
        distinct.setdefault((fact.relation, fact.tail), fact)
    return tuple(distinct.values())


def concepts(name: Name, senses: Sequence[Sense]) -> list[str]:
    """The concepts that a name may stand for, given the senses that it has."""
    words = [sense.word for sense in senses]
    return list(dict.fromkeys(words if name.one_sense else [*name.words, *words]))


def _profiles(store: Snapshot, senses: set[Sense], inherit: bool, filters: dict[str, Any]) -> dict[Sense, Profile]:
    nouns = list({sense.id for sense in senses}) if filters["relations"] else []
    rows = store.rows("profiles", nouns=nouns, **filters) if nouns else []
    stored = {row["id"]: [each for each in row["assertions"] if inherit or not each["inherited_from"]] for row in rows}
    return {sense: profile(sense, stored.get(sense.id, ())) for sense in senses}
