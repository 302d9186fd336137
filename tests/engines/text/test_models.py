from importlib.metadata import version
from types import SimpleNamespace

import numpy as np
import pytest

from engines.errors import LecternError
from engines.neural.device import available_devices, choose_device
from engines.text import embeddings, models
from engines.text.embeddings import embed
from engines.text.parsing import parse_settings


def test_the_encoder_puts_like_meanings_together_whatever_else_is_in_the_batch(encoder):
    texts = ["The people were set free.", "Bake the loaf for an hour. " * 80, "liberty"]
    vectors = embed(texts, encoder, "auto")
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-4)
    assert vectors[2] @ vectors[0] > vectors[2] @ vectors[1] + 0.2
    assert embed(texts[2:], encoder, "cpu")[0] @ vectors[2] > 0.99


def test_integers_give_nearly_the_vectors_of_floating_point_whatever_else_is_in_the_batch(encoder, monkeypatch):
    import torch

    if not torch.cpu.get_capabilities().get("avx2"):
        pytest.skip("needs an x86 CPU")
    texts = ["liberty", "The people were set free.", "Tumour cells escape death by 40% (p < .05). " * 12]
    monkeypatch.setattr(embeddings, "_model", embeddings._model.__wrapped__)
    monkeypatch.setattr(embeddings, "number_type", lambda device: torch.float32)
    monkeypatch.setattr(embeddings, "prefers_integers", lambda device: False)
    exact = embed(texts, encoder, "cpu")
    monkeypatch.setattr(embeddings, "prefers_integers", lambda device: True)
    rounded = embed(texts, encoder, "cpu")
    assert 0.99 < (exact * rounded).sum(axis=1).min() < 0.9999
    assert embed(texts[:1], encoder, "cpu")[0] @ rounded[0] > 0.998


def test_the_best_device_is_chosen_and_an_absent_one_is_refused():
    available = available_devices()
    assert choose_device("auto") == available[0]
    with pytest.raises(LecternError, match="not available"):
        choose_device(next(device for device in ("cuda", "mps") if device not in available))


def test_the_english_encoder_serves_only_a_corpus_that_is_nearly_all_english():
    assert models.encoder_for(0.99) is models.ENGLISH_ENCODER
    assert models.encoder_for(0.8) is models.MULTILINGUAL_ENCODER


def test_the_pinned_pipelines_are_those_for_the_installed_spacy():
    assert version("spacy").split(".")[:2] == models.PIPELINE_VERSION.split(".")[:2]


def test_another_revision_of_a_pipeline_is_parsed_anew(pipeline, tmp_path):
    later = tmp_path / pipeline.name
    later.mkdir()
    (later / "meta.json").write_text('{"version": "3.8.1"}')
    document = SimpleNamespace(language="en", sentence_per_line=False)
    assert parse_settings(document, later) != parse_settings(document, pipeline)
