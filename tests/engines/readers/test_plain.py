import gzip
import textwrap

import pytest

from engines.errors import LecternError
from engines.text.document import Kind

PROSE = "The road ran on between the fields, and nobody who walked it that day could say where it would end. " * 4


def blocks(document, kind=None):
    return [document.text_of(block) for block in document.blocks if kind in (None, block.kind)]


@pytest.mark.parametrize(
    ("text", "paragraphs"),
    [
        ("One line\nwraps here.\n\nA well-\nknown end.", ["One line wraps here.", "A well-known end."]),
        ("First paragraph.\nSecond paragraph.\n\n\n", ["First paragraph.", "Second paragraph."]),
        ("Phil-\nosophy, pre-\nand post-war.\n\nA philosophy.", ["Philosophy, pre- and post-war.", "A philosophy."]),
        ("End of Project Gutenberg days.\n\nMore.", ["End of Project Gutenberg days.", "More."]),
        ("One.\r\n \t\r\nTwo\r\nmore.", ["One.", "Two more."]),
        ("Bring:\n- bread\n- salt\n\n* * *\n\nGo.", ["Bring:", "- bread", "- salt", "Go."]),
        (f"Hello.\n\n{PROSE}\nNext one.", ["Hello.", PROSE.strip(), "Next one."]),
    ],
)
def test_paragraphs(read, text, paragraphs):
    assert blocks(read("a.txt", text)[0]) == paragraphs


@pytest.mark.parametrize(
    "heading",
    ["CHAPTER I.", "Chapter 12: The way home", "BOOK II. OF THE PASSIONS", "Seconde partie", "IV", "Of the Open Road"],
)
def test_a_heading_is_found(read, heading):
    assert read("a.txt", f"{PROSE}\n\n{heading}\n\n{PROSE}")[0].headings == [heading]


@pytest.mark.parametrize(
    "line",
    [
        "Very true.",
        "Yes--",
        '"STOP!"',
        "Chapter 2 shows that it cannot.",
        "Part I was long,",
        "By Jane Doe",
        "Book in hand, he left",
    ],
)
def test_a_short_paragraph_is_no_heading(read, line):
    assert read("a.txt", f"{PROSE}\n\n{line}\n\n{PROSE}")[0].headings == []


def test_a_text_of_one_line_is_a_passage_however_it_looks(read):
    assert blocks(read("a.txt", "WE SHOULD BAN WHALING")[0], Kind.PARAGRAPH) == ["WE SHOULD BAN WHALING"]


def test_a_table_of_contents_does_not_repeat_the_headings(read):
    chapters = ["CHAPTER I. DAWN", "CHAPTER II. NOON", "CHAPTER III. DUSK"]
    (document,) = read("a.txt", "\n\n".join(["CONTENTS", *chapters, *(f"{name}\n\n{PROSE}" for name in chapters)]))
    assert document.headings == ["CONTENTS", *chapters]
    assert blocks(document, Kind.TABLE) == chapters


def test_gutenbergs_header_and_licence_are_dropped(read):
    (document,) = read(
        "pg1.txt",
        "The Project Gutenberg EBook of Roads\n\nTitle: Roads and\n       Paths\n\nAuthor: Anonymous\n\n"
        "*** START OF THIS PROJECT GUTENBERG EBOOK ROADS AND\nPATHS ***\n\nProduced by volunteers\nonline\n\n"
        f"{PROSE}\n\nEnd of Project Gutenberg's Roads\n\n*** END OF THIS PROJECT GUTENBERG EBOOK ROADS ***\n\nLicence.",
    )
    assert (document.title, document.metadata, document.body) == (
        "Roads and Paths",
        {"author": "Anonymous"},
        PROSE.strip(),
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_any_common_encoding_gives_the_same_text(read, encoding):
    text = "Le café était fermé, et l’élève déçu répéta qu’il préférait être à côté de la fenêtre. C’était l’été."
    (document,) = read("a.txt.gz", gzip.compress(text.encode(encoding)))
    assert (document.text, document.language, document.title) == (text, "fr", "a")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", b"", "empty"),
        ("a.txt", " \n\n", "empty"),
        ("a.txt", b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 8, "binary"),
        ("a.txt", bytes(2000), "binary"),
        ("a.txt.gz", gzip.compress(b"Some words.")[:-6], "gzip"),
        ("a.xyz", "Some words.", r"\.xyz"),
    ],
    ids=range(6),
)
def test_a_bad_file_is_refused_with_its_cause(read, name, content, cause):
    with pytest.raises(LecternError, match=cause):
        read(name, content)


def test_a_wrong_encoding_is_not_papered_over(read):
    with pytest.raises(LecternError, match="not valid utf-8"):
        read("a.txt", "café".encode("cp1252"), encoding="utf-8")


WRITTEN = {
    "de": "Die alte Fähre lag den ganzen Winter über am Ufer, weil niemand im Dorf sie noch flicken wollte.",
    "ru": "Старый паром всю зиму простоял у берега, потому что никто в деревне не хотел его чинить.",
    "he": "המעבורת הישנה עמדה כל החורף ליד החוף, כי איש בכפר לא רצה לתקן אותה לפני בוא האביב הקרוב.",
    "en": "THE OLD FERRY LAY ON THE BANK ALL WINTER, AS NOBODY IN THE VILLAGE WOULD MEND IT OR SELL IT.",
}


@pytest.mark.parametrize("language", WRITTEN)
@pytest.mark.parametrize(
    ("indent", "line_end", "gap"),
    [("", "\n\n", "\n\n\n\n"), ("    ", "\n\n", "\n\n"), ("\t", "\n", "\n"), ("  ", "\r\n", "\r\n"), ("", "\n", "\n")],
)
def test_a_typescript_has_its_paragraphs_however_they_are_set_off(read, language, indent, line_end, gap):
    paragraphs = [f"{WRITTEN[language]} {WRITTEN[language]}", WRITTEN[language]]
    typed = gap.join(indent + line_end.join(textwrap.wrap(paragraph, 56)) for paragraph in paragraphs)
    assert blocks(read("a.txt", typed)[0], Kind.PARAGRAPH) == paragraphs


@pytest.mark.parametrize(
    "lines",
    [
        [
            "the boats went out before the dawn",
            "my uncle sells the fish on the quay",
            "we came back late in the evening",
        ],
        ["The wind is in the willow tree,", "The moon is on the silent sea,", "And no one comes to call on me."],
    ],
)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_lines_that_were_not_wrapped_stay_apart(read, lines, gap):
    assert blocks(read("a.txt", gap.join(lines))[0]) == lines


@pytest.mark.parametrize(
    ("text", "headings"),
    [
        ("МОЙ ГОРОД\n\nМОЙ ГОРОД СТОИТ НА РЕКЕ.\n\nЯ ЕГО ЛЮБЛЮ.\n\nОН СТАР.", ["МОЙ ГОРОД"]),
        ("ICH WOHNE AM MEER\nICH HABE EIN BOOT\nES IST ROT", []),
        ("CHAPTER I\n\nIT RAINED ALL DAY.\n\nWE STAYED IN.", ["CHAPTER I"]),
        (f"OF THE PASSIONS.\n\n{PROSE}", ["OF THE PASSIONS."]),
    ],
    ids=range(4),
)
def test_capitals_mark_a_heading_only_among_small_letters(read, text, headings):
    assert read("a.txt", text)[0].headings == headings


def test_only_a_guessed_encoding_is_noted(read):
    text = "Le café était fermé, et l’élève déçu répéta qu’il préférait être à côté de la fenêtre."
    assert read("a.txt", text.encode("cp1252"))[0].decoding[:2] == ("cp1252", True)
    assert read("a.txt", text.encode("cp1252"), encoding="Windows-1252")[0].decoding[:2] == ("cp1252", False)
    assert [read("a.txt", saved)[0].decoding for saved in (text, text.encode("utf-16"), "Plain.")] == [None] * 3
