import pytest

from engines.errors import LecternError


def test_markup_becomes_blocks(read):
    (document,) = read(
        "a.md",
        "# Roads\n\nA *long* [road](http://example.org)[^1]\nruns &amp; ends.\n\n## Paths\n\n> Keep left.\n\n"
        "- one\n- two\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n<!-- draft -->\n\n[^1]: Unpaved.\n",
    )
    assert [(block.kind, document.text_of(block), block.level) for block in document.blocks] == [
        ("title", "Roads", 0),
        ("paragraph", "A long road runs & ends.", 0),
        ("heading", "Paths", 2),
        ("quotation", "Keep left.", 0),
        ("paragraph", "one", 0),
        ("paragraph", "two", 0),
        ("table", "a | b\n1 | 2", 0),
        ("note", "Unpaved.", 0),
    ]


def test_front_matter_describes_the_document(read):
    (document,) = read(
        "a.md", "---\nTitle: Roads\ndate: 2020-01-02\ntags: [travel, no]\nlang: en-GB\n---\n# Roads\n\nText."
    )
    assert (document.title, document.keywords, document.language) == ("Roads", ("travel", "no"), "en")
    assert (document.metadata, document.body) == ({"date": "2020-01-02", "year": "2020"}, "Text.")


def test_several_top_headings_are_chapters_not_a_title(read):
    (document,) = read("book.md", "# One\n\nText.\n\n# Two\n\nMore.")
    assert (document.title, document.headings) == ("book", ["One", "Two"])


def test_broken_front_matter_is_named(read):
    with pytest.raises(LecternError, match="YAML"):
        read("a.md", "---\ntitle: a: b: [\n---\nText.")


def test_a_page_that_has_only_its_title_still_has_a_body(read):
    assert read("a.md", "---\ntitle: Gallery\n---\n# Gallery\n\n![](a.png)")[0].body == "Gallery"


def test_a_line_break_in_html_parts_words(read):
    assert read("a.md", "One<br>two <b>th</b>ree")[0].text == "One\ntwo three"
