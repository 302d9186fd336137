"""Which words of a text are a tag, and which stay whole. The texts are model-written."""

import pytest

from engines.keywords.copyright import notice_spans
from engines.keywords.house_style import HouseStyle
from engines.keywords.labels import Labels
from engines.keywords.matching import PhraseMatcher
from engines.keywords.methods import suggest
from engines.keywords.suggestions import Knowledge, Suggestion, shortlist
from engines.keywords.tagsets.tagset import Entry, build_tagset
from engines.progress import silent
from engines.text.index import Corpus, index_shard, join_shards


def tags_in(text, tags, language="en"):
    return sorted(PhraseMatcher(tags, language, Labels(tags, language)).find(text))


def tagset_of(*tags, is_restricted=False):
    return build_tagset({}, [Entry(tag) for tag in tags], is_restricted=is_restricted)


@pytest.fixture
def suggested(read, cache):
    def of_text(text, language, method="phrases", tags=()):
        documents, corpus = read("a.txt", text, language=language), Corpus(cache, "corpus")
        index_shard(Corpus(cache, "shard"), documents, silent)
        join_shards(corpus, ["shard"], silent)
        (found,) = suggest(method, documents, Knowledge(corpus, tagset_of(*tags)), 10, {}, silent)
        return [suggestion.phrase for suggestion in found]

    return of_text


@pytest.mark.parametrize(
    ("language", "tag", "form", "relative"),
    [
        ("en", "University", "universities", "universe"),
        ("en", "Organs", "organ", "organic"),
        ("en", "Communism", "communism's", "community"),
        ("en", "Accounting", "accounting", "accounts"),
        ("en", "Markets", "market", "marketing"),
        ("en", "Policing", "policing", "police"),
        ("en", "Economics", "economics", "economic"),
        ("en", "Tokenizers", "tokenizer", "tokenization"),
        ("en", "Public Relations", "public relation", "publication related"),
        ("fr", "Nationalisme", "nationalismes", "nationale"),
        ("fr", "données", "donnée", "donneur"),
        ("es", "Comunismo", "comunismos", "comunidad"),
        ("it", "Formazione", "formazioni", "forma"),
        ("de", "Zeitung", "Zeitungen", "Zeit"),
        ("de", "Spieler", "Spielern", "Spiel"),
        ("nl", "Vrijheid", "vrijheden", "vrij"),
        ("sv", "Frihet", "friheten", "fri"),
        ("ru", "Безопасность", "безопасности", "безопасный"),
        ("ru", "выборы", "выборах", "выборка"),
    ],
)
def test_a_tag_matches_its_inflection_and_not_its_relative(language, tag, form, relative):
    assert tags_in(form, [tag], language) == [tag]
    assert tags_in(relative, [tag], language) == []
    style = HouseStyle(tagset_of(tag, is_restricted=True), language)
    assert style.spelling(relative) == relative


def test_capitals_say_nothing_where_half_of_the_tags_have_them():
    tags = ["Hound", "Otter", "marsh", "forest"]
    assert tags_in("The hounds chased an otter into the marsh.", tags) == ["Hound", "Otter", "marsh"]


def test_the_names_of_a_list_may_be_as_many_as_its_small_tags():
    style = HouseStyle(tagset_of("Shell", "Turkey", "Disney+", "Yahoo!", "Node.js", "beach", "oil"), "en")
    assert [style.spelling(phrase) for phrase in ("shells", "beaches")] == ["shells", "beach"]


def test_a_list_in_title_case_matches_small_letters_beside_an_archive_of_small_tags():
    archive = {"a": ["marsh", "forest", "harbour", "meadow", "weather", "fence"]}
    tagset = build_tagset(archive, [Entry(tag) for tag in ("Hound", "Otter", "Climate Change", "AIDS")])
    spelt = map(HouseStyle(tagset, "en").spelling, ("otters", "climate change", "aids"))
    assert list(spelt) == ["Otter", "Climate Change", "aids"]


HOUSE = ["RAM", "SWIFT", "NASA", "Shell", "Turkey", "White House", "aid", "beach", "oil", "farming", ".NET"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A swift ram ate a shell by the white house, beside the turkeys and a net.", []),
        ("Banks in Turkey use SWIFT, and Shell needs more RAM.", ["RAM", "SWIFT", "Shell", "Turkey"]),
        ("Shell drills again.", ["Shell"]),
        ("Shell collecting is fun, and each shell differs.", []),
        ("They say that Shell owns a shell company.", ["Shell"]),
        ("Nasa and the White House study AIDS with .net tools.", [".NET", "NASA", "White House"]),
        ("OUR TOWN AIDS ITS BEACHES", ["aid", "beach"]),
    ],
)
def test_capitals_tell_where_the_house_writes_common_nouns_small(text, expected):
    assert tags_in(text, HOUSE) == expected


def test_capitals_tell_nothing_where_every_tag_has_them():
    text = "The oil and the shell lay on the beaches."
    assert tags_in(text, ["Oil", "Shell", "Beach"]) == ["Beach", "Oil", "Shell"]
    assert tags_in(text, ["OIL", "BEACHES", "WATER SUPPLY"]) == ["BEACHES", "OIL"]


def test_a_phrase_that_only_looks_like_a_tag_is_not_offered_as_it():
    ranking = [Suggestion(phrase, 1, []) for phrase in ("ram", "shells", "Shell", "Beaches", "farm")]
    styled = HouseStyle(tagset_of(*HOUSE), "en").applied_to(ranking)
    assert [suggestion.phrase for suggestion in styled] == ["shells", "Shell", "beach", "farm"]


def test_relatives_are_two_tags_and_rejecting_one_leaves_the_other(suggested):
    tags = ["Organs", "Organization"]
    assert sorted(suggested("The organization flies organs out.", "en", "tagset", tags)) == sorted(tags)
    ranking = [Suggestion(tag, 1, []) for tag in tags]
    assert [kept.phrase for kept in shortlist(ranking, 5, ["organ"], "en", varied=True)] == ["Organization"]


@pytest.mark.parametrize(
    ("language", "name", "half"),
    [
        ("en", "D’Angelo", "Angelo"),
        ("en", "Hawai'i", "Hawai"),
        ("en", "Rio de Janeiro", "Janeiro"),
        ("en", "Marks & Spencer", "Spencer"),
        ("en", "Val d'Isère", "Val"),
        ("en", "Crohn's disease", "Crohn"),
        ("en", "FTSE 100", "FTSE"),
        ("en", "Apollo 11", "Apollo"),
        ("en", "ASP.NET", "NET"),
        ("de", "Bürger*innen", "Bürger"),
        ("de", "Côte d'Azur", "Azur"),
        ("fr", "étudiant·es", "étudiant"),
        ("fr", "O'Connor", "Connor"),
        ("uk", "Комп'ютер", "Комп"),
        ("he", "צה״ל", "צה"),
    ],
)
def test_a_name_is_suggested_whole(suggested, language, name, half):
    found = suggested(f"1, {name}; 2, {name}; 3, {name}.", language)
    assert name in found
    assert half not in found


def test_a_listed_tag_is_suggested_among_the_phrases_although_it_stands_only_once(suggested):
    text = "Investors sold after Moody´s cut the U.S. rating, and the Dow 30 index fell as workers’ rights grew."
    tags = ["Moody's", "Dow 30", "workers' rights"]
    assert set(tags) <= set(suggested(text, "en", tags=tags))


def test_a_date_or_a_figure_is_no_name(suggested):
    found = suggested("See Figure 2 on March 3. Figure 2 was drawn on March 3 in Oslo 2019, after Oslo 2019.", "en")
    assert not [phrase for phrase in found if any(map(str.isdigit, phrase))]


@pytest.mark.parametrize(
    "notice",
    [
        "© 2019 Wiley Periodicals, Inc. All rights reserved.",
        "(C) 2004 Elsevier B.V. All rights reserved.",
        "Copyright © 2018 J. Smith and K. Lee. Published by Hindawi Limited.",
        "Copyright 2011 IEEE.",
        "© 2023 by the authors. Licensee MDPI, Basel, Switzerland.",
        "© 2020. The Authors.",
    ],
)
def test_a_copyright_line_is_found_before_or_after_the_abstract(notice):
    abstract = "We count the moths of Ben Nevis. Copyright was no obstacle."
    for text in (f"{abstract} {notice}", f"{notice} {abstract}"):
        covered = {place for start, end in notice_spans(text) for place in range(start, end)}
        assert "".join(c for place, c in enumerate(text) if place not in covered).strip(". ") == abstract.strip(".")


def test_a_publisher_that_the_text_is_about_is_still_suggested(suggested):
    found = suggested("Libraries left Wiley over prices. © 2021 Wiley and Hindawi Limited.", "en")
    assert "Wiley" in found
    assert not any("Hindawi" in phrase for phrase in found)
