"""The texts are model-written."""

import math

import pytest
from scipy.stats import chi2_contingency

from workbench.notebook import open_project

TEXTS = [
    {
        "id": "a",
        "side": "sea",
        "date": "2020-03-05",
        "text": "The sea, the sea is free. Will the old ship sail? Mr. Lee developed the ship.",
    },
    {
        "id": "b",
        "side": "land",
        "keywords": ["Will"],
        "text": "Free will is not free.\n\nWe develop the land and think. She thought twice.",
    },
]


@pytest.fixture
def path(project_of):
    return project_of(*TEXTS).path


def matches(rows, path, query, *options):
    return [row["match"] for row in rows("words", "find", path, query, *options)]


def test_a_word_finds_its_forms_and_a_phrase_stays_within_its_sentence(rows, path):
    assert matches(rows, path, "develop") == matches(rows, path, "developing") == ["developed", "develop"]
    assert matches(rows, path, '"develop"') == ["develop"]
    assert matches(rows, path, "think") == ["think", "thought"]
    assert matches(rows, path, "be") == ["is", "is"]
    assert matches(rows, path, "sea the | mr lee") == ["sea, the", "Mr. Lee"]
    (line,) = rows("words", "find", path, "free will")
    assert line == {"document": "b", "left": "", "match": "Free will", "right": " is not free.", "start": 0, "end": 9}


def test_lines_are_sorted_sampled_and_summed_by_a_field(rows, path):
    following = [row["right"].split()[0].strip(",.") for row in rows("words", "find", path, "the", "--sort", "R1")]
    assert following == ["land", "old", "sea", "sea", "ship"]
    assert [row["document"] for row in rows("words", "find", path, "free", "--sort", "side")] == ["b", "b", "a"]
    assert len(rows("words", "find", path, "*", "--sample", 7)) == 7
    rates = rows("words", "find", path, "free", "--by", "side")
    assert [(row["value"], row["frequency"], row["words"]) for row in rates] == [("land", 2, 14), ("sea", 1, 16)]
    for field, wanted in ("year", {"2020": 1, "(none)": 2}), ("tag", {"Will": 2, "(none)": 1}):
        assert {row["value"]: row["frequency"] for row in rows("words", "find", path, "free", "--by", field)} == wanted


def test_the_list_counts_no_punctuation(rows, path):
    the, free, *_ = rows("words", "list", path)
    assert the == pytest.approx(
        {"word": "the", "frequency": 5, "per_million": 5e6 / 30, "texts": 2, "dispersion": 4 / 5 - 16 / 30}
    )
    assert (free["word"], free["frequency"]) == ("free", 3)
    pooled = rows("words", "list", path, "--lemmas", "--no-stop-words", "--min-frequency", 2)
    assert [row["word"] for row in pooled] == ["free", "develop", "sea", "ship"]
    assert [row["word"] for row in rows("words", "list", path, "--ngram", 2, "--min-frequency", 2)] == ["the sea"]


def test_a_collocate_counts_once_for_each_occurrence_in_whose_span_it_stands(rows, path):
    found = {row["word"]: row for row in rows("words", "collocates", path, "sea", "--span", 2)}
    assert {word: row["frequency"] for word, row in found.items()} == {"the": 3, "sea": 2, "is": 1, "free": 1}
    assert found["the"]["log_dice"] == pytest.approx(14 + math.log2(2 * 3 / (2 + 5)))


def test_keyness_agrees_with_scipy(rows, path):
    found = {
        row["word"]: row for row in rows("words", "keyness", path, "--where", "side=sea", "--against", "side=land")
    }
    statistic = chi2_contingency([[4, 12], [1, 13]], correction=False, lambda_="log-likelihood").statistic
    assert (found["the"]["frequency"], found["the"]["reference_frequency"]) == (4, 1)
    assert found["the"]["log_likelihood"] == pytest.approx(statistic)
    assert found["the"]["log_ratio"] == pytest.approx(math.log2((4 / 16) / (1 / 14)))
    assert found["land"]["log_ratio"] == pytest.approx(math.log2((0.5 / 16) / (1 / 14)))
    general = [row["word"] for row in rows("words", "keyness", path, "--general", "--top", 3)]
    assert {"sea", "ship"} < set(general)


def test_word_classes_and_relations_come_from_the_parse(project_of):
    text = "The bright light fills the room. We light a candle and a lamp. The candle was bought by a tall child."
    tables = open_project(project_of({"id": "a", "text": text}).path)
    assert list(tables.concordance("light/verb")["left"].str[-3:]) == ["We "]
    assert list(tables.concordance("/ADJ /NOUN")["match"]) == ["bright light", "tall child"]
    related = {
        ("light", "modifiers"): ["bright"],
        ("light", "subject-of"): ["fill"],
        ("light", "objects"): ["candle", "lamp"],
        ("candle", "object-of"): ["buy", "light"],
        ("lamp", "and-or"): ["candle"],
    }
    for (word, relation), wanted in related.items():
        assert sorted(tables.collocates(word, relation=relation, lemmas=True)["word"]) == wanted


@pytest.mark.parametrize(
    ("language", "text", "query", "line"),
    [
        ("ru", "Он ценит свобо́ду слова. Слова свободны.", "свобода слово", ["Он ценит ", "свобо́ду слова"]),
        ("ja", "猫が走る。犬も公園を走った。", "公園を走る", ["猫が走る。犬も", "公園を走っ"]),
        ("he", "הוא אמר שָׁלוֹם לכולם.", "שלום", ["הוא אמר ", "שָׁלוֹם"]),
        ("de", "Die Straße ist lang. Sie kam z.B. gestern.", "kam ... gestern", ["Sie ", "kam z.B. gestern"]),
    ],
)
def test_other_scripts_and_languages(rows, project_of, language, text, query, line):
    if language == "ja":
        pytest.importorskip("sudachipy")
    (found,) = rows("words", "find", project_of({"id": "a", "text": text, "language": language}).path, query)
    assert found["left"].endswith(line[0])
    assert found["match"] == line[1]


def test_old_spellings_are_found_only_when_asked_for(rows, project_of):
    path = project_of({"id": "a", "year": 1651, "text": "The Libertie of subjects is not liberty."}).path
    assert matches(rows, path, "liberty") == ["liberty"]
    assert matches(rows, path, "liberty", "--old-spellings") == ["Libertie", "liberty"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["find", "free (will"], "never closed. See character 6: free ▸(will"),
        (["list", "--ngram", 6], "from 1 to 5 words"),
        (["collocates", "sea", "--span", 0], "at least one word"),
        (["collocates", "sea", "--relation", "friend"], "no relation “friend”"),
        (["keyness", "--where", "side=sea", "--against", "id=a"], "No text is left"),
        (["find", "sea", "--by", "era"], "has the field “era”"),
    ],
)
def test_what_cannot_be_answered_says_why(lectern, path, arguments, message):
    status, _, errors = lectern("words", arguments[0], path, *arguments[1:])
    assert status == 1
    assert message in errors[-1]
