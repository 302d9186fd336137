import numpy as np
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier

from engines.keywords import scoring
from engines.keywords.ranker import fitting
from engines.keywords.ranker.examples import SHOWN, assign_folds, count_verdicts, gather
from engines.keywords.ranker.features import prior, text_features
from engines.keywords.ranker.training_set import FAST, TrainingSet
from engines.keywords.ranker.trees import Binned, Boosting, fit_trees
from engines.progress import silent
from tests.sample_texts import SAMPLE_FOLDER


def test_trees_as_arrays_answer_as_scikit_learn_does(monkeypatch):
    random, fitted, fit = np.random.default_rng(0), [], HistGradientBoostingClassifier.fit
    monkeypatch.setattr(HistGradientBoostingClassifier, "fit", lambda *a, **k: fitted.append(fit(*a, **k)) or fitted[0])
    rows = random.normal(size=(600, 5)).astype(np.float32)
    rows[:, 1], rows[:, 2] = rows[:, 1].round(), rows[:, 2].clip(0)
    trees = fit_trees(
        binned := Binned.of(rows), rows[:, 0] * rows[:, 1] > 0.2, np.ones(600), Boosting(15, 4, 0.2, 0.6), seed=0
    )
    assert trees.log_odds(rows) == pytest.approx(fitted[0].decision_function(binned.rows))


def test_no_feature_of_a_document_depends_on_its_own_keywords(read, archive, cache, tmp_path, monkeypatch):
    documents, tables, table = read("archive.jsonl", archive), [], fitting._table
    monkeypatch.setattr(fitting, "_table", lambda *arguments: tables.append(table(*arguments)) or tables[-1])
    keywords = {document.id: document.keywords for document in documents}
    for own in (keywords["r0"], ["petitions", "council met", "town council"]):
        fitting.fit(
            TrainingSet(documents, keywords | {"r0": own}, cache, complete=keywords, preset=FAST), tmp_path, silent
        )
    before, after = ([t.rows[t.examples.phrases.documents == place] for place in (0, 1)] for t in tables)
    assert np.array_equal(before[0], after[0])
    assert not np.array_equal(before[1], after[1])


def test_a_suggestion_left_undecided_is_no_label(read, cache):
    (document,) = read("a.md", (SAMPLE_FOLDER / "river-town-votes-for-wetland.md").read_text("utf-8"))
    labelled = []
    for complete in ((), [document.id]):
        training = TrainingSet([document], {document.id: ["wetland"]}, cache, {document.id: ["flood wall"]}, complete)
        folds = assign_folds(training)
        (examples,) = gather(training, {}, folds, count_verdicts(training, folds, "en"), silent)
        odds = prior(text_features(examples.phrases))
        shown = np.argsort(-odds)[:SHOWN]
        labelled.append(examples.labelled(odds)[shown].sum())
    assert labelled == [2, SHOWN]


def test_the_papers_measures_by_hand():
    found = scoring.scores(
        [({"river", "flood wall"}, ["Rivers", "river", "a", "b", "c", "d", "flood walls"], "en"), ({"sea"}, [], "en")]
    )
    assert found == pytest.approx(
        {"P@5": 0.1, "R@5": 0.25, "F1@5": 1 / 7, "P@10": 1 / 6, "R@10": 0.5, "F1@10": 0.25},
    )
