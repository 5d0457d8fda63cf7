"""Dumps of awkward words in a strict parser."""

from io import BytesIO
from urllib.parse import unquote

import polars as pl
import pytest
import rdflib
from hypothesis import given, settings
from hypothesis import strategies as st
from pyoxigraph import NamedNode, RdfFormat, Store, parse

from cypher.errors import InputError
from kg.export import Selection, export
from kg.export.identifiers import slug, slugs
from kg.export.syntax import Triples, literal
from kg.export.vocabulary import prefixes

BASE = "urn:x:kb#"


@pytest.fixture(scope="module")
def dumps(odd, tmp_path_factory):
    paths = [tmp_path_factory.mktemp("rdf") / name for name in ("dump.ttl", "dump.nt")]
    for path in paths:
        export(odd, None, path, Selection(seeds=True, snippets=True), BASE)
    return paths


@pytest.fixture(scope="module")
def ask(dumps):
    store = Store()
    store.load(path=dumps[0])
    return lambda text: sorted(row[0].value for row in store.query(text, prefixes=prefixes(BASE)))


def test_both_syntaxes_hold_the_triples_that_void_counts(dumps, ask):
    turtle, ntriples = (list(parse(path=path)) for path in dumps)
    assert ask("SELECT ?n { about:dataset void:triples ?n }") == [str(len(set(turtle)))]
    assert len(turtle) == len(ntriples) == len(rdflib.Graph().parse(dumps[0]))
    assert {quad for quad in turtle if "double" not in str(quad)} < set(ntriples)
    wrong = """SELECT ?p { ?part void:property ?p ; void:triples ?n .
        { SELECT ?p (COUNT(*) AS ?real) { ?s ?p ?o } GROUP BY ?p } FILTER(?n != ?real) }"""
    assert not ask(wrong) and len(ask(wrong.replace("!=", "="))) == 7


def test_there_are_as_many_assertions_as_cypher_counts(odd, ask):
    [row] = odd.rows("MATCH ()-[r:HAS_TASTE|HAS_COLOR|HAS_GRIP_FEEL]->() RETURN count(r) AS n")
    whole = "SELECT ?x { ?x a kg:Assertion ; rdf:subject ?s ; rdf:predicate ?p ; rdf:object ?o . ?s ?p ?o }"
    assert len(ask(whole)) == row["n"] == 16
    assert "0.9123456789012345" in ask("SELECT ?score { ?x kg:score ?score }")


def test_synsets_have_princetons_iris_and_relations_their_parent(ask):
    assert ask("SELECT ?a { pwn:00000001-n kg:hasColor ?a }")[0] == "http://wordnet-rdf.princeton.edu/pwn30/00000002-s"
    same = ask("SELECT ?same { pwn:00000002-s <http://www.w3.org/2002/07/owl#sameAs> ?same }")
    assert same[0] == "http://wordnet-rdf.princeton.edu/wn30/00000002-s"
    relations = ask("SELECT ?name { ?p rdfs:subPropertyOf kg:hasProperty ; rdfs:label ?name }")
    assert relations == ["hasColor", "hasGripFeel", "hasTaste"]
    assert not ask("SELECT ?p { ?s ?p ?o FILTER(STRSTARTS(STR(?p), 'urn:')) FILTER NOT EXISTS { ?p a ?kind } }")


def test_text_stays_text(odd, ask):
    assert ask("SELECT ?t { ?s kg:hasGripFeel ?a ; rdfs:label ?t }") == sorted(odd.lemmas)
    words = """SELECT ?t { ?w ontolex:canonicalForm/ontolex:writtenRep ?t ;
        ontolex:sense/ontolex:isLexicalizedSenseOf/kg:hasGripFeel ?a }"""
    assert ask(words) == sorted(map(str.lower, odd.lemmas))
    assert ask("SELECT ?t { ?c ?p ?c ; rdfs:label ?t }") == sorted(odd.texts)
    assert ask("SELECT DISTINCT ?t { ?c ?p ?c . ?p rdfs:label ?t }") == [odd.relation]
    assert ask("SELECT ?t { ?s a kg:Assertion ; kg:snippet ?t }") == sorted([*odd.texts, "private words"])


def test_a_dump_names_its_inputs_and_carries_wordnets_notice(ask):
    inputs = ask("SELECT DISTINCT ?t { about:dataset prov:wasGeneratedBy/prov:used/rdfs:label ?t }")
    assert inputs == ["books.zip", "notes.txt"]
    assert "Copyright 2006 by Princeton University" in ask("SELECT ?t { ?x dcterms:rights ?t }")[0]


@pytest.mark.parametrize("base", ["", "kg", "http://a b/", "http://x/>", "http://me:pw@x/", "http://x/#a#", "x:%"])
def test_a_bad_base_is_refused(base):
    with pytest.raises(InputError, match="--base"):
        prefixes(base)


@settings(derandomize=True, deadline=None)
@given(st.text("ah:/#%2@.?[ ", max_size=8), st.sampled_from(["", "x:", "http://", "http://x"]))
def test_an_accepted_base_makes_valid_iris(rest, start):
    try:
        names = prefixes(start + rest)
    except InputError:
        return
    assert NamedNode(names["kg"] + "score").value.startswith(start + rest)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.lists(st.text(min_size=1) | st.text('-_. ~%a\\"\n', min_size=1), min_size=1, unique=True),
    st.booleans(),
)
def test_any_text_survives_as_a_name_and_as_a_literal(texts, turtle):
    rows = pl.DataFrame({"text": texts, "slug": slugs(pl.Series(texts))})
    assert rows["slug"].to_list() == [slug(text) for text in texts]
    out = Triples(file := BytesIO(), {"x": "urn:x:"}, turtle)
    out.describe(rows, out.iri("x", "slug"), ("x:text", literal("text")))
    quads = list(parse(file.getvalue(), RdfFormat.TURTLE if turtle else RdfFormat.N_TRIPLES))
    assert [quad.object.value for quad in quads] == texts
    assert [unquote(quad.subject.value.removeprefix("urn:x:").replace("_", " ")) for quad in quads] == texts
