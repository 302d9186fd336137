"""SKOS concept schemes, in Turtle and RDF/XML. Nothing that a file refers to is fetched."""

import uuid
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from engines.errors import LecternError
from engines.keywords.tagsets.tagset import Entry
from engines.readers.source import Source
from engines.text.languages import language_code, language_name

SKOS = "http://www.w3.org/2004/02/skos/core#"
SKOS_XL = "http://www.w3.org/2008/05/skos-xl#"
SYNTAXES = {".ttl": "turtle", ".rdf": "xml"}
NOT_TAGS = ("ConceptScheme", "Collection", "OrderedCollection")
# Whose labels serve a language that has none of its own.
KIN = {"nn": ("nb",), "nb": ("nn",), "bs": ("hr", "sr"), "hr": ("bs",), "ms": ("id",), "id": ("ms",)}


class LanguageLacking(LecternError):
    offered: Sequence[str] = ()


def read_turtle(source: Source, language: str) -> list[Entry]:
    return _entries(turtle_graph(source), language)


def read_rdf_xml(source: Source, language: str) -> list[Entry]:
    return _entries(rdf_xml_graph(source), language)


def as_skos(entries: Sequence[Entry], title: str, language: str, syntax: str) -> bytes:
    """A tag has no address on the web, so each gets a URN that its name and the title determine."""
    from rdflib import RDF, Graph, Literal, Namespace, URIRef

    graph, skos, scheme_id = Graph(), Namespace(SKOS), uuid.uuid5(uuid.NAMESPACE_URL, title)
    graph.bind("skos", skos)
    scheme = URIRef(scheme_id.urn)
    graph.add((scheme, RDF.type, skos.ConceptScheme))
    graph.add((scheme, skos.prefLabel, Literal(title)))
    for entry in entries:
        concept = URIRef(uuid.uuid5(scheme_id, entry.name.casefold()).urn)
        graph.add((concept, RDF.type, skos.Concept))
        graph.add((concept, skos.inScheme, scheme))
        graph.add((concept, skos.prefLabel, Literal(entry.name, language)))
        for label in entry.alternatives:
            graph.add((concept, skos.altLabel, Literal(label, language)))
    return graph.serialize(format=syntax, encoding="utf-8")


def turtle_graph(source: Source) -> Any:
    return _graph(source.text(), "turtle", "Turtle")


def rdf_xml_graph(source: Source) -> Any:
    from lxml import etree

    # Ontology editors abbreviate namespaces with entities of the file's own. lxml expands those and refuses any other.
    parser = etree.XMLParser(resolve_entities="internal", no_network=True, load_dtd=False)
    try:
        root = etree.fromstring(source.content(), parser)
    except etree.XMLSyntaxError as error:
        raise LecternError(f"It is not valid XML at line {error.lineno}. Export it again as RDF/XML.") from error
    return _graph(etree.tostring(root), "xml", "RDF/XML")


def _graph(data: str | bytes, syntax: str, name: str) -> Any:
    import rdflib

    try:
        return rdflib.Graph(store="SimpleMemory").parse(data=data, format=syntax)
    except Exception as error:  # rdflib's parsers raise many kinds, among them IndexError on a file cut short
        raise LecternError(f"It is not valid {name}. Export or download it again.") from error


def _entries(graph: Any, language: str) -> list[Entry]:
    """Labels that name no language serve for any. A file in one language serves whichever is asked for."""
    from rdflib import OWL, RDF, URIRef

    left_out = {subject for kind in NOT_TAGS for subject in graph.subjects(RDF.type, URIRef(SKOS + kind))}
    left_out |= {subject for subject, value in graph.subject_objects(OWL.deprecated) if str(value) in ("true", "1")}
    preferred = [label for label in labels(graph, "prefLabel") if label[0] not in left_out]
    languages = {its for _, its, _ in preferred}
    if len(languages) == 1:
        language = min(languages) or language
    elif language not in languages and (kin := [its for its in KIN.get(language, ()) if its in languages]):
        language = kin[0]
    elif languages and languages.isdisjoint({language, ""}):
        offered = ", ".join(sorted(languages))
        error = LanguageLacking(
            f"It has no labels in {language_name(language)}. Choose one of its languages: {offered}."
        )
        error.offered = sorted(languages)
        raise error
    others = defaultdict(set)
    for concept, its, text in [*labels(graph, "altLabel"), *labels(graph, "hiddenLabel"), *preferred]:
        if its in (language, ""):
            others[concept].add(text)
    # A concept may have a preferred label for each region. One region names all, and the others stand for it.
    tagged = [label for label in _tagged_labels(graph, "prefLabel") if label[0] not in left_out]
    usage = Counter(tag for _, tag, _ in tagged)
    usable = [label for label in tagged if _language(label[1]) in (language, "")]
    best_last = sorted(usable, key=lambda label: (bool(label[1]), "-" not in label[1], usage[label[1]], *label[1:]))
    names = {concept: text for concept, _, text in best_last}
    return sorted(Entry(name, tuple(sorted(others[concept] - {name}))) for concept, name in names.items())


def labels(graph: Any, relation: str) -> Iterator[tuple[Any, str, str]]:
    """Each concept that has such a label, with the label's language and text."""
    return ((concept, _language(tag), text) for concept, tag, text in _tagged_labels(graph, relation))


def _tagged_labels(graph: Any, relation: str) -> Iterator[tuple[Any, str, str]]:
    from rdflib import URIRef

    for path in (URIRef(SKOS + relation), URIRef(SKOS_XL + relation) / URIRef(SKOS_XL + "literalForm")):
        for concept, label in graph.subject_objects(path):
            yield concept, (getattr(label, "language", None) or "").lower(), str(label)


@cache
def _language(tag: str) -> str:
    """Lectern's code for it: `no`, `nob` and `nb-NO` are one language."""
    try:
        return language_code(tag) if tag else ""
    except LecternError:
        return tag.partition("-")[0]
