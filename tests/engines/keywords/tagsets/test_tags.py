from datetime import date

import pytest

from engines.errors import LecternError
from engines.keywords.tagsets.duplicates import likely_duplicates, nearly
from engines.keywords.tagsets.patterns import patterns
from engines.keywords.tagsets.related import related_documents
from engines.keywords.tagsets.selection import selected_phrase
from engines.keywords.tagsets.tagset import Completions, Entry, Rename, build_tagset
from engines.keywords.tagsets.typed import typed_tags
from engines.readers.pasted import compose
from engines.text.document import Kind


def test_a_tag_takes_its_commonest_spelling_and_counts_a_document_once():
    tagset = build_tagset({"a": ["NASA", "nasa"], "b": ["NASA"], "c": ["NASA", "space"]})
    assert [(tag.name, tag.uses) for tag in tagset.tags.values()] == [("NASA", 3), ("space", 1)]


def test_renames_chain_and_a_label_that_two_tags_share_stands_for_neither():
    entries = [Entry("bank", ("shore", "lender")), Entry("coast", ("shore",))]
    tagset = build_tagset({"a": ["lender"]}, entries, [Rename(["bank"], "banks"), Rename(["banks"], "Finance")])
    assert tagset.keywords == {"a": ["Finance"]}
    assert [tagset.spelling(label) for label in ("LENDER", "bank", "shore")] == ["Finance", "Finance", "shore"]


def test_completions_put_beginnings_first_find_other_labels_and_leave_out_what_is_blocked():
    keywords = {"a": ["metadata", "open data", "database", "data loss"], "b": ["metadata"]}
    complete = Completions(build_tagset(keywords, [Entry("statistics", ("data science",))], blocked=["data loss"]))
    assert complete(" DATA") == ["database", "statistics", "open data", "metadata"]
    assert complete("") == complete("zebra") == []


def test_a_rare_shared_tag_relates_more_than_a_common_one():
    tagset = build_tagset({"own": ["news", "otters"], "a": ["otters"], "b": ["news"], "c": ["news"], "d": ["sport"]})
    related = related_documents(tagset, ["News", "otters"], "own", 5)
    assert related == [("a", ["otters"]), ("c", ["news"]), ("b", ["news"])]


@pytest.mark.parametrize(
    ("kept", "other", "reason"),
    [
        ("e-mail", "Email", "spacing or accents"),
        ("mobile app", "mobile apps", "inflection"),
        ("freedom of speech", "speech freedom", "word order"),
        ("accessibility", "accessibilty", "spelling"),
        ("General Services Administration", "GSA", "abbreviation"),
        ("Flooding", "floods", "word ending"),
        ("Harbour", "harbor", "spelling"),
        ("theatre", "theater", "spelling"),
        ("policy", "police", None),
        ("C", "C++", None),
        ("aid", "AIDS", None),
        ("Web 2.0", "Web 20", None),
    ],
)
def test_likely_duplicates(kept, other, reason):
    assert likely_duplicates([kept, other], "en") == ([(other, kept, reason)] if reason else [])


@pytest.mark.parametrize(
    ("typed", "tags"),
    [
        (" a ,b;; A, ", ["a", "b"]),
        ("washington, d.c., OTTERS", ["Washington, D.C.", "Otters"]),
        ('"Paris, Texas", 10,000 steps', ["Paris, Texas", "10,000 steps"]),
        ("東京、京都", ["東京", "京都"]),
        (",", []),
    ],
)
def test_commas_part_typed_tags_unless_they_belong_to_one(typed, tags):
    assert typed_tags(typed, build_tagset({"a": ["Washington, D.C.", "Otters"]})) == tags


def test_a_new_tag_is_compared_with_the_old_ones_only():
    near = nearly(["Open-Data", "cat", "cats", "acessibility"], ["open data", "app", "apps", "Accessibility"], "en")
    assert near == {"Open-Data": "open data", "acessibility": "Accessibility"}


def test_articles_that_nobody_has_tagged_make_no_tag_fade_and_years_alone_are_periods():
    tags = {f"{n}": ["river"] if n < 30 else [] for n in range(60)}
    found = patterns(tags, {id_: date(2000 + int(id_) // 20, 1, 1) for id_ in tags})
    assert found.periods == ["2000", "2001"] and [len(ids) for ids in found.timelines[0].ids] == [20, 10]
    assert not found.fading and [(few.name, len(few.ids)) for few in found.too_few] == [
        ("No tags", 30),
        ("One tag", 30),
    ]
    assert patterns(tags, {}).timelines == [] and patterns({}, {}).since is None


def test_the_first_line_of_an_article_is_its_headline_unless_it_is_a_sentence():
    article = compose("a", "Otters return\r\nThey were seen on Monday.", "et")
    assert (article.title, article.blocks[0].kind, article.language) == ("Otters return", Kind.TITLE, "et")
    plain = compose(
        "a", "Les loutres sont revenues dans la rivière.\n\nOn les a vues lundi, près du vieux moulin.", "et"
    )
    assert (plain.blocks[0].kind, plain.language) == (Kind.PARAGRAPH, "fr")
    with pytest.raises(LecternError, match="million characters"):
        compose("a", "word " * 300_000, "en")


@pytest.mark.parametrize(
    ("selected", "phrase"),
    [(" “open\ndata”, ", "open data"), ("C++.", "C++"), (".NET ", ".NET"), ("U.S.", "U.S."), ("word " * 50, "")],
)
def test_selected_words_lose_what_stands_around_them(selected, phrase):
    assert selected_phrase(selected, (0, len(selected))) == phrase
