import numpy as np
import pytest

from engines.errors import Cancelled, LecternError
from engines.neural.device import available_devices, choose_device
from engines.text import downloads, models
from engines.text.embeddings import embed


def test_the_encoder_puts_like_meanings_together_whatever_else_is_in_the_batch(encoder):
    texts = ["The people were set free.", "Bake the loaf for an hour. " * 80, "liberty"]
    vectors = embed(texts, encoder, "auto")
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-4)
    assert vectors[2] @ vectors[0] > vectors[2] @ vectors[1] + 0.2
    assert embed(texts[2:], encoder, "cpu")[0] == pytest.approx(vectors[2], abs=1e-3)


def test_the_best_device_is_chosen_and_an_absent_one_is_refused():
    available = available_devices()
    assert choose_device("auto") == available[0]
    with pytest.raises(LecternError, match="not available"):
        choose_device(next(device for device in ("cuda", "mps") if device not in available))


def test_a_cancelled_download_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv(models.FOLDER_VARIABLE, str(tmp_path))

    def cancel_once_bytes_arrive(stage, done, total):
        assert "92 MB" in stage
        if done:
            raise Cancelled

    with pytest.raises(Cancelled):
        downloads.fetch(models.ENGLISH_ENCODER, cancel_once_bytes_arrive)
    assert list(tmp_path.iterdir()) == []


def test_the_english_encoder_serves_only_a_corpus_that_is_nearly_all_english():
    assert models.encoder_for(0.99) is models.ENGLISH_ENCODER
    assert models.encoder_for(0.8) is models.MULTILINGUAL_ENCODER
