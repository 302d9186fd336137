import math

import pytest

from engines.agreement import Accuracy
from engines.keywords.outline.classifiers import balanced
from engines.keywords.outline.features import Feature, Word, WordClasses, words_in
from engines.keywords.outline.thesaurus import Thesaurus
from engines.structure.baselines import WordStatistics, best_cut, compound_scores, tf_idf
from engines.structure.results import JudgedPaper, JudgedWord, Trial
from engines.structure.signs import describe
from engines.structure.study import Question, score_by_raters


def test_a_word_has_the_papers_eleven_features(read):
    (document,) = read("a.md", "# Tea\n\n## 2.1 One two red fox ran far off, alone\n\nText.", language="en")
    classes = WordClasses(Thesaurus("", {"foxes": [["156", "15610"]]}))
    words = {word.form: word for word in words_in(document, "title+headings", classes)}
    assert list(words) == "Tea One two red fox ran far off alone".split()
    assert set(words["fox"].features) == {
        ("element", "section"),
        ("word", "fox"),
        *(("before", words) for words in ("red", "two red", "one two red")),
        *(("after", words) for words in ("ran", "ran far", "ran far off")),
        ("number", "2"),
        ("number", "2.1"),
        ("coarse class", "156"),
        ("fine class", "15610"),
    }
    assert ("after", "") in words["off"].features and ("element", "title") in words["Tea"].features


def test_headings_without_numbers_are_counted(read):
    (document,) = read("a.md", "# Tea\n\n## Leaves\n\nA.\n\n## Pots\n\n### Clay\n\nB.", language="en")
    numbers = {
        w.form: [value for kind, value in w.features if kind == "number"] for w in words_in(document, "headings")
    }
    assert numbers == {"Leaves": ["1"], "Pots": ["2"], "Clay": ["2", "2.1"]}


def test_training_is_balanced_and_seeded():
    labelled = [(Word(str(number), ""), number < 5) for number in range(100)]
    assert [label for _, label in balanced(labelled, 0)] == [True] * 5 + [False] * 5
    assert balanced(labelled, 0) == balanced(labelled, 0) != balanced(labelled, 1)


def test_the_baselines_by_hand():
    # "beam" has a right neighbour twice, and "search" a left one three times.
    scores = compound_scores({("beam", "search"): 2, ("tree", "search"): 1})
    assert scores == pytest.approx({"beam": 2 * 12**0.25, "search": 2 * 12**0.25, "tree": 8**0.25})
    papers = [WordStatistics([], counts, {}) for counts in ({"tea": 3, "the": 9}, {"the": 1})]
    assert tf_idf(papers)[0] == {"tea": 3 * math.log(2), "the": 0}
    assert best_cut([[True, True, False, False], [False, True, False]]) == 2


def test_features_are_put_in_plain_words():
    assert describe(Feature("after", "evalu method"), {"evalu": "evaluation"}, False) == (
        "is followed by “evaluation method”"
    )
    assert describe(Feature("coarse class", "130"), {}, True) == "is in the broad class “130”"
    assert "cluster" in describe(Feature("fine class", "tea, milk"), {}, False)


def test_the_raters_correction_gives_the_papers_figure():
    """Table 10: the SVM takes 19 of the 23 words that raters accept and 3 others, and 775 of 2,063 are keywords'."""
    words = [
        JudgedWord(str(n), "", [], n < 775, frozenset({"svm"} if n < 19 or n in (23, 24, 25) else ()))
        for n in range(2_063)
    ]
    answers = {("p", str(n)): {"a": n < 23, "b": n < 23, "c": n % 2 == 0} for n in range(40)}
    answers["p", "40"] = {"a": True, "b": False}
    questions = [Question("p", stem, "") for _, stem in answers]
    rated = score_by_raters(Trial(1, [JudgedPaper("p", "", words)]), questions, answers)
    precision, recall = 19 / (19 + 3 * 1_288 / 775), 19 / 23
    expected = Accuracy(40, precision, recall, 2 * precision * recall / (precision + recall))
    assert rated.scores[0].accuracy == pytest.approx(expected) and round(expected.f1, 2) == 0.81
    assert (rated.raters, rated.words, rated.ties) == (3, 41, 1)
