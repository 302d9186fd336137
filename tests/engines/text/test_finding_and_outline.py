import pytest

from engines.text.finding import Finder
from engines.text.outline import outline, path_to

TEXT = "The ﬁrst Straße, and a _café_ too.\n\nThe state, of\nnature is stately.\n\nA café’s state.\n\n東京の空"


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("FIRST strasse", ["ﬁrst Straße"]),
        ("a cafe too", ["a _café_ too"]),
        ("cafe's", ["café’s"]),
        ("state", ["state", "state", "state"]),
        ('"state"', ["state", "state"]),
        ("“state of nature”", ["state, of nature"]),
        ('"too the"', []),
        ("state cafe", ["café", "state"]),
        ('"state of" stately', ["state, of", "stately"]),
        ('"東京"', ["東京"]),
        ('" " (', []),
        ("_", []),
    ],
)
def test_find_matches_by_key_and_answers_in_the_texts_own_offsets(read, query, found):
    (document,) = read("a.jsonl", [{"text": TEXT, "language": "en"}])
    spans = Finder(document).find(query)
    assert [" ".join(document.text[start:end].split()) for start, end in spans] == found


def test_a_number_takes_its_name_and_parts_that_begin_anew_stand_below_their_sections(read):
    prose = "Here is a paragraph of prose, which runs on for long enough to be one. " * 3
    lines = [
        "SECTION I.",
        "OF IDEAS.",
        "PART I.",
        prose,
        "PART II.",
        prose,
        "SECTION II.",
        "OF DOUBT.",
        "PART I.",
        prose,
    ]
    (document,) = read("a.txt", "\n\n".join(lines))
    path = path_to(outline(document), len(document.text))
    assert [(heading.label, heading.title) for heading in path] == [
        ("Section II", "SECTION II. OF DOUBT."),
        ("Part I", "PART I."),
    ]
