import datetime

import pytest

from engines.errors import LecternError
from engines.readers.formats import FORMATS, format_of
from engines.readers.source import Source
from tests.engines.readers import made_files as made
from tests.engines.readers.made_files import ABSTRACT, FIRST, HEADING, NOTE, SECOND, blocks_of

BODIES = {
    **dict.fromkeys(made.PAPERS, (("heading", HEADING), ("paragraph", FIRST), ("note", NOTE), ("paragraph", SECOND))),
    **dict.fromkeys(made.RECORDS, (("paragraph", FIRST), ("paragraph", SECOND))),
    **dict.fromkeys(made.REFERENCES, ()),
}


def test_every_format_has_a_file_here(write):
    sources = [Source(write(name, content), name) for name, content in made.EVERY_FORMAT.items()]
    assert set(map(format_of, sources)) == set(FORMATS)


@pytest.mark.parametrize("name", BODIES)
def test_the_same_paper_comes_out_of_every_format(read, name):
    (document,) = read(name, made.EVERY_FORMAT[name])
    assert (document.title, document.author, document.keywords) == (made.TITLE, made.AUTHOR, made.KEYWORDS)
    assert (document.metadata["date"], document.language) == ("2021-03-04", "en")
    assert blocks_of(document) == [("abstract", ABSTRACT), *BODIES[name]]


VERSE = {
    "a.docx": made.docx("<w:p><w:r><w:t>Break, break,</w:t><w:br/><w:t>O Sea!</w:t></w:r></w:p>"),
    "a.odt": made.odt("<text:p>Break, break,<text:line-break/>O Sea!</text:p>"),
    "a.epub": made.epub("<p><span>Break, break,</span>\n<br/>\n<span>O Sea!</span></p>"),
    "a.html": made.html('<div class="stanza"><p>Break, break,</p><p>O Sea!</p></div>'),
    "a.tei": made.tei("<lg><l>Break, break,</l><l>O Sea!</l></lg>"),
    "a.jats": made.jats(
        "<verse-group><verse-line>Break, break,</verse-line><verse-line>O Sea!</verse-line></verse-group>"
    ),
    "a.wxr": made.wordpress("Break, break,\nO Sea!"),
}


@pytest.mark.parametrize("name", VERSE)
def test_verse_keeps_its_lines(read, name):
    assert blocks_of(read(name, VERSE[name])[0])[-1] == ("paragraph", "Break, break,\nO Sea!")


def test_word_is_read_with_its_changes_accepted_and_without_field_codes(read):
    body = (
        "<w:p><w:r><w:t>The sea is </w:t></w:r><w:del><w:r><w:delText>calm</w:delText></w:r></w:del>"
        "<w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r>"
        '<w:ins><w:r><w:rPr><w:vanish w:val="0"/></w:rPr><w:t>rou</w:t></w:r></w:ins>'
        "<w:r><w:instrText>ADDIN ZOTERO</w:instrText><w:t>gh.</w:t></w:r></w:p>"
        f"<w:tbl><w:tr><w:tc>{made.word_paragraph('High')}</w:tc><w:tc>{made.word_paragraph('6:10')}</w:tc></w:tr></w:tbl>"
    )
    assert blocks_of(read("a.docx", made.docx(body))[0]) == [
        ("paragraph", "The sea is rough."),
        ("table", "High | 6:10"),
    ]


def test_a_bold_line_is_a_heading_where_no_styles_are_used(read):
    body = "<w:p><w:r><w:rPr><w:b/></w:rPr><w:t>spring tides</w:t></w:r></w:p>" + made.word_paragraph(FIRST)
    assert read("a.docx", made.docx(body))[0].headings == ["spring tides"]


def test_keywords_that_end_the_abstract_leave_it(read):
    (document,) = read("a.html", f"<p>Abstract: {ABSTRACT} Keywords: ebb; flow.</p><p>{FIRST}</p>")
    assert document.keywords == ("ebb", "flow")
    assert blocks_of(document) == [("abstract", ABSTRACT), ("paragraph", FIRST)]


def test_tei_gives_the_edited_reading_and_whole_words(read):
    body = (
        '<p>The <choice> <sic>see</sic> <corr>sea</corr> </choice> ri-\n<lb break="no"/>ses<pb/><fw>2</fw> daily.</p>'
    )
    assert blocks_of(read("a.xml", made.tei(body))[0])[-1] == ("paragraph", "The sea rises daily.")


def test_a_web_page_gives_its_article_without_the_site(read):
    menu = "".join(f'<li><a rel="tag" href="/tag/{n}">Section {n}</a></li>' for n in range(12))
    paragraphs = [f"{FIRST} {SECOND} {ABSTRACT} That makes {n} reasons to go on reading." for n in range(4)]
    (document,) = read(
        "a.html",
        f"<title>On Tides | The Harbour Post</title><nav><ul>{menu}</ul></nav><article><h1>On Tides</h1>"
        f'<p>{"</p><p>".join(paragraphs)}</p></article><div id="comments"><p>First!</p></div><footer>Donate</footer>',
    )
    assert (document.title, document.keywords) == ("On Tides", ())
    assert [text for _, text in blocks_of(document)] == paragraphs


def test_a_copy_protected_book_is_named_as_such(read):
    lock = {"META-INF/encryption.xml": '<e><CipherReference URI="book/1.xhtml"/></e>'}
    with pytest.raises(LecternError, match="copy-protected"):
        read("a.epub", made.epub("<p>x</p>", more=lock))


def test_a_treebank_keeps_its_parse_and_counts_a_contraction_once(read):
    (document,) = read("a.conllu", made.CONLLU)
    ((tokens,),) = document.given_parse
    assert (document.id, document.text) == ("harbour", "Er ist am Meer.")
    assert [(document.text[token.start : token.end], token.lemma, token.head) for token in tokens[2:5]] == [
        ("am", "an", 4),
        ("am", "der", 4),
        ("Meer", "Meer", 4),
    ]


def test_a_workbook_gives_its_sheets_of_texts_with_cells_as_typed(read):
    first = [["Survey"], [], ["ID", "Text", "Day"], [7.0, FIRST, datetime.datetime(2021, 3, 4)], []]
    documents = read("a.xlsx", made.xlsx([["Read me first"]], first, [["id", "text"], ["b", SECOND]]))
    assert [(d.id, d.text, d.metadata) for d in documents] == [("7", FIRST, {"day": "2021-03-04"}), ("b", SECOND, {})]


def test_a_broken_bibtex_entry_costs_only_itself(read):
    documents = read("a.bib", "@book{a, title = {Ebb}\n year = 1 2}\n@book{b, title = {Flow at 50% of $5}}")
    assert [(document.id, document.title) for document in documents] == [("b", "Flow at 50% of $5")]


def test_ris_that_went_through_a_word_processor_keeps_its_fields(read):
    (document,) = read("a.ris", made.REFERENCES["library.ris"].replace("AB  - ", "AB\xa0 – "))
    assert document.body == ABSTRACT


def test_a_list_saved_as_json_lines_is_read(read):
    assert [document.text for document in read("a.jsonl", '[\n{"text": "Ebb."},\n{"text": "Flow."}]')] == [
        "Ebb.",
        "Flow.",
    ]
