import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves
from transformers import BertConfig, BertModel

from engines.contours.classification import gru
from engines.contours.classification.examples import Examples
from engines.keywords.taggers.curve import LANGUAGE, TAGGING
from engines.keywords.taggers.networks.bert_crf import BertCrf
from engines.keywords.taggers.networks.fitting import Stepper
from engines.keywords.taggers.networks.labeller import Labeller
from engines.keywords.taggers.networks.tnt_kid import TntKid
from engines.keywords.taggers.networks.vocabularies import Vocabulary
from engines.keywords.taggers.settings import BERT_PAPER, TNT_KID_PAPER
from engines.neural import fallback, precision
from engines.neural.attention import attend, padding_mask, registered
from engines.neural.batches import BatchSplitter
from engines.progress import silent
from engines.text import embeddings
from tests.benchmarks import gpu_speed

WORDS = 64
SHAPE = gpu_speed.BERT | {"vocab_size": WORDS, "hidden_size": 24, "num_hidden_layers": 1, "intermediate_size": 8}
TNT_KID = replace(TNT_KID_PAPER, layers=1, width=16, vocabulary=WORDS, dropout=0.0)
BERT = replace(BERT_PAPER, lstm_width=4, dropout=0.0)


def labeller_of(name):
    torch.manual_seed(0)
    network, preset = (BertCrf(BERT, SHAPE), BERT) if name == "bert" else (TntKid(TNT_KID, WORDS), TNT_KID)
    return Labeller(network, Vocabulary(b""), preset)


def texts_of(*lengths):
    return [gpu_speed.marked_text(length, WORDS, np.random.default_rng(length)) for length in lengths]


def encoder_of():
    torch.manual_seed(0)
    return BertModel(BertConfig(**SHAPE, attn_implementation=registered()), add_pooling_layer=False).eval()


class Elsewhere(TorchDispatchMode):
    """Torch's meta device as a GPU: mixing its tensors with the host's fails, and copies to the host are counted."""

    read_back = 0

    def __torch_dispatch__(self, operation, types, arguments=(), options=None):
        options = options or {}
        devices = {t.device.type for t in tree_leaves((arguments, options)) if isinstance(t, torch.Tensor) and t.dim()}
        assert len(devices) <= 1, f"{operation} mixes devices"
        if devices == {"meta"} and str(options.get("device")) == "cpu":
            self.read_back += 1
            return torch.zeros(arguments[0].shape, dtype=arguments[0].dtype)
        return operation(*arguments, **options)


@pytest.mark.parametrize(("name", "stage"), [("tnt-kid", LANGUAGE), ("tnt-kid", TAGGING), ("bert", TAGGING)])
def test_a_training_step_stays_on_its_device(name, stage):
    labeller = labeller_of(name)
    labeller.network.to("meta")
    with Elsewhere() as device:
        loss = Stepper(labeller, stage).step([w for text in texts_of(3, 4) for w in labeller.windows(text)], 0.5)
    assert (loss.device.type, device.read_back) == ("meta", 0)


@pytest.mark.parametrize("name", ["tnt-kid", "bert"])
def test_tagging_reads_back_only_each_batchs_probabilities_and_labels(name):
    labeller = labeller_of(name)
    labeller.network.to("meta")
    with Elsewhere() as device:
        labeller.label(texts_of(3, 4, 5), lambda done, total: None)
    assert device.read_back == 2


def test_embedding_reads_back_only_each_batchs_sums():
    model = encoder_of().to("meta")
    with Elsewhere() as device:
        embeddings.summed_states([[1, 2, 3], [4, 5]], model, silent)
    assert device.read_back == 1


def test_the_gru_trains_and_predicts_on_its_device(monkeypatch):
    monkeypatch.setitem(gru.WINDOWS_AT_ONCE, "meta", 100)
    texts = list(np.random.default_rng(0).standard_normal((12, 2, 3), np.float32))
    with Elsewhere() as device:
        weights = gru.fit(Examples(texts, np.arange(12) % 2, np.arange(12), 2), 0, "meta", silent, most_epochs=1)
    assert device.read_back
    with Elsewhere() as device:
        gru.predict(weights, texts, "meta")
    assert device.read_back == 1


@pytest.fixture
def little_memory(monkeypatch):
    """Makes a module run out of memory on over two rows, and returns the numbers of rows that it is given."""
    monkeypatch.setattr(precision, "number_type", lambda device, training=False: torch.float32)

    def limit(module):
        tried = []

        def check(module, inputs):
            tried.append(len(inputs[0]))
            if tried[-1] > 2:
                raise torch.OutOfMemoryError("CUDA out of memory")

        module.register_forward_pre_hook(check)
        return tried

    return limit


def test_out_of_memory_halves_the_embedding_batch_and_changes_no_vector(little_memory):
    model, pieces = encoder_of(), [[number, number + 1] for number in range(8)]
    expected, tried = embeddings.summed_states(pieces, model, silent), little_memory(model)
    assert embeddings.summed_states(pieces, model, silent) == pytest.approx(expected, abs=1e-5)
    assert tried == [8, 4, 2, 2, 2, 2]


@pytest.mark.parametrize("name", ["tnt-kid", "bert"])
def test_out_of_memory_halves_a_taggers_batch_and_keeps_its_gradient(little_memory, name):
    roomy, cramped, texts = labeller_of(name), labeller_of(name), texts_of(30) * 4
    tried = little_memory(cramped.network.head["emissions" if name == "bert" else "classes"])
    labelled = [labeller.label(texts, lambda done, total: None)[3].probabilities for labeller in (roomy, cramped)]
    assert tried == [4, 2, 2] and labelled[1] == pytest.approx(labelled[0], abs=1e-5)
    tried.clear()
    for labeller in (roomy, cramped):
        stepper = Stepper(labeller, TAGGING)
        for _ in range(2):
            stepper.step([window for text in texts for window in labeller.windows(text)], 0.5)
    assert tried == [4, 2, 2, 2, 2]
    torch.testing.assert_close(*([weight.grad for weight in its.network.parameters()] for its in (roomy, cramped)))


@pytest.mark.parametrize(("message", "attempts"), [("MPS backend out of memory", [4, 2, 1]), ("device lost", [4])])
def test_halving_gives_up_at_one_row_and_on_other_errors(message, attempts):
    tried = []

    def step(rows):
        tried.append(len(rows))
        raise RuntimeError(message)

    with pytest.raises(RuntimeError, match=message):
        BatchSplitter().run(step, [0, 1, 2, 3])
    assert tried == attempts


def test_a_failing_gpu_is_tried_once_and_the_cpu_embeds_with_a_notice(monkeypatch, encoder, caplog):
    expected, load, tried, stages = embeddings.embed(["A text."], encoder, "cpu"), embeddings._model, [], []

    def failing(folder, device):
        tried.append(device)
        if device == "cuda":
            raise RuntimeError("CUDA error: unspecified launch failure")
        return load(folder, device)

    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(fallback, "failed_devices", set())
    monkeypatch.setattr(embeddings, "_model", failing)
    for _ in range(2):
        found = embeddings.embed(["A text."], encoder, "auto", progress=lambda stage, *_: stages.append(stage))
        assert (found == expected).all()
    assert tried == ["cuda", "cpu", "cpu"] and stages.count(fallback.GPU_FAILED) == 2
    assert caplog.messages == ["The NVIDIA GPU failed, so the CPU takes over: CUDA error: unspecified launch failure"]


@pytest.mark.parametrize("mask", [None, padding_mask(torch.arange(5).unsqueeze(0) < 3)])
def test_attention_in_half_precision_agrees_with_the_fused_kernel(mask):
    inputs = torch.randn(3, 1, 2, 5, 8, generator=torch.Generator().manual_seed(0))
    torch.testing.assert_close(attend(*inputs.bfloat16(), mask, 0).float(), attend(*inputs, mask, 0), atol=0.03, rtol=0)


def test_the_gpu_benchmark_runs_without_lecterns_other_libraries():
    absent = "spacy gensim sklearn scipy pandas simplemma Stemmer platformdirs sentencepiece sqlite_utils PySide6"
    script = f"import sys; sys.modules |= dict.fromkeys({absent.split()}); import tests.benchmarks.gpu_speed as it; "
    script += "it.main(['--texts', '12', '--networks', 'gru'])"
    done = subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[3], capture_output=True, text=True)
    assert "| GRU, training |" in done.stdout, done.stderr


@pytest.mark.parametrize(
    "device",
    [
        "cpu",
        pytest.param("cuda", marks=pytest.mark.skipif(not torch.cuda.is_available(), reason="needs CUDA")),
        pytest.param("mps", marks=pytest.mark.skipif(not torch.backends.mps.is_available(), reason="needs MPS")),
    ],
)
@pytest.mark.parametrize(
    ("name", "sizes"), [("embedding", [SHAPE]), ("tnt-kid", [TNT_KID]), ("bert", [BERT, SHAPE]), ("gru", [])]
)
def test_each_network_runs_on_the_device_and_agrees_with_fp32_on_the_cpu(device, name, sizes):
    torch.manual_seed(0)
    for race in gpu_speed.NETWORKS[name](12, device, np.random.default_rng(0), *sizes):
        race.ours(), race.plain()
        assert race.deviation is None or race.deviation < gpu_speed.TOLERANCE
