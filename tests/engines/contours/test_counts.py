import pytest

from engines.contours.counts import count_sentences
from engines.progress import silent


@pytest.fixture
def count(read, pipeline, cache):
    def count_text(text, name="a.txt", language="en"):
        (document,) = read(name, text, language=language)
        counts = count_sentences(document, pipeline if language == "en" else None, cache, silent)
        return {unit: values.tolist() for unit, values in counts.units.items()}

    return count_text


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [  # W, C, T, DC, CT, CP, CN, VP
        ("The dog barked.", (3, 1, 1, 0, 0, 0, 0, 1)),
        ("The dog barked, and the cat ran away.", (8, 2, 2, 0, 0, 0, 0, 2)),
        ("She opened the door and left the room.", (8, 1, 1, 0, 0, 1, 0, 1)),
        ("We stayed inside because it was raining.", (7, 2, 1, 1, 1, 0, 0, 2)),
        ("He said that she had left.", (6, 2, 1, 1, 1, 0, 1, 2)),
        ("The man who called you wants to leave.", (8, 2, 1, 1, 1, 0, 1, 3)),
        ("They bought apples and pears.", (5, 1, 1, 0, 0, 1, 0, 1)),
        ("The old house on the steep hill collapsed.", (8, 1, 1, 0, 0, 0, 2, 1)),
        ("Close the door.", (3, 1, 1, 0, 0, 0, 0, 1)),
        ("The rain stopped; the sun came out.", (7, 2, 2, 0, 0, 0, 0, 2)),
        ('"We are late," she said.', (5, 2, 1, 0, 0, 0, 0, 2)),
        ("The house.", (2, 0, 0, 0, 0, 0, 0, 0)),
    ],
)
def test_units_as_lu_defines_them(count, sentence, expected):
    units = count(sentence)
    assert tuple(units[unit][0] for unit in ("W", "C", "T", "DC", "CT", "CP", "CN", "VP")) == expected


def test_a_clitic_is_a_word_and_a_compound_is_one(count):
    assert count("She doesn't like well-known songs - at all!")["W"] == [8]


def test_lexical_words(count):
    # old, dog, quickly, eaten, food
    assert count("The old dog has very quickly eaten its food, and is here.")["LEX"] == [5]


def test_titles_and_headings_are_not_counted(count):
    assert count("# A title\n\nOne two.\n\n## A heading\n\nOne two three.", "a.md")["W"] == [2, 3]


def test_without_a_pipeline_only_words_are_counted(count):
    assert count("Je pense, donc je suis. Tu doutes.", language="fr") == {"W": [5, 2]}
