"""Why an assertion or a fact is believed, or why it is not. All of it is read from the store."""

from collections.abc import Iterator

from cypher.graph import Graph, Row
from cypher.queries import fill, query
from kg.common.least_score import least_score
from kg.common.names import Name, Sense
from kg.query.profiles import concepts
from kg.query.records import Reason
from kg.query.resolution import UnknownName, resolve, senses
from kg.query.said.reasons import said_reasons
from kg.query.snapshot import Snapshot

MOST_REJECTED = 3
MOST_READINGS = 4
LABELS = {"T": "typical", "P": "possible, but not typical", "W": "wrong"}
_TALLIES = "patterns", "counts", "mentions"
_FACT_ORIGINS = {"seed": "a seed", "labelled": "a model-labelled seed", "inferred": "inferred"}


def explain(store: Snapshot, noun: str, value: str) -> list[Reason]:
    """Return whether the corpus says an adjective of a noun, and then the reasons for and against its being typical.

    Any harvested fact from `noun` to `value` comes last.
    """
    graph = store.graph
    facts = list(_facts(graph, noun, value)) if "facts" in store.parts else []
    if "facts" in store.parts and "properties" not in store.parts:
        return facts or [Reason(f"{noun} {value}", "verdict", "not believed: no pattern joins them")]
    store.require("properties")
    said = list(said_reasons(store, noun, value))
    try:
        typical = list(_properties(store, senses(graph, noun, "n"), senses(graph, value, "a")))
    except UnknownName:
        if not said and not facts:
            raise
        typical = [Reason(each.subject, "verdict", "not judged as typical: WordNet lacks a word") for each in said[:1]]
    return [*said, *typical, *facts]


def _properties(store: Snapshot, nouns: list[Sense], adjectives: list[Sense]) -> Iterator[Reason]:
    named = {sense.id: sense for sense in nouns + adjectives}
    ids = {"nouns": [sense.id for sense in nouns], "adjectives": [sense.id for sense in adjectives]}
    [found] = store.rows("explain", relations=list(store.relations), **ids)
    scored = sorted(
        found["rows"], key=lambda row: (row["accepted"], row["score"], row["noun"], row["adjective"]), reverse=True
    )
    scored = [row for nth, row in enumerate(scored) if row["accepted"] or nth < MOST_REJECTED or row["revised"]]
    for row in scored:
        yield from _assertion(named[row["noun"]], named[row["adjective"]], row, store)
    words = f"{nouns[0].word} {adjectives[0].word}"
    if not scored:
        yield Reason(words, "verdict", "not believed to be typical")
        cause = (
            "too little suggests that most are so"
            if found["in_range"]
            else "no relation has this adjective in its range"
        )
        yield Reason(words, "because", cause)
    # The synonyms of the senses that were scored are evidence too.
    shown = [named[row[end]] for row in scored[:1] for end in ("noun", "adjective")]
    yield from _evidence(store.graph, [nouns[0], *shown], [adjectives[0], *shown], words)
    yield from _readings(words, [row for row in found["rows"] if row["count"]], named)


def _assertion(noun: Sense, adjective: Sense, row: Row, store: Snapshot) -> Iterator[Reason]:
    """Yield the verdict on one pair of senses, and what it rests on."""
    subject, revised = f"{noun.name} {row['relation']} {adjective.name}", row["revised"]
    settings = store.parts["properties"].details["settings"]
    if row["accepted"]:
        yield from _accepted(subject, row["edge"], store.keeps_said)
    else:
        yield Reason(subject, "verdict", f"rejected, score {row['score']:.2f}: not believed to be typical")
        if not revised and row["score"] >= least_score(settings):
            blocked = "" if store.keeps_said else ", or your relations file blocks it"  # as format 1 did
            yield Reason(subject, "because", f"the safety rules bar it, whatever its score{blocked}")
        elif not revised:
            yield Reason(subject, "because", f"the evidence falls short of the least score, {least_score(settings):g}")
        if (rival := row["opposite"]) and settings["method"] != "paper":
            yield Reason(subject, "because", f"its opposite, {rival['name']}, scores {rival['score']:.2f}")
    if revised:
        yield Reason.of_revision(subject, revised)
    if row["label"] in LABELS:
        yield Reason(subject, "because", f"it is model-labelled as {LABELS[row['label']]}", "kg/labels")
    yield Reason(subject, "gloss", f"{noun.name}: {noun.gloss}", "WordNet")
    yield Reason(subject, "gloss", f"{adjective.name}: {adjective.gloss}", "WordNet")
    for word, place in sorted(row["in_gloss"]):
        yield Reason(subject, "because", f"{word!r} is in the noun's gloss ({place})", "WordNet")


def _accepted(subject: str, edge: Row, labelled_neighbours: bool) -> Iterator[Reason]:
    """The neighbours of a build of format 1 are nouns that its corpus describes so, and not labelled ones."""
    own = edge.get("asserted") or "digest" not in edge
    how = "asserted by you" if own else "inferred" if edge.get("inferred") else "attested"
    figures = "".join(f", {name} {edge[name]:.2f}" for name in ("score", "salience") if type(edge.get(name)) is float)
    yield Reason(subject, "verdict", f"accepted, {how}{figures}: believed to be typical")
    if "digest" in edge and edge.get("inherited_from"):
        yield Reason(subject, "because", f"its support came from its hypernym {edge['inherited_from']}")
    if "digest" in edge and edge.get("neighbours"):
        yield Reason(
            subject, "neighbours", "labelled typical of " * labelled_neighbours + ", ".join(edge["neighbours"])
        )


def _evidence(graph: Graph, nouns: list[Sense], adjectives: list[Sense], words: str) -> Iterator[Reason]:
    def word_ids(found: list[Sense], pos: str) -> list[str]:
        lemmas = [lemma.lower() for sense in found[1:] if sense.id.endswith(pos) for lemma in sense.lemmas]
        return [f"{word}#{pos}" for word in {found[0].word, *lemmas}]

    pairs = graph.rows(query("judge/evidence"), nouns=word_ids(nouns, "n"), adjectives=word_ids(adjectives, "a"))
    if not pairs:
        yield Reason(words, "pattern", "the corpus never pairs these words")
    for pair in pairs:
        subject = f"{pair['noun']} {pair['adjective']}"
        for pattern, count, mentions in zip(*(pair[name] or () for name in _TALLIES), strict=False):
            yield Reason(subject, "pattern", f"{pattern}: count {count:,}, distinct mentions {mentions:g}")
        yield from _examples(subject, pair)


def _readings(words: str, rows: list[Row], named: dict[str, Sense]) -> Iterator[Reason]:
    """Yield how the corpus's occurrences were shared out among the scored pairs of senses."""
    total = sum(row["count"] for row in rows)
    for row in sorted(rows, key=lambda row: (-row["count"], row["noun"], row["adjective"]))[:MOST_READINGS]:
        reading = f"{named[row['noun']].name} with {named[row['adjective']].name} ({row['relation']})"
        yield Reason(words, "senses", f"{row['count'] / total:.0%} of the evidence goes to {reading}")


def _facts(graph: Graph, head: str, tail: str) -> Iterator[Reason]:
    heads, tails = _concepts(graph, head, "n"), _concepts(graph, tail, "nav")
    for fact in graph.rows(fill("judge/facts"), heads=heads, tails=tails):
        subject = f"{fact['head']} {fact['relation']} {fact['tail']}"
        verdict = ["accepted" if fact["accepted"] else "rejected"]
        verdict += [how for flag, how in _FACT_ORIGINS.items() if fact[flag]]
        yield Reason(subject, "verdict", ", ".join([*verdict, f"score {fact['score']:.2f}"]))
        if fact["revised"]:
            yield Reason.of_revision(subject, fact["revised"])
        if fact["sense"]:
            yield Reason(subject, "senses", f"this is about {fact['sense']}")
        if fact["neighbours"]:
            yield Reason(subject, "neighbours", ", ".join(fact["neighbours"]))
        for pattern in fact["patterns"] or ():
            yield Reason(subject, "pattern", pattern)
        yield from _examples(subject, fact)


def _concepts(graph: Graph, text: str, parts_of_speech: str) -> list[str]:
    """The concepts that a name stands for. A sense that does not exist stands for none."""
    found = []
    for pos in parts_of_speech:
        name = Name.parse(text, pos)
        found += concepts(name, resolve(graph, {text: name}, pos)[text])
    return found


def _examples(subject: str, row: Row) -> Iterator[Reason]:
    for example, source in zip(row["examples"] or (), row["sources"] or (), strict=False):
        yield Reason(subject, "example", example, source)
