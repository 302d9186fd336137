from engines.text.entities import named_entities
from engines.text.parsing import Token
from engines.text.universal import as_universal, parse_universal


def test_english_in_universal_dependencies(read, pipeline, cache):
    (document,) = read("a.txt", "The house on the hill is old and cold.", language="en")
    (sentence,) = parse_universal(document, pipeline, cache)
    assert " ".join(f"{token.dep}:{token.head}" for token in sentence.tokens) == (
        "det:1 nsubj:6 case:4 det:4 nmod:1 cop:6 root:6 cc:8 conj:6 punct:6"
    )


def test_german_auxiliaries_and_prepositions_hang_on_content_words():
    rows = [
        ("Sie", "PRON", "PPER", "sb", 1),
        ("hat", "AUX", "VAFIN", "ROOT", 1),
        ("in", "ADP", "APPR", "mo", 6),
        ("Bonn", "PROPN", "NE", "nk", 2),
        ("und", "CCONJ", "KON", "cd", 3),
        ("Köln", "PROPN", "NE", "cj", 4),
        ("gewohnt", "VERB", "VVPP", "oc", 1),
    ]
    tokens = as_universal([Token(0, 0, *row) for row in rows], [row[0] for row in rows], "de")
    assert " ".join(f"{token.dep}:{token.head}" for token in tokens) == "nsubj:6 aux:6 case:3 obl:6 cc:5 conj:3 root:6"


def test_names_have_their_kinds_and_dates_are_none(read, pipeline, cache):
    (document,) = read("a.txt", "It rained.\n\nBarack Obama flew to Paris on Monday.", language="en")
    found = [(document.text[start:end], kind) for start, end, kind in named_entities(document, pipeline, cache)]
    assert found == [("Barack Obama", "person"), ("Paris", "place")]
