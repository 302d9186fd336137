from engines.keywords.matching import locate
from engines.keywords.suggestions import Suggestion, shortlist


def ranked(*phrases):
    return [Suggestion(phrase, -rank, [(100 * rank, 100 * rank + 5)]) for rank, phrase in enumerate(phrases)]


def chosen(ranking, rejected=()):
    return [suggestion.phrase for suggestion in shortlist(ranking, 10, rejected, "en", varied=True)]


def test_other_forms_of_a_better_phrase_are_left_out():
    ranking = ranked("web sites", "Website", "freedom of speech", "speech freedom", "vitamin A", "vitamin C")
    assert chosen(ranking) == ["web sites", "freedom of speech", "vitamin A", "vitamin C"]


def test_a_rejected_phrase_is_left_out_in_any_form():
    assert chosen(ranked("mobile apps", "mobile"), rejected=["Mobile App"]) == ["mobile"]


def test_a_part_is_a_duplicate_only_if_it_seldom_stands_apart():
    whole = Suggestion("flood wall", 2, [(0, 10), (50, 60)])
    inside = Suggestion("wall", 1, [(6, 10), (56, 60), (80, 84)])
    apart = Suggestion("flood", 0, [(0, 5), (20, 25), (30, 35), (40, 45), (50, 55)])
    assert chosen([whole, inside, apart]) == ["flood wall", "flood"]


def test_one_word_does_not_fill_the_list():
    ranking = ranked("data set", "data base", "open data", "data science", "privacy")
    assert chosen(ranking) == ["data set", "data base", "open data", "privacy"]


def test_a_phrase_is_found_inflected_but_not_across_a_full_stop(read):
    text = "Wild mice ate the flood-walls. Beware the flood. Walls fall. The U.S. Army is here."
    (document,) = read("a.txt", text, language="en")
    found = locate(["flood wall", "wild mouse", "U.S. Army", "river", "AI"], document)
    assert {phrase: [text[a:b] for a, b in spans] for phrase, spans in found.items()} == {
        "flood wall": ["flood-walls"],
        "wild mouse": ["Wild mice"],
        "U.S. Army": ["U.S. Army"],
    }


def test_phrases_that_differ_in_a_small_word_or_a_sign_are_distinct():
    phrases = ["back pain", "third party", "US economy", "C++"]
    assert chosen(ranked(*phrases), rejected=["pain", "party", "economy", "C#"]) == phrases
