import pytest

from engines.concepts.key_sentences import Definitions, key_sentence

LIBERTY = Definitions([[["liberty", "libertie", "liberté", "freiheit", "свободой"]]])


@pytest.mark.parametrize(
    "text",
    [
        "By liberty, then, we can only mean a power of acting or not acting.",
        "Liberty, or Freedome, signifieth (properly) the absence of Opposition.",
        "By LIBERTIE, is understood the absence of externall Impediments.",
        "Sect. 22. THE natural liberty of man is to be free from any superior power.",
        "They dispute. What I mean by _liberty_ is simple.",
        "İ. For liberty consists in doing what one desires.",
        "Par liberté, j’entends le pouvoir de choisir.",
        "Unter Freiheit verstehe ich ein Vermögen.",
        "Под свободой я понимаю отсутствие препятствий.",
    ],
)
def test_a_definition_is_found_at_its_word(text):
    assert text[LIBERTY.first_in(text) :].lower().startswith(("libert", "freiheit", "свободой"))


@pytest.mark.parametrize(
    "text",
    [
        "They were set at liberty, and we mean to follow them.",
        "Liberty is the source of all trade.",
        "The love of liberty is the passion of the young.",
        "By illiberty I mean nothing.",
    ],
)
def test_a_mention_is_no_definition(text):
    assert LIBERTY.first_in(text) is None


def test_the_key_sentence_is_a_whole_one_that_has_most_of_the_words():
    text = "Sect. 4. Mr. Locke wrote of law and liberty in the same year. Liberty! The law was old and nobody read it."
    sentence = key_sentence(text, "en", {"liberty": 1.0, "law": 0.2}, 0.5, None)
    assert text[slice(*sentence.span)] == "Mr. Locke wrote of law and liberty in the same year."
    assert sentence.related == ("liberty", "law") and not sentence.defines
