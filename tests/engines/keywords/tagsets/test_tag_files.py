import copy

import pytest

from engines.errors import LecternError
from engines.keywords.tagsets.files import read_tags
from engines.keywords.tagsets.tagset import Entry

TAGS = [Entry("Café society", ("cafés", "coffee houses")), Entry("Washington, D.C.")]
TURTLE = """@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
<urn:all> a skos:ConceptScheme ; skos:prefLabel "The vocabulary"@en .
<urn:1> skos:prefLabel "Café society"@en-GB, "kahvilat"@fi ; skos:altLabel "cafés"@en, "kuppilat"@fi ;
    skos:hiddenLabel "coffee houses" .
<urn:2> skos:prefLabel "Washington, D.C."@en .
<urn:3> skos:prefLabel "Former tag"@en ; owl:deprecated true .
"""
RDF_XML = """<?xml version="1.0" encoding="ISO-8859-1"?>
<!DOCTYPE rdf:RDF [<!ENTITY skos "http://www.w3.org/2004/02/skos/core#">]>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:skos="&skos;">
<skos:Concept rdf:about="urn:1"><skos:prefLabel>Café society</skos:prefLabel>
<skos:altLabel>cafés</skos:altLabel><skos:altLabel>coffee houses</skos:altLabel></skos:Concept>
<skos:Concept rdf:about="urn:2"><skos:prefLabel>Washington, D.C.</skos:prefLabel></skos:Concept></rdf:RDF>"""
TABLE = 'Tag,Synonyms\nCafé society,cafés; coffee houses\n"Washington, D.C.",\n'


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "Café society\tcafés\r\n\r\n  Washington, D.C. \r\nCAFE\u0301 SOCIETY\tcoffee houses"),
        ("a.csv", TABLE),
        ("a.CSV", TABLE.encode("utf-16")),
        ("a.csv", "\ufeffOur tags;\n\nTAG;Synonyms\nCafé society;cafés, coffee houses\n;\nWashington, D.C.;\n"),
        (
            "a.tsv",
            "uri\tlabel_en\tlabel_fi\taliases\n1\tCafé society\tx\tcafés;coffee houses\n2\tWashington, D.C.\ty\t\n",
        ),
        ("a.ttl", TURTLE),
        ("a.rdf", RDF_XML.encode("latin-1")),
    ],
    ids=lambda value: value if len(value) < 8 else "",
)
def test_every_format_gives_the_same_tags(write, name, content):
    assert read_tags(write(name, content), "en") == TAGS


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "open data\nmobile\n"),
        ("a.csv", "sep=;\r\nopen data;;\r\nmobile;;\r\n"),
        ("a.tsv", "<https://x.test/1>\topen data\n<https://x.test/2>\tmobile"),
    ],
)
def test_a_table_without_a_header_keeps_its_first_tag(write, name, content):
    assert read_tags(write(name, content), "en") == [Entry("open data"), Entry("mobile")]


def test_skos_labels_are_taken_in_the_language_asked_for(write):
    assert read_tags(write("a.ttl", TURTLE), "fi") == [Entry("kahvilat", ("coffee houses", "kuppilat"))]
    with pytest.raises(LecternError, match=r"no labels in German.*en, fi") as raised:
        read_tags(write("a.ttl", TURTLE), "de")
    assert copy.copy(raised.value).offered == ["en", "fi"]  # as when it comes from an engine process


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", " \n\n", "holds no tags|empty"),
        ("a.txt", "word " * 50, "too long for a tag"),
        ("a.csv", "colour,size\nred,2\n", "no column named “tag”"),
        ("a.csv", "colour;size\nred;2\n", "no column named “tag”"),
        ("a.ttl", TURTLE[:-20], "not valid Turtle"),
        ("a.rdf", RDF_XML[:-20], "not valid XML at line 6"),
        ("a.pdf", "tags", "ends in one of"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_that_is_no_tagset_says_why(write, name, content, cause):
    with pytest.raises(LecternError, match=f"Can't import {name}.*({cause})"):
        read_tags(write(name, content), "en")


def test_an_entity_never_brings_in_another_file(write):
    other = write("other.txt", "private")
    declared = RDF_XML.replace("]>", f'<!ENTITY other SYSTEM "{other.as_uri()}">]>').replace("cafés", "&other;")
    with pytest.raises(LecternError, match="not valid XML"):
        read_tags(write("a.rdf", declared.encode("latin-1")), "en")


@pytest.mark.parametrize(
    ("labels", "language", "expected"),
    [
        ('"ônibus"@pt-BR, "autocarro"@pt-PT, "bus"@en', "pt", ("autocarro", ("ônibus",))),
        ('"Jänner"@de-AT, "Januar"@de, "January"@en', "de", ("Januar", ("Jänner",))),
        ('"ferje"@no, "ferry"@en', "nn", ("ferje", ())),
        ('"ferge"@nob, "ferje"@nn, "ferry"@en', "nb", ("ferge", ())),
        ('"אונייה"@iw, "ship"@en', "he", ("אונייה", ())),
    ],
)
def test_skos_labels_serve_their_language_under_any_of_its_tags(write, labels, language, expected):
    path = write("a.ttl", f"<urn:a> <http://www.w3.org/2004/02/skos/core#prefLabel> {labels} .")
    assert [(entry.name, entry.alternatives) for entry in read_tags(path, language)] == [expected]


def test_alternatives_may_name_their_language_where_preferred_labels_do_not(write):
    labels = (("prefLabel", '"ferries"'), ("altLabel", '"boats"@en-GB'), ("altLabel", '"ferjer"@no'))
    triples = "".join(f"<urn:a> <http://www.w3.org/2004/02/skos/core#{kind}> {label} .\n" for kind, label in labels)
    assert read_tags(write("a.nt", triples), "en") == [Entry("ferries", ("boats",))]
