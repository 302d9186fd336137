import shutil

import pytest

from engines.errors import Cancelled, LecternError
from engines.neural.pretrained import load_encoder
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
    taken = models.locate(ENGLISH_ENCODER)
    assert {file.name for file in taken.iterdir()} == {*model_store.ENCODER_FILES, models.REVISION_FILE}
    assert models.cache_name(taken) == f"all-MiniLM-L6-v2@{ENGLISH_ENCODER.revision}"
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


def test_other_weights_of_the_same_shape_get_another_name_in_the_cache(store, encoder, tmp_path):
    source = shutil.copytree(encoder, tmp_path / "stick")
    with (source / "model.safetensors").open("r+b") as weights:
        weights.seek(-4, 2)
        weights.write(bytes(4))
    model_store.take(ENGLISH_ENCODER, source, silent)
    assert models.revision_of(models.locate(ENGLISH_ENCODER)) not in ("", ENGLISH_ENCODER.revision)


def test_a_pipeline_for_another_spacy_is_refused_and_counts_as_absent(store, write):
    write("models/de_core_news_sm/config.cfg", "")
    old = write("models/de_core_news_sm/meta.json", '{"lang": "de", "name": "core_news_sm", "version": "3.7.0"}').parent
    assert state_of(PIPELINES["de"]) is State.ABSENT
    with pytest.raises(LecternError, match=r"version 3\.7\.0, which was made for another spaCy\. Get version 3\.8"):
        model_store.take(PIPELINES["de"], old, silent)


def test_an_encoder_that_is_loaded_can_be_removed(store, encoder):
    """In fp32 the weights need no conversion, and so would stay mapped, which Windows can't remove."""
    model_store.take(ENGLISH_ENCODER, encoder, silent)
    loaded = load_encoder(models.locate(ENGLISH_ENCODER))
    model_store.remove(ENGLISH_ENCODER)
    assert list(store.iterdir()) == []
    assert loaded.embeddings.word_embeddings.weight.isfinite().all()
