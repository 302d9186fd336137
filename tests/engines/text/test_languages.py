import pytest

from engines.errors import LecternError
from engines.text.languages import detect_languages, language_code
from engines.text.words import fold, folded_words, lower_lemma, stems


@pytest.mark.parametrize("typed", ["en", "EN", "en-US", "en_GB", "eng", " English "])
def test_a_language_can_be_named_in_many_ways(typed):
    assert language_code(typed) == "en"


def test_an_unknown_language_is_refused():
    with pytest.raises(LecternError, match="Klingonese"):
        language_code("Klingonese")


def test_a_record_too_short_to_tell_takes_the_language_of_its_file():
    french = "Le bon sens est la chose du monde la mieux partagée, car chacun pense en être bien pourvu."
    german = "Das Wetter ist heute sehr schön, und wir gehen zusammen in den Garten hinter dem Haus."
    assert detect_languages([french, french, french, "OK", german]) == ["fr", "fr", "fr", "fr", "de"]


@pytest.mark.parametrize(
    ("language", "inflected", "plain"),
    [
        ("en", "Liberties", "liberty"),
        ("ru", "санкций", "санкция"),
        ("hr", "gradovima", "grad"),
        ("lv", "pilsētās", "pilsēta"),
    ],
)
def test_inflected_words_meet_their_lemma(language, inflected, plain):
    assert lower_lemma(fold(inflected, language), language) == plain
    assert stems(inflected, language) == stems(plain, language)


def test_words_are_parted_at_hyphens_and_apostrophes():
    assert folded_words("L’État doesn’t _half-like_ C++", "en") == ["l", "état", "doesn't", "half", "like", "c++"]
