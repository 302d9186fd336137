"""The Japanese here is model-written."""

import sys

import pytest

JAPANESE = [
    {
        "id": subject,
        "language": "ja",
        "title": f"{subject}の研究",
        "abstract": f"本稿では{subject}の新しい手法を提案する。",
        "sections": [
            {"heading": "1 はじめに", "text": f"{subject}は重要である。近年、{subject}が広く使われている。"},
            {"heading": "2 評価実験", "text": "新聞記事を用いて精度を調べた。結果は良好であった。"},
        ],
        "keywords": [subject],
    }
    for subject in ("機械翻訳", "構文解析", "音声認識", "情報検索", "文書分類", "質問応答")
]


@pytest.fixture
def no_encoder(monkeypatch):
    """Spares the test the multilingual encoder."""
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setattr("workbench.operations.structure.trials.locate", lambda _: None)


def test_the_survey_by_a_field(rows, project_of, journal):
    path = project_of(*journal, {"id": "bare", "text": "No keywords.", "year": 2021}).path
    title = rows("structure", "survey", path)[0]
    assert title == pytest.approx(
        {
            "element": "title",
            "keyword_coverage": 1 / 2,
            "word_coverage": 2 / 3,
            "density": 2 / 5,
            "documents": 12,
            "without_element": 0,
            "without_keywords": 1,
        }
    )
    by_year = [row for row in rows("structure", "survey", path, "--by", "Year") if row["element"] == "whole"]
    assert [(row["group"], row["documents"]) for row in by_year] == [("2020", 9), ("2021", 3)]


def test_groups_are_those_of_the_filter_and_numbers_come_in_order(rows, project_of, journal):
    issues = ["Issue 10", "issue 9", "ISSUE 9", "-340", "-375", None]
    path = project_of(*({**paper, "issue": issue} for paper, issue in zip(journal, issues, strict=False))).path
    surveyed = [row for row in rows("structure", "survey", path, "--by", "issue") if row["element"] == "whole"]
    expected = [("-375", 1), ("-340", 1), ("issue 9", 2), ("Issue 10", 1), ("(none)", 1)]
    assert [(row["group"], row["documents"]) for row in surveyed] == expected


def test_what_a_corpus_lacks_is_named_with_its_remedy(lectern, path):
    assert "“abstract” column" in " ".join(lectern("structure", "survey", path)[2])
    assert "“keywords” column" in lectern("structure", "survey", path, "--where", "id=short")[2][0]
    assert "has the field “issue”" in lectern("structure", "survey", path, "--by", "issue")[2][0]
    status, _, said = lectern("structure", "evaluate", path, "--test", "year=1900")
    assert status == 1 and "All of the papers" in said[-1]


def test_the_classifiers_beat_taking_every_word(rows, project_of, journal, encoder):
    scored = rows("structure", "evaluate", project_of(*journal).path, "--test", "year=2021")
    f_measure = {row["method"]: row["f_measure"] for row in scored if row["element"] == "title+headings"}
    # Two of a paper's eight words are in a keyword.
    assert len(scored) == 18 and f_measure["all-words"] == pytest.approx(2 * 2 / (8 + 2))
    # Of its five nouns, one is.
    assert f_measure["all-nouns"] == pytest.approx(2 * 1 / (5 + 2))
    assert min(f_measure["svm"], f_measure["maxent"]) > f_measure["all-words"]


def test_the_keyword_method_learns_what_editors_choose(rows, project_of, journal):
    def best(*papers):
        path = project_of(*papers, update=True).path
        return rows("keywords", "suggest", path, "--method", "structure", "--where", "id=tidal-pump")[0]["keywords"][0]

    assert best(*journal).startswith("tidal pump")
    assert best(
        *({**paper, "id": f"{paper['id']}{n}", "keywords": ["copper coil"]} for paper in journal for n in "abcd")
    ) == ("copper coil")


def test_japanese_is_surveyed_classified_tagged_and_searched(rows, project_of, no_encoder):
    path = project_of(*JAPANESE).path
    assert rows("structure", "survey", path)[0]["density"] == 2 / 4
    scores = {(row["element"], row["method"]): row["f_measure"] for row in rows("structure", "evaluate", path)}
    assert scores["title+headings", "svm"] > scores["title+headings", "all-nouns"]
    for method in ("phrases", "structure", "tagset"):
        assert all(row["id"] in row["keywords"][:2] for row in rows("keywords", "suggest", path, "--method", method))
    assert {row["document"] for row in rows("concepts", "find", path, "翻訳", "--method", "keyword")} == {"機械翻訳"}


def test_without_the_extra_japanese_is_read_and_analysis_says_how_to_add_it(lectern, rows, project_of, monkeypatch):
    monkeypatch.setitem(sys.modules, "sudachipy", None)
    path = project_of(*JAPANESE).path
    assert "新聞記事" in rows("documents", path)[0]["text"]
    for command in (("structure", "survey"), ("structure", "evaluate"), ("keywords", "suggest")):
        assert "[japanese]" in " ".join(lectern(*command, path)[2])
    assert "[japanese]" in " ".join(lectern("concepts", "find", path, "翻訳", "--method", "keyword")[2])
