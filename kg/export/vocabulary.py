"""The RDF vocabulary, and the VoID and PROV by which a dump describes itself."""

import re
from collections.abc import Mapping
from importlib.resources import files

from rdflib import Graph, Literal, Namespace, URIRef
from rdflib.namespace import DCTERMS, OWL, PROV, RDF, RDFS, SKOS, VOID, XSD

from cypher.errors import InputError
from kg.export.identifiers import slug
from kg.export.rows import Rows

ONTOLEX = Namespace("http://www.w3.org/ns/lemon/ontolex#")
WN = Namespace("https://globalwordnet.github.io/schemas/wn#")
PWN = Namespace("http://wordnet-rdf.princeton.edu/pwn30/")
WN30 = Namespace("http://wordnet-rdf.princeton.edu/wn30/")  # The same synsets, as Wikidata and CILI write them.
QUDT = Namespace("http://qudt.org/schema/qudt/")
UNIT = Namespace("http://qudt.org/vocab/unit/")

_CHARACTER = r"(?:[\w.~!$&'()*+,;=-]|%[0-9A-Fa-f]{2})"
_BASE = re.compile(
    rf"[A-Za-z][A-Za-z0-9+.-]*:(?://{_CHARACTER}+(?::\d+)?(?=[/#]|\Z)|(?!//))"
    rf"(?:{_CHARACTER}|[/:@])*(?:#(?:{_CHARACTER}|/)*)?",
    re.ASCII,
)


def prefixes(base: str) -> dict[str, str]:
    """Every namespace of a dump whose own IRIs start with `base`."""
    if not _BASE.fullmatch(base):  # The message does not repeat it, since it may hold a login.
        raise InputError("--base must be an ASCII IRI without a login or query, such as https://example.com/kg/.")
    base += "" if base.endswith(("/", "#", ":")) else "/"
    own = ("assertion", "said", "fact", "relation", "concept", "node", "word", "form", "sense", "magnitude", "about")
    others = {"pwn": PWN, "wn": WN, "ontolex": ONTOLEX, "rdf": RDF, "rdfs": RDFS, "owl": OWL, "xsd": XSD}
    others |= {"wn30": WN30, "skos": SKOS, "dcterms": DCTERMS, "void": VOID, "prov": PROV}
    others |= {"qudt": QUDT, "unit": UNIT}
    known = {name: str(namespace) for name, namespace in others.items()}
    return {"kg": f"{base}vocabulary/"} | {name: f"{base}{name}/" for name in own} | known


def vocabulary(names: Mapping[str, str], relations: list[str]) -> Graph:
    """The terms in vocabulary.ttl, and these relations as sub-properties of hasProperty."""
    declared = "".join(f"@prefix {name}: <{iri}> .\n" for name, iri in names.items())
    graph = Graph().parse(data=declared + _packaged("vocabulary.ttl"), format="turtle")
    kg = Namespace(names["kg"])
    for relation in relations:
        _add_relation(graph, kg[slug(relation)], relation, kg.hasProperty)
    for term in set(graph.subjects()) - {URIRef(kg)}:
        graph.add((term, RDFS.isDefinedBy, URIRef(kg)))
    return graph


def description(names: Mapping[str, str], rows: Rows, counts: Mapping[tuple[str, str], int], triples: int) -> Graph:
    """The data set, after `triples` others. `counts` has the plain triples of each kind and relation."""
    graph, kg, about = Graph(), Namespace(names["kg"]), Namespace(names["about"])
    dataset, wordnet = about.dataset, about.wordnet
    title = "What a corpus says" if rows.selection.said else "Commonsense assertions and facts"
    graph.add((dataset, RDF.type, VOID.Dataset))
    graph.add((dataset, RDF.type, PROV.Entity))
    graph.add((dataset, DCTERMS.title, Literal(title, lang="en")))
    graph.add((dataset, DCTERMS.description, Literal(_selection(rows), lang="en")))
    for namespace in (kg, ONTOLEX, WN):
        graph.add((dataset, VOID.vocabulary, URIRef(namespace.removesuffix("#"))))
    for (kind, relation), count in counts.items():
        term = URIRef(names["relation" if kind == "fact" else "kg"] + slug(relation))
        if kind == "fact":
            _add_relation(graph, term, relation, kg.relatedTo)
        graph.add(
            (
                dataset,
                VOID.propertyPartition,
                partition := about["said" if kind == "said" else f"{kind}s_{slug(relation)}"],
            )
        )
        graph.add((partition, VOID.property, term))
        graph.add((partition, VOID.triples, Literal(count)))
    graph.add((dataset, PROV.wasDerivedFrom, wordnet))
    graph.add((wordnet, RDFS.label, Literal("WordNet 3.0")))
    graph.add((wordnet, DCTERMS.rights, Literal(_packaged("wordnet-license.txt").strip(), lang="en")))
    for name, part in rows.parts.items():
        graph.add((dataset, PROV.wasGeneratedBy, build := about[name]))
        graph.add((build, RDF.type, PROV.Activity))
        graph.add((build, PROV.wasAssociatedWith, program := about[f"kg_{slug(part.version)}"]))
        graph.add((program, RDF.type, PROV.SoftwareAgent))
        graph.add((program, RDFS.label, Literal(f"kg {part.version}")))
        for entry in map(_input_name, part.details.get("inputs", [])):
            graph.add((build, PROV.used, source := about[f"input_{slug(entry)}"]))
            graph.add((source, RDF.type, PROV.Entity))
            graph.add((source, RDFS.label, Literal(entry)))
    graph.add((dataset, VOID.triples, Literal(triples + len(graph) + 1)))
    return graph


def _add_relation(graph: Graph, term: URIRef, name: str, parent: URIRef) -> None:
    graph.add((term, RDF.type, OWL.ObjectProperty))
    graph.add((term, RDFS.subPropertyOf, parent))
    graph.add((term, RDFS.label, Literal(name)))


def _input_name(entry: Mapping[str, str]) -> str:
    """The last part of an address can still hold a login or a token."""
    remote = "://" in entry.get("url", "")
    return entry["name"].partition("?")[0].rpartition("@")[2] if remote else entry["name"]


def _selection(rows: Rows) -> str:
    chosen = rows.selection
    limits = [
        f"of {', '.join(sorted(set(rows.wanted))) or 'every relation'}",
        *[f"with a score of at least {chosen.min_score}"] * (chosen.min_score > 0),
        *["without inferred assertions"] * chosen.attested,
        *["with seeds"] * chosen.seeds,
        *["with snippets of the corpus"] * chosen.snippets,
    ]
    return f"The accepted statements {', '.join(limits)}."


def _packaged(name: str) -> str:
    return files("kg.export").joinpath(name).read_text("utf-8")
