"""The papers here, also the Japanese one, are model-written."""

import pytest

from engines.keywords.outline.elements import Paper, Part
from engines.keywords.tagsets.tagset import Tagset
from engines.progress import silent
from engines.structure.check import check_paper, places_of
from engines.structure.rules import Rules
from engines.structure.survey import coverage_of, survey
from engines.text.document import Document, Kind, Piece, assemble


def paper(keywords, language="en", **texts):
    text, blocks = assemble(Piece(Kind(kind), text) for kind, text in texts.items())
    return Paper(Document(text[:9], text[:9], language, text, blocks), keywords)


PARSING = paper(
    ["dependency parser", "speech corpus", "beam search", "Dependency parsers"],
    title="Fast dependency parsers for speech",
    abstract="We parse speech, and search with a beam.",
    heading="The speech corpus",
    paragraph="Speech is hard.",
)


def test_the_three_ratios_by_hand():
    # Three distinct keywords, of six words. "parse" and "parser" have different stems.
    assert coverage_of(PARSING).shares == {
        "title": [(1, 3), (3, 6), (3, 5)],
        "headings": [(1, 3), (2, 6), (2, 3)],
        "title+headings": [(2, 3), (4, 6), (5, 8)],
        "abstract": [(0, 3), (3, 6), (3, 8)],
        "title+headings+abstract": [(2, 3), (6, 6), (8, 16)],
        "whole": [(2, 3), (6, 6), (9, 19)],
    }


def test_the_three_ratios_by_hand_in_japanese():
    # The title is 機械|翻訳|の|ため|の|構文|解析, and the heading 翻訳|の|評価.
    japanese = paper(["機械翻訳", "意味解析", "評価"], "ja", title="機械翻訳のための構文解析", heading="翻訳の評価")
    shares = coverage_of(japanese).shares
    assert shares["title"] == [(1, 3), (3, 5), (3, 7)]
    assert shares["headings"] == [(1, 3), (2, 5), (2, 3)]
    assert shares["title+headings"] == [(2, 3), (4, 5), (5, 10)]


@pytest.mark.parametrize(
    "submission",
    [
        "# Tea pots\n\n## Abstract\n\nOn clay.\n\nKeywords: tea, clay\n\n## 1 Kilns\n\nHot.",
        "# 茶の器\n\n## 概要\n\n粘土について。\n\nキーワード：茶、粘土\n\n## １．窯\n\n熱い。",
    ],
)
def test_a_submission_brings_its_printed_abstract_and_keywords(read, submission):
    (document,) = read("paper.md", submission)
    shares = coverage_of(Paper(document, document.keywords)).shares
    assert [shares[element][0] for element in ("title", "abstract", "headings")] == [(1, 2), (1, 2), (0, 2)]


def test_a_keyword_is_not_found_across_two_blocks_or_in_what_is_excluded():
    split = paper(["beam search"], title="On the beam", heading="Search", excluded="beam search")
    assert coverage_of(split).shares["whole"] == [(0, 1), (2, 2), (2, 4)]


def test_what_lacks_an_element_or_keywords_is_counted_apart(cache):
    papers = [PARSING, paper(["tea"], title="Tea", paragraph="Hot."), paper([], title="Milk", heading="Cows")]
    rows = {row.element: row for row in survey(papers, {"": range(3)}, cache, silent)}
    assert rows["title"].means[0] == (1 / 3 + 1) / 2 and rows["headings"].means[0] == 1 / 3
    assert [entry.lacks for entry in rows["headings"].left_out] == ["headings", "keywords"]
    assert survey(papers, {"": range(3)}, cache, silent) == list(rows.values())


def test_one_papers_grid_and_outline():
    checked = check_paper(PARSING, Rules(), Tagset(), silent)
    parser, corpus, beam = checked.keywords
    assert [PARSING.document.text[slice(*span)] for span in parser.places[Part.TITLE]] == ["dependency parsers"]
    assert corpus.occurs and not beam.occurs and len(beam.word_places[Part.ABSTRACT]) == 2
    assert [entry.keywords for entry in checked.outline] == [["dependency parser"], [], ["speech corpus"]]


def test_an_irregular_plural_is_not_said_to_occur_nowhere():
    assert places_of(paper(["stopping criterion"], title="Stopping criteria"), silent)[0].occurs
