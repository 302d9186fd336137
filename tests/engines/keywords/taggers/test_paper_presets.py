import math
from dataclasses import replace

import pytest
import torch

from engines.keywords.taggers.curve import LANGUAGE, TAGGING
from engines.keywords.taggers.marking import Tokens
from engines.keywords.taggers.networks.bert_crf import BertCrf
from engines.keywords.taggers.networks.fitting import Stepper
from engines.keywords.taggers.networks.labeller import Labeller
from engines.keywords.taggers.networks.vocabularies import PretrainedVocabulary
from engines.keywords.taggers.settings import BERT_PAPER, TNT_KID_PAPER
from engines.text import models
from tests.benchmarks.gpu_speed import BERT

CASED_BERT = replace(models.MULTILINGUAL_BERT, name="bert-base-multilingual-cased", shape=models.Shape(12, 119_547))
REAL_BERT = models.locate(models.MULTILINGUAL_BERT) or models.locate(CASED_BERT)


@pytest.fixture
def tokens(document):
    torch.manual_seed(0)
    return Tokens.of(document("we saw that the solar wind was there. Солнечный ветер дует."))


def learns(labeller, tokens, stage):
    """Whether three steps on one text lower its loss, measured without dropout."""
    text = labeller.vocabulary.encode(tokens.forms, tokens.labels(["solar wind"]))
    stepper, windows, network = Stepper(labeller, stage), labeller.windows(text), labeller.network

    @torch.no_grad()
    def loss():
        batch = labeller.batch(windows)
        return float(network.eval().loss(batch) if stage == TAGGING else network.eval().language_loss(batch, windows))

    before = loss()
    assert all(math.isfinite(stepper.step(windows, 0.8)) for _ in range(3))
    (labelled,) = labeller.label([text], lambda done, total: None)
    assert labelled.probabilities.sum(axis=1) == pytest.approx([1] * len(tokens.forms), abs=1e-4)
    return loss() < before


def test_tnt_kid_learns_the_language_and_then_to_tag(tokens):
    labeller = Labeller.from_nothing(TNT_KID_PAPER, [tokens.forms])
    assert learns(labeller, tokens, LANGUAGE) and learns(labeller, tokens, TAGGING)


def test_an_encoder_of_multilingual_berts_shape_learns_to_tag(tokens, tiny_encoder):
    vocabulary = PretrainedVocabulary((tiny_encoder / PretrainedVocabulary.FILE).read_bytes())
    assert learns(Labeller(BertCrf(BERT_PAPER, BERT), vocabulary, BERT_PAPER), tokens, TAGGING)


@pytest.mark.skipif(not REAL_BERT, reason="no multilingual BERT is in the models folder")
def test_the_real_multilingual_bert_learns_to_tag(tokens):
    labeller = Labeller.from_encoder(BERT_PAPER, REAL_BERT)
    assert labeller.shape | {"vocab_size": BERT["vocab_size"]} == BERT
    assert learns(labeller, tokens, TAGGING)
