"""Searching texts as they were written. The texts are model-written."""

import pytest

from engines.concepts.concept import Concept
from engines.text.words import spans_of
from workbench.operations.concepts import finding
from workbench.operations.concepts.finding import ConceptSettings
from workbench.operations.library.corpus import list_documents
from workbench.operations.work import Work


def find(project, query, **settings):
    return finding.find(project, Concept(query, (query,)), ConceptSettings("keyword", **settings), Work())


def marked(project, query, **settings):
    found = find(project, query, **settings)
    texts = [hit.passage.text for hit in found.hits]
    return [text[start:end] for text in texts for start, end in spans_of(found.scores.forms, text)]


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("el", "Τα δικαιώματα των ΑΝΘΡΩΠΩΝ.", {"δικαιωμα": "δικαιώματα", "άνθρωπος": "ΑΝΘΡΩΠΩΝ"}),
        ("grc", "περὶ τῆς ψυχῆς καὶ ἡ ψυχή", {"ψυχη": "ψυχῆς ψυχή"}),
        ("ru", "Под ёлками стоя́ли за́мки.", {"елка": "ёлками", "стоять": "стоя́ли"}),
        ("he", "וְהָיָה שָׁלוֹם בָּאָרֶץ", {"שלום": "שָׁלוֹם"}),
        ("fr", "L'Etat aime la liberté, à côté des sœurs.", {"état": "Etat", "liberte": "liberté", "cote": ""}),
        ("de", "Er flucht auf der Straße.", {"STRASSE": "Straße", "Flucht": ""}),
        ("en", "The ﬂoods ſpoiled two cafés, Mill`s too.", {"flood": "ﬂoods", "spoil": "ſpoiled", "cafe": "cafés"}),
        ("en", "Ann's net, p. 5, and O’Hara.", {"S&P": "", ".NET": "", "o'hara": "O’Hara"}),
    ],
)
def test_a_word_is_found_and_marked_however_it_was_written(project_of, language, text, expected):
    project = project_of({"language": language, "text": text})
    assert {query: " ".join(marked(project, query)) for query in expected} == expected


@pytest.mark.parametrize(
    ("language", "year", "text", "expected"),
    [
        (
            "en",
            1590,
            "The Soueraigne gaue his subiects Charitie in tyme of warre, and made musick of their sinnes.",
            {"sovereign": "Soueraigne", "give": "gaue", "subject": "subiects", "charity": "Charitie", "mad": ""}
            | {"time": "tyme", "war": "warre", "music": "musick", "sin": "sinnes"},
        ),
        ("fr", 1640, "Le maistre vouloit connoistre la Iustice.", {"maître": "maistre", "justice": "Iustice"}),
        ("de", 1785, "Die Freyheit ist ein Theil der Critik.", {"Freiheit": "Freyheit", "Teil": "Theil"}),
        ("es", 1605, "La muger dixo que auia vn cauallo.", {"mujer": "muger", "caballo": "cauallo"}),
        ("ru", 1880, "Вѣра и законъ въ Россіи.", {"вера": "Вѣра", "закон": "законъ", "Россия": "Россіи"}),
        ("en", 2003, "We haue no vertue, and giue vnto none.", {"virtue": "vertue", "give": "giue"}),
        ("en", 1611, "The Countrey hath monie and verse.", {"country": "Countrey", "money": "monie", "virus": ""}),
        ("en", 1748, "Mr. Locke sate on the plane.", {"lock": "", "plan": ""}),
        ("en", 2020, "Ye Olde Towne Shoppe is open.", {"town": "", "shop": ""}),
    ],
)
def test_old_spellings_are_found_in_texts_that_are_old_by_year_or_by_their_words(
    project_of, language, year, text, expected
):
    project = project_of({"language": language, "year": year, "text": text})
    assert {query: " ".join(marked(project, query)) for query in expected} == expected


def test_old_spellings_are_named_and_can_be_left_out(project_of):
    project = project_of(
        {"id": "old", "year": 1620, "text": "The towne is small."},
        {"id": "new", "year": 2020, "text": "The Towne Diner is shut."},
        {"id": "plain", "text": "The town is large."},
    )
    taken, left_out = find(project, "town"), find(project, "town", old_spellings=False)
    assert {hit.passage.document for hit in taken.hits} == {"old", "plain"}
    assert {hit.passage.document for hit in left_out.hits} == {"plain"}
    assert taken.scores.old_spellings == left_out.scores.old_spellings == ["towne"]


def test_the_list_is_searched_in_each_documents_language(project_of):
    project = project_of(
        {"id": "1", "language": "es", "text": "La caña y el café."},
        {"id": "2", "language": "en", "text": "O’Hara’s ﬁrst piña."},
        {"id": "3", "language": "el", "text": "Ἡ ψυχὴ μένει."},
    )
    expected = {"cafe": ["1"], "cana": [], "CAÑA": ["1"], "o'hara first pina": ["2"], "ψυχή": ["3"]}
    assert {typed: [found.id for found in list_documents(project, (), typed)] for typed in expected} == expected
