import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest

from engines.errors import Cancelled, LecternError
from engines.neural import hardware
from engines.progress import silent
from engines.text import model_store, models
from engines.text.model_store import State, state_of
from engines.text.models import ENGLISH_ENCODER, MULTILINGUAL_ENCODER, PIPELINES


@pytest.fixture
def store(tmp_path, monkeypatch, encoder):
    monkeypatch.setenv(models.FOLDER_VARIABLE, str(tmp_path / "models"))
    return tmp_path / "models"


def test_an_encoder_is_taken_from_the_hubs_own_layout_and_removed(store, encoder, tmp_path):
    source = shutil.copytree(encoder, tmp_path / "stick" / "snapshots" / "c9745ed")
    model_store.take(ENGLISH_ENCODER, tmp_path / "stick", silent)
    assert state_of(ENGLISH_ENCODER) is State.STORED
    assert {file.name for file in models.locate(ENGLISH_ENCODER).iterdir()} == set(model_store.ENCODER_FILES)
    model_store.remove(ENGLISH_ENCODER)
    assert state_of(ENGLISH_ENCODER) is State.ABSENT and list(store.iterdir()) == []
    assert (source / "model.safetensors").exists()


@pytest.mark.parametrize("model", [MULTILINGUAL_ENCODER, PIPELINES["de"]])
def test_another_model_is_not_taken_for_the_one_asked_for(store, encoder, pipeline, model):
    for folder in (encoder, pipeline):
        with pytest.raises(LecternError, match=f"does not hold the {model.title}"):
            model_store.take(model, folder, silent)


def test_a_damaged_incomplete_or_cancelled_copy_leaves_the_earlier_one(store, encoder, tmp_path):
    model_store.take(ENGLISH_ENCODER, encoder, silent)
    source = shutil.copytree(encoder, tmp_path / "stick")

    def cancel(stage, done, total):
        if done:
            raise Cancelled

    with pytest.raises(Cancelled):
        model_store.take(ENGLISH_ENCODER, source, cancel)
    with (source / "model.safetensors").open("r+b") as weights:
        weights.truncate(1_000_000)
    with pytest.raises(LecternError, match="damaged or incomplete"):
        model_store.take(ENGLISH_ENCODER, source, silent)
    (source / "tokenizer.json").unlink()
    with pytest.raises(LecternError, match=r"lacks tokenizer\.json"):
        model_store.take(ENGLISH_ENCODER, source, silent)
    (kept,) = store.iterdir()
    assert (kept / "model.safetensors").stat().st_size == (encoder / "model.safetensors").stat().st_size


def test_a_pipeline_in_a_package_is_built_in_and_can_be_taken_from_there(store, pipeline, tmp_path, monkeypatch):
    package = tmp_path / "site" / "en_core_web_sm"
    shutil.copytree(pipeline, package / "en_core_web_sm-3.8.0")
    shutil.copy(pipeline / "meta.json", package)
    (package / "__init__.py").touch()
    model_store.take(PIPELINES["en"], package, silent)
    assert (store / "en_core_web_sm" / "parser" / "model").exists()
    monkeypatch.syspath_prepend(package.parent)
    assert state_of(PIPELINES["en"]) is State.BUILT_IN


@pytest.mark.parametrize(
    ("card", "cuda", "is_usable", "is_frozen", "advice"),
    [
        ("NVIDIA RTX 4060\n", None, False, False, "(NVIDIA RTX 4060), but this copy of Lectern runs on the CPU only"),
        ("NVIDIA RTX 4060\n", None, False, False, "bootstrap.py run --cuda"),
        ("NVIDIA RTX 4060\n", None, False, True, "whose file name has “cuda” in it"),
        ("NVIDIA RTX 4060\n", "13.0", False, False, "driver for CUDA 13.0"),
        ("NVIDIA RTX 4060\n", "13.0", True, False, ""),
        (None, None, False, False, ""),
    ],
)
def test_an_idle_nvidia_card_is_named_with_the_remedy(monkeypatch, card, cuda, is_usable, is_frozen, advice):
    def nvidia_smi(command, **options):
        if card is None:
            raise FileNotFoundError
        return SimpleNamespace(stdout=card)

    torch = SimpleNamespace(cuda=SimpleNamespace(is_available=lambda: is_usable), version=SimpleNamespace(cuda=cuda))
    monkeypatch.setitem(sys.modules, "torch", torch)
    monkeypatch.setattr(subprocess, "run", nvidia_smi)
    monkeypatch.setattr(sys, "frozen", is_frozen, raising=False)
    said = hardware.idle_card_advice()
    assert advice in said and bool(said) == bool(advice)
