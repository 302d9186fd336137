import textwrap

import pytest

from engines.errors import LecternError
from tests.engines.readers.made_files import PICTURE, blocks_of, line, lines, pdf

WORDS = "the tide came over the sand and under the boats while gulls stood on the wall above our harbour".split()


def prose(number, length=60):
    """A sentence that differs with its number."""
    return " ".join(WORDS[(number + step * (number + 1)) % len(WORDS)] for step in range(length)).capitalize() + "."


@pytest.fixture
def blocks(read):
    return lambda *pages: blocks_of(read("a.pdf", pdf(*pages))[0])


def test_columns_are_read_down_even_if_they_are_drawn_across(blocks):
    text = textwrap.wrap(prose(0, 120), 36)
    half = len(text) // 2 + 1
    drawn = [line(row, 50 + 260 * (place // half), 100 + 12 * (place % half)) for place, row in enumerate(text)]
    across = [row for place in range(half) for row in drawn[place::half]]
    assert blocks("".join(across)) == [("paragraph", prose(0, 120))]


@pytest.mark.parametrize(("step", "head_at"), [(12, 60), (24, 80)], ids=["single spacing", "double spacing"])
def test_a_paragraph_runs_on_past_running_heads_and_page_numbers(blocks, step, head_at):
    words = [f"{WORDS[n % len(WORDS)]}{'s' * (n % 7 == 0)}" for n in range(380)]
    text = textwrap.wrap(" ".join(words) + ".", 60)
    pages = [
        line(f"Müller {page + 11}", 400, head_at) + lines(text[8 * page :][:8], 60, 100, step) for page in range(4)
    ]
    assert blocks(*pages) == [("paragraph", " ".join(text[:32]))]


def test_a_blank_page_loses_its_running_head(blocks):
    heads = [line(str(page + 1), 60, 50) + line(name, 400, 50) for page, name in enumerate(["EBB", "FLOW"] * 2)]
    pages = [head + lines(textwrap.wrap(prose(page), 60), 60, 100) for page, head in enumerate(heads)]
    found = blocks(*pages, line("5", 60, 50) + line("NEAP", 400, 50))
    assert " ".join(text for _, text in found) == " ".join(map(prose, range(4)))


def test_notes_that_keep_step_with_the_pages_are_no_running_foot(blocks):
    pages = [lines(textwrap.wrap(prose(n), 60), 60, 100) + line(f"{n + 1}. Ibid.", 60, 700, 8) for n in range(4)]
    assert [text for kind, text in blocks(*pages) if kind == "note"] == ["Ibid."] * 4


@pytest.mark.parametrize("size", [8, 10], ids=["small", "as large as the text"])
def test_a_note_stays_out_of_the_sentence_that_it_interrupts(blocks, size):
    text = textwrap.wrap(prose(0, 110), 60)
    first = lines([text[0] + "^1^", *text[1:6]], 60, 100) + line("^1^Newton says so.", 60, 700, size)
    assert blocks(first, lines(text[6:], 60, 100)) == [("paragraph", prose(0, 110)), ("note", "Newton says so.")]


def test_words_come_out_whole_and_compounds_keep_their_hyphen(blocks):
    text = [
        "The \1rst thing that we have found in all the litera-",
        "ture on the subject is that there is no state-of-",
        "the-art method to be had here that works at document-",
        "level, and none at all for an area of 3 km^2^.",
    ]
    assert blocks(lines(text, 60, 100))[0][1] == (
        "The first thing that we have found in all the literature on the subject is that there is no "
        "state-of-the-art method to be had here that works at document-level, and none at all for an area of 3 km2."
    )


def test_contents_are_a_table_and_repeat_no_heading(blocks):
    contents = line("1 Tides", 60, 100, bold=True) + line("2", 400, 100, bold=True)
    contents += line("1.1 Ebb . . . . . . . . . . . . . . . . . . . . . . . . . 2", 60, 112)
    chapter = line("1 Tides", 60, 200, bold=True) + lines(textwrap.wrap(prose(0), 60), 60, 230)
    assert blocks(contents, chapter) == [
        ("table", "1 Tides | 2\n1.1 Ebb | 2"),
        ("heading", "1 Tides"),
        ("paragraph", prose(0)),
    ]


def test_blocks_know_their_page_and_pages_without_text_are_listed(read):
    (document,) = read("a.pdf", pdf(line("The tide is in.", 60, 100), PICTURE, line("It is out again.", 80, 300)))
    assert [block.page for block in document.blocks] == [1, 3]
    assert document.metadata["pages_without_text"] == [2]


@pytest.mark.parametrize("stamp", ["", line("Scanned with a telephone", 400, 780)], ids=["bare", "stamped"])
def test_a_scan_is_reported(read, stamp):
    with pytest.raises(LecternError, match="no text layer"):
        read("a.pdf", pdf(PICTURE + stamp, PICTURE + stamp))
