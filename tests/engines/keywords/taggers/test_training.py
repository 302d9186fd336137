from contextlib import nullcontext
from dataclasses import replace
from types import SimpleNamespace

import pytest
import torch

from engines.errors import Cancelled, LecternError
from engines.keywords.taggers import steps
from engines.keywords.taggers.curve import TAGGING, Epoch, Place
from engines.keywords.taggers.networks import fitting, timing
from engines.keywords.taggers.networks.labeller import WEIGHTS, Labeller
from engines.keywords.taggers.presets import TAGGERS
from engines.neural import fallback
from engines.progress import silent


def stopping(title, after, error=Cancelled):
    calls = []

    def progress(stage, done, total):
        if title in stage:
            calls.append(done)
            if len(calls) > after:
                raise error

    return progress


@pytest.fixture
def clock(monkeypatch):
    """Time passes only in the networks: a second for each piece that is learnt from, and a third of one if labelled."""
    clock, step, label = SimpleNamespace(now=0.0, steps=0), fitting.Stepper.step, Labeller.label

    def timed_step(self, windows, share_done):
        clock.now += sum(len(window.pieces) for window in windows)
        clock.steps += 1
        return step(self, windows, share_done)

    def timed_label(self, texts, report):
        clock.now += sum(len(text.pieces) for text in texts) / 3
        return label(self, texts, report)

    monkeypatch.setattr(fitting.Stepper, "step", timed_step)
    monkeypatch.setattr(Labeller, "label", timed_label)
    monkeypatch.setattr(timing, "time", SimpleNamespace(perf_counter=lambda: clock.now))
    monkeypatch.setattr(steps, "time", SimpleNamespace(monotonic=lambda: clock.now))
    return clock


def test_a_tagger_learns_and_finds_keywords_anywhere_in_a_long_document(training, document, tmp_path, monkeypatch):
    monkeypatch.setitem(TAGGERS[training.tagger].presets, training.preset, replace(training.settings, batch=3))
    trained = steps.train(training, tmp_path, silent)
    assert trained.f1 > 0.9 and steps.read_curve(tmp_path) == trained.curve
    assert (len(trained.trained_on), len(trained.held_out)) == (32, 8)
    assert not set(trained.trained_on) & set(trained.held_out)

    filler = "we saw that it was there and then they said so " * 100
    text = f"we saw opera {filler}glacier {filler}solar wind was there."
    long, empty, foreign = steps.tag([document(text), document(""), document("😀 雪 " + "x" * 999)], tmp_path, "cpu")
    assert {s.phrase: [text[start:end] for start, end in s.spans] for s in long.phrases} == {
        keyword: [keyword] for keyword in ("opera", "glacier", "solar wind")
    }
    assert not empty.phrases and len(foreign.inside) == len(foreign.starts) > 0


def test_a_training_that_is_stopped_again_and_again_ends_as_one_that_is_not(training, tmp_path, clock):
    whole, needed = steps.train(training, tmp_path / "whole", silent), clock.steps
    # Within the first epoch, between two epochs or stages, and during validation.
    for title, after in [("Learning", 2), ("Learning to tag", 0), ("tag, round 2", 0), ("tag, round 3", 4)]:
        with pytest.raises(Cancelled):
            steps.train(training, tmp_path / "stopped", stopping(title, after))
    assert [epoch.number for epoch in steps.read_curve(tmp_path / "stopped") if epoch.stage == TAGGING] == [1, 2]
    resumed = steps.train(training, tmp_path / "stopped", silent)
    assert clock.steps == 2 * needed
    assert [epoch.loss for epoch in resumed.curve] == pytest.approx([epoch.loss for epoch in whole.curve])
    assert (tmp_path / "stopped" / WEIGHTS).read_bytes() == (tmp_path / "whole" / WEIGHTS).read_bytes()


def test_a_training_that_dies_resumes_from_its_last_epoch_unless_the_keywords_changed(training, tmp_path):
    with pytest.raises(MemoryError):
        steps.train(training, tmp_path, stopping("tag, round 2", 2, MemoryError))
    assert Place.of(tmp_path, training.identity()).epochs_of(TAGGING) == 1
    changed = replace(training, keywords={**training.keywords, "0": ["opera"]})
    assert not Place.of(tmp_path, changed.identity()).is_resumed


def test_the_estimate_is_the_time_that_training_has_left(training, tmp_path, clock):
    def taken(progress):
        before = clock.now
        with pytest.raises(Cancelled) if progress is not silent else nullcontext():
            steps.train(training, tmp_path, progress)
        return clock.now - before

    at_first, first_part = steps.estimate_seconds(training, tmp_path, silent), taken(stopping("tag, round 3", 2))
    later, second_part = steps.estimate_seconds(training, tmp_path, silent), taken(silent)
    assert at_first == pytest.approx(first_part + second_part, rel=0.1)
    assert later == pytest.approx(second_part, rel=0.1)
    assert steps.estimate_seconds(training, tmp_path, silent) == 0


def test_a_larger_archive_makes_a_bounded_training_no_longer(training, tmp_path, clock, monkeypatch):
    monkeypatch.setitem(TAGGERS[training.tagger].presets, training.preset, replace(training.settings, most_windows=16))
    estimate, before, steps_before = steps.estimate_seconds(training, tmp_path, silent), clock.now, clock.steps
    curve = steps.train(training, tmp_path, silent).curve
    assert clock.steps - steps_before == 2 * len(curve)
    assert estimate == pytest.approx(clock.now - before, rel=0.1)


def test_a_failing_gpu_leaves_the_training_to_the_cpu_with_a_notice(training, tmp_path, monkeypatch):
    to, stages = torch.nn.Module.to, []

    def failing(module, device):
        if device == "cuda":
            raise RuntimeError("CUDA error: no kernel image is available")
        return to(module, device)

    monkeypatch.setattr(fallback, "choose_device", str)
    monkeypatch.setattr(fallback, "failed_devices", set())
    monkeypatch.setattr(torch.nn.Module, "to", failing)
    trained = steps.train(replace(training, device="cuda"), tmp_path, lambda stage, *_: stages.append(stage))
    assert trained.device == "cpu" and fallback.GPU_FAILED in stages


def test_a_damaged_tagger_says_so_and_training_mends_it(training, tmp_path):
    steps.train(training, tmp_path, silent)
    (tmp_path / WEIGHTS).write_bytes((tmp_path / WEIGHTS).read_bytes()[:500])
    with pytest.raises(LecternError, match="Train it again"):
        steps.tag(training.documents[:1], tmp_path, "cpu")
    steps.train(training, tmp_path, silent)
    assert steps.tag(training.documents[:1], tmp_path, "cpu")[0].phrases


def test_too_little_to_learn_from_says_what_is_needed(training, tmp_path):
    with pytest.raises(LecternError, match="at least 20 documents with keywords, and there are 5"):
        steps.train(replace(training, documents=training.documents[:5]), tmp_path, silent)
    with pytest.raises(LecternError, match="0 of the 40 with keywords"):
        steps.train(replace(training, keywords=dict.fromkeys(training.keywords, ("absent",))), tmp_path, silent)


def test_training_ends_once_validation_has_stopped_improving(training):
    curve = [Epoch(TAGGING, number, 1.0, f1) for number, f1 in enumerate([0.2, 0.4, 0.3, 0.3], 1)]
    preset = replace(training.settings, epochs=10, patience=2)
    assert [Place("", curve[:done]).has_ended(preset) for done in (3, 4)] == [False, True]
