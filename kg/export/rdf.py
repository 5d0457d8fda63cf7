"""An RDF dump: the vocabulary, the statements, the senses that they name, and what it says of itself."""

from collections import Counter
from typing import BinaryIO

import polars as pl

from kg.export import lexicon
from kg.export.identifiers import identified, is_sense, slugs
from kg.export.magnitudes import write_magnitudes
from kg.export.rows import Rows
from kg.export.syntax import Triples, literal
from kg.export.vocabulary import description, prefixes, vocabulary

SLICE = 20_000  # rows that are turned into text at once
_PART_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adjective", "s": "adjective_satellite"}

# The rows that give a plain triple: the first of those that share one. What is only denied gives none.
_STATED = (pl.col("kind") != "said") | (pl.col("count") > 0) | (pl.col("denied") == 0)
_PLAIN = _STATED & pl.when(_STATED).then("triple").is_first_distinct()


def write_rdf(rows: Rows, file: BinaryIO, base: str, turtle: bool) -> None:
    names = prefixes(base)
    out = Triples(file, names, turtle)
    out.graph(vocabulary(names, rows.relations))
    synsets = _with_iris(out, rows.synsets)
    iris = synsets.unique("synset", keep="first").select("synset", "iri")
    counts: Counter[tuple[str, str]] = Counter()
    named = write_magnitudes(out, rows, synsets)
    for nodes, batch in identified(rows):
        concepts = nodes.filter(pl.col("synset").is_null())
        kind = "rdf:type", out.name("kg:Concept")
        out.describe(concepts, out.iri("concept", "slug"), kind, ("rdfs:label", literal("label", "en")))
        for end in ("head", "tail"):
            ends = iris.select(pl.all().name.prefix(f"{end}_"))
            batch = batch.join(ends, f"{end}_synset", "left", maintain_order="left")
        batch = batch.with_columns(plain=_PLAIN)
        for part in batch.iter_slices(SLICE):
            _write_statements(out, part)
        plain = batch.filter("plain").group_by("kind", "predicate").len()
        counts.update({(kind, relation): count for kind, relation, count in plain.rows()})
        named = pl.concat([named, batch["head_synset"], batch["tail_synset"]]).unique()
    _write_lexicon(out, rows, synsets, named)
    out.graph(description(names, rows, counts, out.count))


def _with_iris(out: Triples, synsets: pl.DataFrame) -> pl.DataFrame:
    """Princeton's IRIs for WordNet's synsets, and the dump's own for the user's."""
    pos = pl.when("satellite").then(pl.lit("s")).otherwise(pl.col("synset").str.tail(1))
    offset = pl.col("synset").str.head(-1) + pos
    own = out.iri("node", pl.lit(slugs(synsets["synset"])))
    return synsets.with_columns(
        iri=pl.when("wordnet").then(out.iri("pwn", offset)).otherwise(own),
        same=pl.when("wordnet").then(out.iri("wn30", offset)),
        pos=pl.when("wordnet").then(pos.replace(_PART_OF_SPEECH)),
    )


def _write_statements(out: Triples, batch: pl.DataFrame) -> None:
    """Each as a plain triple, and as an `rdf:Statement` that carries its score."""
    kind = batch["kind"][0]
    head, tail = (
        pl.when(is_sense(end)).then(f"{end}_iri").otherwise(out.iri("concept", f"{end}_slug"))
        for end in ("head", "tail")
    )
    triple = head, out.iri("relation" if kind == "fact" else "kg", "relation_slug"), tail
    if kind == "assertion":
        more = [("kg:salience", out.number("salience", "double"))]
    elif kind == "said":
        more = [
            ("kg:denied", out.number("denied", "integer")),
            ("kg:attribute", out.iri("kg", pl.lit(slugs(batch["relation"])))),
            ("kg:noun", literal("head", "en")),
            ("kg:adjective", literal("tail", "en")),
        ]
    else:
        more = [("kg:headSense", pl.col("head_iri")), ("kg:tailSense", pl.col("tail_iri"))]
    out.link(batch.filter("plain"), *triple)
    out.describe(
        batch,
        statement := out.iri(kind, "id"),
        ("rdf:type", out.name("rdf:Statement")),
        ("rdf:type", out.name(f"kg:{kind.title()}")),
        *zip(("rdf:subject", "rdf:predicate", "rdf:object"), triple, strict=True),
        ("kg:score", out.number("score", "double")),
        ("kg:origin", out.iri("kg", "origin")),
        ("kg:count", pl.when(pl.col("count") > 0).then(out.number("count", "integer"))),
        *more,
    )
    snippets = batch.select("id", "snippets").explode("snippets").drop_nulls().unique(maintain_order=True)
    out.link(snippets, statement, out.name("kg:snippet"), literal("snippets"))


def _write_lexicon(out: Triples, rows: Rows, synsets: pl.DataFrame, named: pl.Series) -> None:
    """The named synsets and all that are above them, with their words as OntoLex has them."""
    nodes = synsets.filter(pl.col("synset").is_in(named.implode()))["node"]
    links = lexicon.hypernyms(rows.graph, nodes)
    synsets = synsets.filter(pl.col("node").is_in(pl.concat([nodes, links["parent"]]).implode()))
    parents = synsets.select(parent="node", parent_iri="iri")
    links = links.join(synsets, "node").join(parents, "parent").sort("iri", "parent_iri", "instance")
    pointer = pl.when("instance").then(out.name("wn:instance_hypernym")).otherwise(out.name("wn:hypernym"))
    out.link(links, pl.col("iri"), pointer, pl.col("parent_iri"))

    synsets = synsets.unique("synset", keep="first", maintain_order=True)
    for part in synsets.iter_slices(SLICE):
        glosses = lexicon.glosses(rows.graph, part)
        out.describe(
            part.join(glosses, left_on="synset", right_on="id", how="left", maintain_order="left"),
            pl.col("iri"),
            ("rdf:type", out.name("ontolex:LexicalConcept")),
            ("rdfs:label", literal(pl.coalesce(pl.col("lemmas").list.first(), "word"), "en")),
            ("owl:sameAs", pl.col("same")),
            ("kg:name", literal("name")),
            ("wn:partOfSpeech", out.iri("wn", "pos")),
            ("skos:definition", literal("gloss", "en")),
        )
    senses = lexicon.senses(rows.graph, synsets)
    senses = senses.join(synsets.select("synset", "iri"), "synset", maintain_order="left")
    senses = senses.with_columns(entry=slugs(senses["word"]) + "." + senses["pos"])
    for part in senses.with_columns(first=pl.col("entry").is_first_distinct()).iter_slices(SLICE):
        _write_senses(out, part)


def _write_senses(out: Triples, senses: pl.DataFrame) -> None:
    entry, form = out.iri("word", "entry"), out.iri("form", "entry")
    sense = out.iri("sense", pl.format("{}.{}", "entry", "number"))
    words = senses.filter("first")
    out.describe(
        words,
        entry,
        ("rdf:type", out.name("ontolex:LexicalEntry")),
        ("wn:partOfSpeech", out.iri("wn", pl.col("pos").replace(_PART_OF_SPEECH))),
        ("ontolex:canonicalForm", form),
    )
    out.link(words, form, out.name("ontolex:writtenRep"), literal("word", "en"))
    out.link(senses, entry, out.name("ontolex:sense"), sense)
    out.describe(
        senses,
        sense,
        ("rdf:type", out.name("ontolex:LexicalSense")),
        ("ontolex:isLexicalizedSenseOf", pl.col("iri")),
        ("kg:senseKey", literal("key")),
    )
