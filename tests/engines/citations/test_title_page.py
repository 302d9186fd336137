"""The sample texts are model-written."""

import pytest

from engines.citations.capitals import common_words, in_sentence_case
from engines.citations.title_page import title_page_fields

BODY = "\n\nThe sea is wide, and this sentence only gives the book a paragraph."


@pytest.mark.parametrize(
    ("opening", "fields"),
    [
        ("AN ESSAY ON THE TIDES.\n\nBY ANN LEE", {"title": "An Essay on the Tides", "author": "Ann Lee"}),
        ("TIDES, BOOK II by ANN LEE", {"title": "Tides, Book II", "author": "Ann Lee"}),
        ("TIDES\n\nBy Ann Lee.\n\n1651", {"title": "Tides", "author": "Ann Lee", "year": "1651"}),
        ("The Tides\n\n(De Aestu)\n\nby\n\nAnn de Lee", {"title": "The Tides", "author": "Ann de Lee"}),
        ("THE TIDES\n\nTRANSLATED BY BO CHEN", {}),
        ("THE TIDES\n\nEdited\n\nby\n\nBo Chen", {}),
        ("This file was prepared by Bo Chen.", {}),
    ],
)
def test_a_title_page_names_the_book_and_its_author_but_no_other_hand(read, opening, fields):
    (document,) = read("tides-1.txt", opening + BODY, language="en")
    assert title_page_fields(document) == fields


def test_a_title_page_overrules_no_field(read):
    (document,) = read(
        "a.md", "---\ntitle: Tides\nauthor: A. Lee\nyear: 1700\n---\n\nSEAS\n\nBy Bo Chen\n\n1651" + BODY
    )
    assert title_page_fields(document) == {}


@pytest.mark.parametrize(
    ("title", "text", "cased"),
    [
        ("The Tides of Dover: A Short Study", "A short study of tides at Dover.", "The tides of Dover: A short study"),
        ("Reading Mill", "We pass a mill. " + "So says Mill. " * 20, "Reading Mill"),
        ("Kritik der Vernunft", "Die Kritik gilt der Vernunft.", "Kritik der Vernunft"),
        ("On the nature of the Good", "All that is good has a nature.", "On the nature of the Good"),
    ],
)
def test_sentence_case_leaves_names_and_what_was_typed_so(title, text, cased):
    assert in_sentence_case(title, common_words(title, text)) == cased
