"""What the formats allow, and few files use."""

import json
import zipfile
from io import BytesIO

import pytest

from engines.errors import LecternError
from engines.readers.formats import read_documents
from engines.readers.source import Source
from tests.engines.readers import made_files as made
from tests.engines.readers.made_files import blocks_of

BODIES = {
    "joined.docx": made.docx(
        "<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr><w:r><w:t>The α sea </w:t></w:r></w:p>"
        + made.word_paragraph("is calm.")
    ),
    "symbol.docx": made.docx(
        '<w:p><w:r><w:t>The </w:t><w:sym w:font="Symbol" w:char="F061"/><w:sym w:font="Wingdings" w:char="F061"/>'
        "<w:t> sea is calm.</w:t></w:r></w:p>"
    ),
    "a.odt": made.odt(
        '<text:section text:display="none"><text:p>No.</text:p></text:section><text:p>The α sea is calm.</text:p>'
    ),
    "a.jats": made.jats(
        "<p>The <abbrev>α<def><p>alpha</p></def></abbrev> sea<index-term><term>Sea</term></index-term> is calm.</p>"
    ),
    "a.tei": made.tei("<u>The α<pause/>sea <surplus>sea</surplus> is <expan>ca<am>~</am><ex>l</ex>m</expan>.</u>"),
    "a.epub": made.epub(
        "<p>The <epub:switch><epub:case>a</epub:case><epub:default>α</epub:default></epub:switch> sea is calm.</p>"
    ),
    "a.srt": "00:01,0 --> 00:02,0\nThe α sea\n00:00:02.000 --> 00:00:03.000\nis calm.\n",
    "a.vtt": "WEBVTT\nLanguage: en\n\n00:00:01,000 --> 00:00:02,000\nThe α sea is calm.\n",
}


@pytest.mark.parametrize("name", BODIES)
def test_the_text_is_what_a_reader_is_shown(read, name):
    assert [text for kind, text in blocks_of(read(name, BODIES[name])[0]) if kind != "abstract"] == [
        "The α sea is calm."
    ]


def test_a_cue_with_broken_times_is_not_lost_in_silence(read):
    with pytest.raises(LecternError, match="line 6"):
        read("a.srt", "1\n00:00:01,000 --> 00:00:02,000\nOne.\n\n2\n00:00:03 -> 00:00:04\nTwo.\n")


def test_jats_in_two_languages_gives_the_articles_own(read):
    other = '<title-group xml:lang="es"><article-title>Mareas</article-title></title-group>'
    other += '<abstract xml:lang="es"><p>Sí.</p></abstract>'
    content = (
        made.jats("")
        .replace("<article>", '<article xml:lang="en">')
        .replace("<article-meta>", f"<article-meta>{other}")
    )
    (document,) = read("a.xml", content)
    assert (document.title, document.body) == (made.TITLE, made.ABSTRACT)


def test_epub_gives_its_main_title_and_the_date_of_publication(read):
    with zipfile.ZipFile(BytesIO(made.epub("<p>Calm.</p>"))) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    more = '<title>A series</title><meta property="title-type" refines="#t">main</meta>'
    more += '<date event="conversion">2024</date>'
    parts["book/content.opf"] = parts["book/content.opf"].replace("<title>", f'{more}<title id="t">')
    (document,) = read("a.epub", made.zipped(parts))
    assert (document.title, document.metadata["year"]) == (made.TITLE, "2021")


def test_wordpress_gives_the_block_editors_footnotes(read):
    notes = json.dumps([{"content": "Newton says so.", "id": "a"}])
    meta = f"<wp:postmeta><wp:meta_key>footnotes</wp:meta_key><wp:meta_value>{notes}</wp:meta_value></wp:postmeta>"
    content = made.wordpress('<p>Calm.<sup class="fn"><a href="#a">1</a></sup></p>').replace(
        "<creator>", f"{meta}<creator>"
    )
    assert blocks_of(read("a.xml", content)[0])[1:] == [("paragraph", "Calm."), ("note", "Newton says so.")]


def test_bibtex_entries_may_share_a_key_and_inherit_from_a_volume(read):
    first, second, _ = read(
        "a.bib",
        "@inproceedings{Li2020, title={Owls}, crossref={Birds}}\n@article{Li2020, title={Bats \\cite{x}}}\n"
        "@proceedings{birds, title={On Birds}, year=2020}",
    )
    assert (first.id, second.id, second.title) == ("Li2020", "a.bib#2", "Bats")
    assert (first.metadata["journal"], first.metadata["year"]) == ("On Birds", "2020")


def test_csl_needs_no_date_and_keeps_a_names_particle(read):
    item = {
        "type": "book",
        "title": "Letters",
        "author": [{"family": "Gogh", "given": "V.", "non-dropping-particle": "van"}],
    }
    (document,) = read("a.json", json.dumps([item]))
    assert (document.body, document.author) == ("Letters", "van Gogh, V.")


def test_a_nexis_article_without_text_is_reported(write):
    head = ["Ferry", "The Post", "May 1, 2021", "Length: 2 words"]
    lines = [*head, "Body", "It&#39;s back.", "End of Document", *head, "End of Document"]
    path = write("a.docx", made.docx("".join(made.word_paragraph(line.replace("&", "&amp;")) for line in lines)))
    contents = read_documents(Source(path, "a.docx"))
    assert [document.body for document in contents.documents] == ["It's back."]
    assert [source[-8:] for source, _ in contents.left_out] == ["record 2"]
