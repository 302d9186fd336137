import pytest

from engines.citations.apparatus import apparatus_of
from engines.citations.places import Places
from engines.text.document import Kind
from engines.text.sections import Attribution, attributed

FILLER = "This sentence only gives the paragraph some length, so that nobody takes it for a heading."


def place_of(document, words):
    start = document.text.index(words)
    return str(Places(document).of((start, start + len(words))))


def book(*blocks):
    """A line with a star is a paragraph, and any other a heading."""
    return "\n\n".join(f"{block[:-1]} {FILLER}" if block.endswith("*") else f"## {block}" for block in blocks)


@pytest.mark.parametrize(
    ("blocks", "place"),
    [
        (["PART I", "CHAPTER I", "One.*", "PART II. OF LAW", "CHAPTER XXI", "Here.*"], "part 2, ch. 21, ¶ 1"),
        (["CHAPTER I", "One.*", "CHAPTER II", "Two.*", "A marginal heading", "Here.*"], "ch. 2, ¶ 2"),
        # Which division holds which differs from book to book.
        (["SECTION I", "One.*", "SECTION II", "PART I", "Two.*", "PART II", "Here.*"], "sect. 2, part 2, ¶ 1"),
        (["PART I", "SECT. I", "One.*", "PART II", "SECT. I", "Here.*"], "part 2, sect. 1, ¶ 1"),
        (["CHAPTER III", "One.*", "CHAPTER IV", "Sect. 22. Two.*", "Here.*"], "ch. 4, § 22"),
        (["Première partie", "Un.*", "Seconde partie", "Here.*"], "part 2, ¶ 1"),
        (["PREFACE", "One.*", "Here.*", "CHAPTER I", "Two.*"], "preface, ¶ 2"),
        (
            ["Introduction", "I. Of Knowing", "One.*", "II. Of Judging", "Here.*", "PART I", "X.*"],
            "introduction, sect. 2, ¶ 1",
        ),
        (["CHAPTER I", "Section I. Of Use § 4", "Here.*"], "ch. 1, sect. 1, § 4, ¶ 1"),
        (["Of Tides", "One.*", "Of Winds", "Here.*"], "“Of Winds”, ¶ 1"),
        (["PART I", "DEFINITIONS", "I. One.*", "II. Here.*"], "part 1, def. 2"),
        (["PART II", "PROPOSITIONS", "PROP. VII. One.*", "Proof.--Two.*", "Note.--Here.*"], "part 2, prop. 7, note"),
        (["PART II", "PROPOSITIONS", "PROP. XIII. One.*", "AXIOM I. Here.*"], "part 2, ax. 1 after prop. 13"),
        (["CHAPTER I", "One.*", "[1] Here.*", "Two.*"], "ch. 1, n. 1"),
        (["CHAPTER I", "One.*", "[1] A note.*", "Here.*"], "ch. 1, ¶ 2"),
        (["CHAPTER I", "One.*", "[Footnote: A note.]*", "Here.*"], "ch. 1, ¶ 2"),
        (["CHAPTER I", "One.*", "[Footnote 4 It begins.*", "Here.*", "It ends.]*", "Two.*"], "ch. 1, n. 4"),
        (["CHAPTER I", "One.*", "[Footnote 4. It begins.*", "It [sic] ends.]*", "Here.*"], "ch. 1, ¶ 2"),
        (["CHAPTER I", "One.*", "[Footnote 4. Never closed.*", "Here.*", "[Footnote 5. Closed.]*"], "ch. 1, ¶ 2"),
        (["PART II", "PROP. I. One.*", "Corollary.--Two.*", "Proof.--Here.*"], "part 2, prop. 1, cor., proof"),
        # A list is no numbering of the work.
        (["CHAPTER I", "Reasons.*", "1\\. One.*", "2\\. Here.*"], "ch. 1, ¶ 3"),
        (["CHAPTER I", *(f"{n}\\. {'Here' if n == 14 else 'One'}.*" for n in range(1, 16))], "ch. 1, § 14"),
    ],
)
def test_a_place_is_the_one_that_a_scholar_would_cite(read, blocks, place):
    (document,) = read("book.md", "# A Book\n\n" + book(*blocks), language="en")
    assert place_of(document, "Here") == place


def test_starred_notes_and_subheadings_are_no_paragraphs(read):
    text = f"CHAPTER I\n\nA claim.* {FILLER}\n\n* Its note. {FILLER}\n\nHow is Such a Claim Possible?\n\nNext. {FILLER}"
    (document,) = read("book.txt", text, language="en")
    assert [place_of(document, words) for words in ("Its note", "Next")] == ["ch. 1, ¶ 1, note", "ch. 1, ¶ 2"]


def tei(body):
    header = "<teiHeader><fileDesc><titleStmt><title>A Dialogue</title></titleStmt></fileDesc></teiHeader>"
    return f'<TEI xmlns="http://www.tei-c.org/ns/1.0">{header}<text><body>{body}</body></text></TEI>'


def test_standard_pages_and_printed_pages_come_before_a_count_of_paragraphs(read):
    stones = '<milestone unit="section" n="327a"/>I went down. <milestone unit="section" n="327b"/>We prayed.'
    (dialogue,) = read("a.xml", tei(f'<div type="book" n="1"><head>Book I</head><p>{stones}</p></div>'), language="en")
    assert place_of(dialogue, "We prayed") == "bk. 1, 327b"
    assert place_of(dialogue, "down. We") == "bk. 1, 327a–327b"

    stones = '<milestone unit="section" n="18"/><milestone unit="chapter" n="5"/>Friends are good.'
    assert place_of(read("b.xml", tei(f"<p>{stones}</p>"), language="en")[0], "Friends") == "ch. 5, § 18"

    page = '<span role="doc-pagebreak" class="pagebreak" title="{}"></span>'
    html = f"<h2>Chapter 3</h2><p>{page.format(41)}It begins {page.format(42)}and it ends. {FILLER}</p>"
    (printed,) = read("c.html", html, language="en")
    assert [place_of(printed, words) for words in ("it ends", "begins and")] == ["ch. 3, p. 42", "ch. 3, pp. 41–42"]


def test_an_introduction_about_the_author_is_pointed_out_and_the_authors_own_is_not(read):
    def found(introduction):
        blocks = book("INTRODUCTION", f"{introduction}*", "CHAPTER I", "One.*", "TRANSLATOR'S NOTES", "Two.*")
        blocks += "\n\n" + book("REFERENCES", "Lee, Ebb. Lee, Flow. Lee, Neap.*")
        front = "---\ntitle: Tides\nauthor: Ann Lee\ntranslator: Bo Chen\n---\n\n"
        (document,) = read("book.md", front + blocks, language="en")
        return [(one.title, one.likely_author) for one in apparatus_of(document)]

    notes = ("Translator's notes", "Bo Chen")
    assert found("Lee was born early. Lee wrote late. We honour Lee.") == [("Introduction", "Bo Chen"), notes]
    assert found("I was born early. I wrote late.") == [notes]


def test_a_plain_text_with_no_fields_has_its_introduction_and_a_run_in_note_pointed_out(read):
    note, about = f"1764 EDITOR'S NOTE This edition is the best. {FILLER}", f"Lee wrote. Lee died. Hail Lee. {FILLER}"
    blocks = "TIDES", "By Ann Lee", note, "INTRODUCTION", about, "CHAPTER I", FILLER
    (document,) = read("tides-1.txt", "\n\n".join(blocks), language="en")
    introduction, editors = apparatus_of(document)
    assert (introduction.title, editors.title, editors.work) == ("Introduction", "Editor's note", "Tides")
    decided = attributed(document, dict.fromkeys(editors.sections, Attribution(excluded=True)))
    assert [decided.text_of(block) for block in decided.blocks if block.kind == Kind.EXCLUDED] == [note]
