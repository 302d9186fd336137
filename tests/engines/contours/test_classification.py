import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engines.contours.classification import ensemble, gru, summaries, trained
from engines.contours.classification.evaluation import Evaluation, cross_validate, repeated_folds
from engines.contours.classification.examples import Examples
from engines.contours.classification.folds import assign_folds, bundles_sharing
from engines.contours.classification.models import MODELS
from engines.errors import Cancelled
from engines.progress import silent

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
RAMP = np.linspace(-1, 1, 20)


def examples_for(model, difference, texts=60):
    """Four measures: one with the classes' difference, one of noise, one constant, and one unavailable."""
    random, labels, rows = np.random.default_rng(0), np.arange(texts) % 2, []
    for label in labels:
        sentences = random.normal(10, 1, (20, 4)) * [1, 1, 0, np.nan]
        sentences[:, 0] += difference * (2 * label - 1)
        windows = (sentences[1:] + sentences[:-1]) / 2
        scales = windows, sentences, sentences.mean(axis=0, keepdims=True)
        rows.append(MODELS[model].rows(*scales[: 1 + len(MODELS[model].other_scales)]))
    return Examples(rows, labels, np.arange(texts), 2)


def evaluate(model, examples, cache, progress=silent):
    folds = repeated_folds(examples, 1, 0)
    found = cross_validate(model, examples, folds, 0, "cpu", cache, model, progress)
    return Evaluation(model, [], [], ["a", "b"], examples.labels, folds, *found, 0, {}, {})


@pytest.mark.parametrize("model", ["auto", "means"])
def test_a_difference_in_level_is_found_and_credited_to_its_measure(model, cache):
    found = evaluate(model, examples_for(model, 1), cache)
    assert found.accuracy == 1
    assert found.reliance[0] > 0.3 and abs(found.reliance[1]) < 0.05 and not found.reliance[2:].any()


def test_only_the_contours_tell_rising_texts_from_falling_ones(cache):
    assert evaluate("auto", examples_for("auto", 2 * RAMP), cache).accuracy > 0.95
    assert evaluate("means", examples_for("means", 2 * RAMP), cache).accuracy < 0.7


@pytest.mark.parametrize("model", ["auto", "means"])
def test_noise_is_not_learned(model, cache):
    assert evaluate(model, examples_for(model, 0), cache).accuracy < 0.7


def test_the_network_reads_order_and_is_not_swayed_by_padding():
    examples = examples_for("gru", 3 * RAMP)
    weights = gru.fit(examples, 0, "cpu", silent, most_epochs=15)
    assert (gru.predict(weights, examples.texts, "cpu").argmax(axis=1) == examples.labels).all()
    short, long = examples.texts[0][:7], examples.texts[1]
    assert gru.predict(weights, [short, long], "cpu")[0] == pytest.approx(gru.predict(weights, [short], "cpu")[0], 1e-4)


@pytest.mark.parametrize("model", ["auto", "means", "gru-means"])
def test_stored_weights_answer_as_a_fresh_model_with_the_same_seed_does(model, tmp_path):
    examples = examples_for(model, 1, texts=12)
    checksum = trained.train(model, examples, 3, "cpu", tmp_path, silent)
    fresh = MODELS[model].predict(MODELS[model].fit(examples, 3, "cpu", silent), examples.texts, "cpu")
    assert trained.is_intact(tmp_path, checksum)
    assert trained.apply(model, tmp_path, examples.texts, "cpu", silent) == pytest.approx(fresh)


@pytest.mark.parametrize("model", ["auto", "means"])
@pytest.mark.parametrize("labels", [[0, 0, 2, 2], [0, 2], [2]])
def test_a_class_that_training_lacks_is_never_the_answer(model, labels):
    texts = examples_for(model, 1, texts=6).texts
    few = Examples(texts[: len(labels)], np.array(labels), np.arange(len(labels)), 3)
    mean_probabilities = MODELS[model].predict(MODELS[model].fit(few, 0, "cpu", silent), texts, "cpu")
    assert mean_probabilities.sum(axis=1) == pytest.approx(1) and mean_probabilities[:, 1].max() < 1e-6


def test_a_large_corpus_keeps_only_its_landmarks(monkeypatch):
    monkeypatch.setattr(ensemble, "LANDMARKS", 10)
    monkeypatch.setattr(ensemble, "LINEAR_SHARE", 0)
    monkeypatch.setattr(ensemble, "LOGISTIC_SHARE", 0)
    examples = examples_for("auto", 1)
    weights = ensemble.fit(examples, 0, "cpu", silent)
    assert len(weights["landmarks"]) == 10
    assert (ensemble.predict(weights, examples.texts, "cpu").argmax(axis=1) == examples.labels).mean() > 0.95


def test_a_cancelled_evaluation_resumes_at_its_fold(cache):
    def cancel_at_the_third(stage, done, total):
        if done == 2:
            raise Cancelled

    examples, turns = examples_for("auto", 1), set()
    with pytest.raises(Cancelled):
        evaluate("auto", examples, cache, cancel_at_the_third)
    evaluate("auto", examples, cache, lambda stage, done, total: turns.add(done))
    assert turns == {2, 3, 4}


def test_scores_and_confusions():
    answers = np.eye(2)[[[0, 0, 1, 1], [0, 0, 0, 1], [0, 0, 1, 1]]]
    labels, folds = np.array([0, 0, 0, 1]), np.array([[0, 0, 1, 1]] * 3)
    found = Evaluation("", [], [], ["a", "b"], labels, folds, answers, [], 0, {}, {})
    assert (found.accuracy, found.baseline, found.largest_class) == (10 / 12, 0.75, "a")
    assert found.fold_accuracies.tolist() == [1, 0.5, 1, 1, 1, 0.5] and found.spread == pytest.approx(15**-0.5)
    assert found.confusion.tolist() == [[2, 1], [0, 1]]


def test_summaries():
    contour = np.array([[1, 2, np.nan], [2, 0, np.nan], [3, 2, np.nan]])
    expected = {
        summaries.median: [2, 2],
        summaries.spread: [6**-0.5, 2**-0.5],
        summaries.slope: [1, 0],
        summaries.bend: [0, 1],
        summaries.autocorrelation: [1, -1],
    }
    for summary, values in expected.items():
        assert summary(contour) == pytest.approx([*values, np.nan], nan_ok=True)
    assert summaries.summarised(*[contour[:1]] * 3)[0] == pytest.approx(contour[0], nan_ok=True)


def test_coauthors_tie_their_texts_together():
    assert bundles_sharing([["Ann"], ["Bo"], [], ["Ann", "Bo"], ["Cy"]]).tolist() == [0, 0, 1, 0, 2]


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 12)), min_size=1, max_size=60))
def test_folds_keep_bundles_whole_and_otherwise_spread_each_class_evenly(texts):
    (labels, bundles), random = np.array(texts).T, np.random.default_rng(0)
    folds = assign_folds(labels, bundles, 5, random)
    assert len(set(zip(bundles, folds, strict=True))) == len(set(bundles))
    assert len(set(folds)) == min(5, len(set(bundles)))
    folds = assign_folds(labels, np.arange(len(labels)), 5, random)
    assert all(np.ptp(np.bincount(folds[labels == label], minlength=5)) <= 1 for label in set(labels))
