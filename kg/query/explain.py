"""Why an assertion or a fact is believed, or why it is not."""

from collections.abc import Iterator

import polars as pl

from cypher.graph import Graph, Row
from cypher.queries import fill, query
from kg.common.names import Name, Sense
from kg.properties.antonyms import MIXING, opposites
from kg.properties.stored import built, stored_assertions, stored_ranges
from kg.query.disambiguation import readings
from kg.query.profiles import concepts
from kg.query.records import Reason
from kg.query.resolution import UnknownName, resolve, senses
from kg.query.said.reasons import said_reasons
from kg.query.snapshot import Snapshot
from kg.safety import harmful_assertions
from loaders.meaning import glosses

MOST_REJECTED = 3
_FACT_ORIGINS = {"seed": "a seed", "labelled": "a model-labelled seed", "inferred": "inferred"}
MOST_READINGS = 4
LABELS = {"T": "typical", "P": "possible, but not typical", "W": "wrong"}


def explain(store: Snapshot, noun: str, value: str) -> list[Reason]:
    """Return whether the corpus says an adjective of a noun, and then the reasons for and against its being typical.

    Any harvested fact from `noun` to `value` comes last.
    """
    graph = store.graph
    facts = list(_facts(graph, noun, value)) if "facts" in store.parts else []
    if "facts" in store.parts and "properties" not in store.parts:
        return facts or [Reason(f"{noun} {value}", "verdict", "not believed: no pattern joins them")]
    said = list(said_reasons(store, noun, value))
    try:
        typical = list(_properties(graph, senses(graph, noun, "n"), senses(graph, value, "a")))
    except UnknownName:
        if not said and not facts:
            raise
        typical = [Reason(each.subject, "verdict", "not judged as typical: WordNet lacks a word") for each in said[:1]]
    return [*said, *typical, *facts]


def _properties(graph: Graph, nouns: list[Sense], adjectives: list[Sense]) -> Iterator[Reason]:
    ids = {"nouns": [sense.id for sense in nouns], "adjectives": [sense.id for sense in adjectives]}
    named, settings = {sense.id: sense for sense in nouns + adjectives}, built(graph)["settings"]
    scored = stored_assertions(graph, **ids)
    scored = scored.filter(pl.col("accepted") | (pl.int_range(pl.len()) < MOST_REJECTED))
    unsafe = harmful_assertions(scored)
    edges = {(row["noun"], row["adjective"]): row["edge"] for row in graph.rows(query("judge/details"), **ids)}
    for row, withheld in zip(scored.iter_rows(named=True), unsafe, strict=True):
        noun, adjective = named[row["noun"]], named[row["adjective"]]
        subject = f"{noun.name} {row['relation']} {adjective.name}"
        if (edge := edges.get((noun.id, adjective.id))) is not None:
            yield from _accepted(subject, edge, settings)
        else:
            yield Reason(subject, "verdict", f"rejected, score {row['score']:.2f}: not believed to be typical")
            yield Reason(subject, "because", _rejection(row["score"], withheld, settings))
            if settings["method"] != "paper":
                yield from _opposed(graph, subject, row)
        if row["label"] in LABELS:
            yield Reason(subject, "because", f"it is model-labelled as {LABELS[row['label']]}", "kg/labels")
        yield Reason(subject, "gloss", f"{noun.name}: {noun.gloss}", "WordNet")
        yield Reason(subject, "gloss", f"{adjective.name}: {adjective.gloss}", "WordNet")
        for word, place in _in_gloss(noun, adjective):
            yield Reason(subject, "because", f"{word!r} is in the noun's gloss ({place})", "WordNet")
    words = f"{nouns[0].word} {adjectives[0].word}"
    if scored.is_empty():
        ranged = stored_ranges(graph).filter("accepted", pl.col("synset").is_in(ids["adjectives"]))
        yield Reason(words, "verdict", "not believed to be typical")
        yield Reason(
            words,
            "because",
            "too little suggests that most are so" if len(ranged) else "no relation has this adjective in its range",
        )
    # The synonyms of the senses that were scored are evidence too.
    shown = [named[id] for id in {*scored["noun"].head(1), *scored["adjective"].head(1)}]
    yield from _evidence(graph, [nouns[0], *shown], [adjectives[0], *shown], words)
    yield from _readings(graph, nouns[0].word, adjectives[0].word)


def _accepted(subject: str, edge: Row, settings: Row) -> Iterator[Reason]:
    how = (
        "asserted by you"
        if edge.get("asserted") or "digest" not in edge
        else "inferred"
        if edge.get("inferred")
        else "attested"
    )
    figures = "".join(f", {name} {edge[name]:.2f}" for name in ("score", "salience") if type(edge.get(name)) is float)
    yield Reason(subject, "verdict", f"accepted, {how}{figures}: believed to be typical")
    if "digest" in edge and edge.get("inherited_from"):
        yield Reason(subject, "because", f"its support came from its hypernym {edge['inherited_from']}")
    if "digest" in edge and edge.get("neighbours"):
        how = (
            "labelled typical of " if "text" in settings["weights"] else ""
        )  # Format 1 names neighbours in the corpus.
        yield Reason(subject, "neighbours", how + ", ".join(edge["neighbours"]))


def _rejection(score: float, withheld: bool, settings: Row) -> str:
    least = 0.5 if settings["method"] == "paper" else settings["min_score"]
    if withheld:
        return "the safety rules bar it, whatever its score"
    return (
        f"the evidence falls short of the least score, {least:g}" if score <= least else "your relations file blocks it"
    )


def _opposed(graph: Graph, subject: str, row: Row) -> Iterator[Reason]:
    others = opposites(row["adjective"])
    rivals = stored_assertions(graph, [row["noun"]], others).filter("accepted", relation=row["relation"])
    if len(rivals) and row["relation"] != MIXING:
        [rival] = senses(graph, rivals["adjective"][0], "a")
        yield Reason(subject, "because", f"its opposite, {rival.name}, scores {rivals['score'][0]:.2f}")


def _in_gloss(noun: Sense, adjective: Sense) -> list[tuple[str, str]]:
    rows = glosses.mentions().filter(pl.col("word").is_in(adjective.lemmas), synset=noun.id)
    return rows.select("word", "place").rows()


def _evidence(graph: Graph, nouns: list[Sense], adjectives: list[Sense], words: str) -> Iterator[Reason]:
    def word_ids(found: list[Sense], pos: str) -> list[str]:
        lemmas = [lemma.lower() for sense in found[1:] if sense.id.endswith(pos) for lemma in sense.lemmas]
        return [f"{word}#{pos}" for word in {found[0].word, *lemmas}]

    pairs = graph.rows(query("judge/evidence"), nouns=word_ids(nouns, "n"), adjectives=word_ids(adjectives, "a"))
    if not pairs:
        yield Reason(words, "pattern", "the corpus never pairs these words")
    for pair in pairs:
        subject = f"{pair['noun']} {pair['adjective']}"
        for pattern, count, mentions in zip(pair["patterns"], pair["counts"], pair["mentions"], strict=True):
            yield Reason(subject, "pattern", f"{pattern}: count {count:,}, distinct mentions {mentions:g}")
        yield from _examples(subject, pair)


def _readings(graph: Graph, noun: str, adjective: str) -> Iterator[Reason]:
    found = readings(graph, pl.Series([noun]), pl.Series([adjective])).sort(
        "share", descending=True, maintain_order=True
    )
    for row in found.filter(pl.col("share") >= 0.02).head(MOST_READINGS).iter_rows(named=True):
        usual = row["noun_prior"] * row["adjective_prior"]
        reading = f"{row['noun']} with {row['adjective']} ({row['relation'] or 'no relation'})"
        text = f"{row['share']:.0%} of the evidence goes to {reading}"
        yield Reason(f"{noun} {adjective}", "senses", f"{text}; by sense frequency alone, {usual:.0%} would")


def _facts(graph: Graph, head: str, tail: str) -> Iterator[Reason]:
    heads, tails = _concepts(graph, head, "n"), _concepts(graph, tail, "nav")
    for fact in graph.rows(fill("judge/facts"), heads=heads, tails=tails):
        subject = f"{fact['head']} {fact['relation']} {fact['tail']}"
        verdict = ["accepted" if fact["accepted"] else "rejected"]
        verdict += [how for flag, how in _FACT_ORIGINS.items() if fact[flag]]
        yield Reason(subject, "verdict", ", ".join([*verdict, f"score {fact['score']:.2f}"]))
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
