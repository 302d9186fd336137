import pytest

from engines.errors import LecternError
from engines.structure.thesaurus import read_thesaurus

SKOS = """@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix : <urn:x:> .
:animal skos:prefLabel "animal"@en ; skos:narrower :bird .
:bird skos:prefLabel "bird"@en, "oiseau"@fr .
:owl skos:prefLabel "owl"@en ; skos:altLabel "hooter"@en ; skos:broader :bird .
"""


@pytest.mark.parametrize(
    "content",
    [
        "word,class\ncafé,1.2650\nword list,1.3161\n",
        "My thesaurus\r\n\r\nClass;Note;Word\r\n1,2650;;café\r\n1,3161;x;word list\r\n".encode("utf-16"),
        "café\t１．２６５０\nword list\t1.3161E+00\n",
        "1.2650,café\n1.3161,word list\n",
        "# comment\ncafé 1.2650.01\nword list 13161\n",
    ],
)
def test_a_table_gives_the_first_three_and_five_digits(write, content):
    classes = read_thesaurus(write("t.csv", content)).classes
    assert classes == {"café": [["126", "12650"]], "word list": [["131", "13161"]]}


def test_named_classes_and_several_senses(write):
    classes = read_thesaurus(write("t.txt", "crane\tanimal/bird/wader\ncrane\tmachine\nowl\tanimal > bird")).classes
    assert classes["crane"] == [["animal", "animal > bird"], ["machine", "machine"]]


def test_skos_gives_the_topmost_concept_and_the_one_above(write):
    classes = read_thesaurus(write("t.ttl", SKOS)).classes
    assert classes["owl"] == classes["hooter"] == [["animal", "bird"]]
    assert "owl" in read_thesaurus(write("cycle.ttl", SKOS + ":animal skos:broader :owl .")).classes


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("t.csv", "word,class\n", "fewer than two words"),
        ("t.csv", "word,class\na,1\nb,n/a\nc,3\n", "“b” has the class “n/a”"),
        ("t.txt", "owl\ncrane\n", "a word and a class"),
        ("t.ttl", SKOS[:-30], "not valid Turtle"),
        ("t.pdf", "owl,1", "ends in one of"),
    ],
)
def test_a_bad_file_gets_a_message_that_names_the_cause(write, name, content, cause):
    with pytest.raises(LecternError, match=cause):
        read_thesaurus(write(name, content))
