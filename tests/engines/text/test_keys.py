"""The words are model-written."""

import subprocess
import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engines.text.keys import matching_key, search_key
from engines.text.words import fold, folded_words, lemma_key, spans_of, stem, word_spans, words_of

LANGUAGES = ["", "en", "de", "fr", "es", "el", "ru", "tr", "la", "ar", "fa", "he", "sv"]


@pytest.mark.parametrize(
    ("language", "written", "typed"),
    [
        ("el", "ΔΗΜΟΚΡΑΤΙΑΣ", "δημοκρατίας"),
        ("grc", "ᾠδή", "ωδη"),
        ("uk", "доро́га", "дорога"),
        ("uk", "памʼять", "пам'ять"),
        ("ru", "Актёр", "актер"),
        ("he", "שָׁלוֹם", "שלום"),
        ("ar", "الكِتَـــاب", "الكتاب"),
        ("ar", "إسلام", "اسلام"),
        ("fa", "كتابي", "کتابی"),
        ("de", "Waſſerſtraße", "WASSERSTRASSE"),
        ("fr", "Œuvre", "oeuvre"),
        ("nl", "vrĳheid", "vrijheid"),
        ("en", "Encyclopædia", "encyclopaedia"),
        ("en", "naïve", "naive"),
        ("en", "ｗｉｄｅ", "wide"),
        ("en", "isn`t", "isn’t"),
        ("la", "iūstitia", "Justitia"),
        ("ro", "ŞTIINŢĂ", "știință"),
        ("tr", "IŞIK", "ışık"),
        ("tr", "İzmir", "izmir"),
    ],
)
def test_two_ways_of_writing_a_word_have_one_key(language, written, typed):
    assert matching_key(written, language) == matching_key(typed, language)
    assert search_key(written, language) == search_key(typed, language)


@pytest.mark.parametrize(
    ("language", "one", "other"),
    [
        ("es", "caña", "cana"),
        ("de", "schön", "schon"),
        ("fi", "sää", "saa"),
        ("pl", "łaska", "laska"),
        ("cs", "být", "byt"),
        ("tr", "sıra", "sira"),
        ("uk", "її", "іі"),
        ("ru", "мой", "мои"),
        ("vi", "má", "ma"),
        ("hi", "काम", "कम"),
    ],
)
def test_a_letter_of_its_own_tells_words_apart(language, one, other):
    assert matching_key(one, language) != matching_key(other, language)
    assert search_key(one, language) != search_key(other, language)


def test_a_search_box_forgives_an_accent_that_a_word_does_not():
    assert matching_key("côté", "fr") != matching_key("cote", "fr")
    assert search_key("cote", "fr") in search_key("À CÔTÉ", "fr")
    assert search_key("lodz") in search_key("Łódź")


@given(st.text("aIİıßẞſﬁéÅñǽœʼ´’ Σςάᾷёй\u0301שׁكيى-—", max_size=12), st.sampled_from(LANGUAGES))
def test_a_key_is_its_own_key_however_the_text_was_composed(text, language):
    text = text.lstrip("\u0301")
    for key in (matching_key, search_key):
        assert key(key(text, language), language) == key(text, language)
        assert key(unicodedata.normalize("NFD", text), language) == key(text, language)


@given(st.text(max_size=20), st.sampled_from(["", "en", "el", "ar", "fr"]))
def test_any_text_has_words_that_can_be_reduced(text, language):
    for form in folded_words(text, language):
        assert isinstance(stem(form, language) + lemma_key(form, language), str)
        assert form


@given(st.text("aoNnt.,:'ʼ\"“(&#+¹\u0301 \n\u00a0ל", max_size=16))
def test_the_index_and_the_reader_find_the_same_words(text):
    assert words_of(text, "en") == [text[start:end] for start, end in word_spans(text, "en")]


def test_a_search_box_pays_for_no_library():
    program = "import sys, engines.text.keys; print({'numpy', 'regex'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"


@pytest.mark.parametrize(
    "word",
    "O’Neill o'clock N'Djamena AT&T R&D .NET Lehrer*innen Bürger/-innen Autor_innen étudiant·e·s col·legi "
    "об'єкт צה״ל ג'ירפה می\u200cخواهم km² can´t".split(),
)
def test_a_word_with_a_sign_in_it_stays_whole(word):
    assert words_of(f"({word}), and {word}.", "en") == [word, "and", word]
    assert len(words_of(word.upper(), "en")) == len(words_of(word.lower(), "en")) == 1


def test_a_sign_between_words_parts_them():
    text = 'Johnson&Johnson, bakerʼs, note:this, wait...and liberty¹² ה"בית"'
    assert words_of(text, "en") == "Johnson Johnson baker s note this wait and liberty ה בית".split()


@pytest.mark.parametrize(
    ("language", "written", "folded"),
    [
        ("fr", "Ecoles", "écoles"),
        ("fr", "SOCIETE", "société"),
        ("fr", "COTE", "cote"),
        ("es", "EDUCACION", "educación"),
        ("pt", "EDUCACAO", "educação"),
        ("el", "ΑΝΘΡΩΠΩΝ", "ανθρώπων"),
        ("el", "ἀρετῆς", "αρετής"),
    ],
)
def test_capitals_get_their_accents_back_and_are_still_marked(language, written, folded):
    assert fold(written, language) == folded
    assert spans_of([folded], f"- {written}.") == [(2, 2 + len(written))]


def test_a_gender_inclusive_form_is_a_form_of_its_noun():
    lemmas = [lemma_key(form, "de") for form in folded_words("Lehrer*innen Kolleg:innen Ärzt_innen", "de")]
    assert lemmas == ["lehrer", "kollege", "arzt"]
    assert fold("Lehrer*innen", "de") == fold("Lehrer:innen", "de")
