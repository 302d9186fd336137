"""The papers here are model-written."""

from dataclasses import replace

import pytest

from engines.keywords.outline.elements import Part
from engines.keywords.suggestions import Suggestion
from engines.keywords.tagsets.tagset import Entry, build_tagset
from engines.progress import silent
from engines.structure.check import check_paper, vocabulary_of
from engines.structure.missing import missing_keywords
from engines.structure.pasted import pasted_keywords
from engines.structure.report import MOST_LINES, author_report
from engines.structure.results import MissingKeyword
from engines.structure.rules import Rules
from engines.structure.stock_words import is_stock
from tests.engines.structure.test_survey import paper

TERMS = [Entry("Myocardial infarction", ("heart attack",)), Entry("Statins"), Entry("Diabetes Mellitus, Type 2")]
# A keyword of an earlier paper is a tag of the project, but no term of the vocabulary.
VOCABULARY = vocabulary_of(build_tagset({"earlier": ["diet"]}, TERMS))


def submission(*keywords):
    return paper(keywords, title="Statins after a heart attack", abstract="On diet.", paragraph="Diet and results.")


@pytest.mark.parametrize(
    "pasted",
    [
        "flood risk, Sea-level rise,U.S. coasts",
        "Keywords: flood risk; Sea-level rise; U.S. coasts.",
        "KEY WORDS\r\nflood risk\r\n\r\nSea-level rise\r\nU.S. coasts\r\n",
        "Index Terms—flood\nrisk, Sea-\nlevel rise, U.S. coasts.",
        "Keywords flood risk · Sea-level rise ·\u00a0U.S.\ncoasts",
        "• flood risk\n• Sea-level rise\n• U.S. coasts",
        "1. flood risk,\n2. Sea-level rise,\n3. U.S. coasts.",
        "flood risk\tSea-level rise\tU.S. coasts\n",
        "Mots-clés : flood risk – Sea-level rise – U.S. coasts",
        '"flood risk" | “Sea-level rise” | U.S. coasts | Flood Risk',
    ],
)
def test_a_list_as_journals_print_it(pasted):
    assert pasted_keywords(pasted, VOCABULARY) == ["flood risk", "Sea-level rise", "U.S. coasts"]


@pytest.mark.parametrize(
    ("pasted", "keywords"),
    [
        ("Hepatitis, Viral; liver", ["Hepatitis, Viral", "liver"]),
        ("Hepatitis, Viral\nliver\nalcohol", ["Hepatitis, Viral", "liver", "alcohol"]),
        ("diet, diabetes mellitus, type 2", ["diet", "Diabetes Mellitus, Type 2"]),
        ("keyword extraction, 2,4-D, TCP/IP, U.S.", ["keyword extraction", "2,4-D", "TCP/IP", "U.S."]),
        ("cèl·lula, intel·ligència", ["cèl·lula", "intel·ligència"]),
        ("キーワード：茶、粘土。", ["茶", "粘土"]),
        (" ;\n", []),
    ],
)
def test_a_sign_within_a_keyword_stays(pasted, keywords):
    assert pasted_keywords(pasted, VOCABULARY) == keywords


def test_stock_phrases():
    stock = ("Experimental Results", "en"), ("the proposed method", "en"), ("Ergebnisse", "de"), ("結果", "ja")
    assert all(is_stock(*phrase) for phrase in (*stock, ("результатов исследования", "ru"), ("résultat", "fr")))
    assert not any(is_stock(phrase, "en") for phrase in ("survival analysis", "generation", "IT"))


@pytest.mark.parametrize(
    ("fewest", "most", "ruling"),
    [
        (3, 6, ("3 to 6 keywords", "1 too few")),
        (2, 2, ("Exactly 2 keywords", "")),
        (0, 1, ("At most 1 keyword", "1 too many")),
        (2, 0, ("At least 2 keywords", "")),
    ],
)
def test_two_forms_of_a_keyword_count_once(fewest, most, ruling):
    checked = check_paper(submission("statin", "Statins", "diet"), Rules("", fewest, most), VOCABULARY, silent)
    assert checked.rulings == [ruling]


def test_each_keyword_is_held_against_the_title_and_the_vocabulary():
    def remarks(rules):
        checked = check_paper(submitted, rules, VOCABULARY, silent)
        return [[remark.text for remark in its] for its in checked.remarks.values()]

    submitted = submission("heart attack", "statin", "diet", "results", "diabetes mellitus, type 2")
    assert remarks(Rules()) == [[], [], [], ["very general"], ["nowhere in the paper"]]
    assert remarks(Rules(not_in_title=True, from_vocabulary=True)) == [
        ["in the title", "listed as “Myocardial infarction”"],
        ["in the title", "listed as “Statins”"],
        ["not in the vocabulary"],
        ["not in the vocabulary"],
        [],
    ]
    without_list = vocabulary_of(build_tagset({"earlier": ["diet"]}))
    assert not check_paper(submitted, Rules(from_vocabulary=True), without_list, silent).rulings


def test_an_acronym_is_offered_in_full_and_not_beside_the_keyword_that_it_stands_for():
    def offered(*keywords):
        text = "We gave mass drug administration (MDA), and read a Filariasis Test Strip (FTS). PCR (see below) agreed."
        ranking = [Suggestion(phrase, 1, []) for phrase in ("MDA", "FTS", "PCR")]
        found = missing_keywords(paper(keywords, paragraph=text), ranking, [], Rules(), VOCABULARY, silent)
        return [keyword.phrase for keyword in found]

    assert offered() == ["mass drug administration", "Filariasis Test Strip", "PCR"]
    assert offered("mass drug administration", "FTS") == ["PCR"]


def test_the_report_tells_the_author_what_changed_and_stays_short():
    def report(submitted, rules):
        offered = [MissingKeyword("statins", 1, [(0, 7)], {Part.TITLE: 1, Part.HEADINGS: 1, Part.BODY: 4})]
        return author_report(submitted, "Hearts", check_paper(submitted, rules, VOCABULARY, silent), offered)

    mended = submission("diet")
    made = report(mended._replace(document=replace(mended.document, keywords=("results",))), Rules(most=3))
    assert made.verdict == "Your keywords follow the journal's rules. They need no change."
    assert {heading: [line[:2] for line in lines] for heading, lines in made.sections.items()} == {
        "The journal's rules": [("At most 3 keywords", "Met.")],
        "Your keywords": [("diet", "Fine. Used twice, including in the abstract.")],
        "Changed by the editor": [("Taken out", "results"), ("Added", "diet")],
        "You might consider": [("statins", "Used 6 times, including in the title and a heading.")],
    }
    made = report(submission(*(f"word{number}" for number in range(30)), "statins"), Rules(not_in_title=True))
    lines = made.sections["Your keywords"]
    assert (len(lines), lines[0].subject, lines[-1].subject) == (MOST_LINES, "statins", "20 more")
    assert made.verdict.startswith("Please revise") and "Changed by the editor" not in made.sections
