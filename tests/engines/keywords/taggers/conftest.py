import random
from dataclasses import replace

import pytest
import torch
from tokenizers import Tokenizer, models, pre_tokenizers, processors
from transformers import BertConfig, BertModel

from engines.keywords.taggers.presets import COMPACT, TAGGERS
from engines.keywords.taggers.steps import Training
from engines.text.document import Document, Kind, Piece, assemble

FILLERS = "we saw that it was there and then they said so but not how".split()
KEYWORDS = ["solar wind", "glacier", "tax reform", "opera", "deep sea mining", "vaccine"]


def document_of(name, text):
    text, blocks = assemble([Piece(Kind.PARAGRAPH, part) for part in text.split("\n\n")])
    return Document(id=name, title="", language="en", text=text, blocks=blocks)


@pytest.fixture(scope="session")
def document():
    return lambda text: document_of("text", text)


@pytest.fixture(scope="session")
def archive():
    """Forty documents of filler, each with two keywords in it; and those keywords."""
    chance, documents, keywords = random.Random(0), [], {}
    for name in map(str, range(40)):
        first, second = keywords[name] = chance.sample(KEYWORDS, 2)
        before, between, after = (chance.choices(FILLERS, k=chance.randint(2, 6)) for _ in range(3))
        documents.append(document_of(name, " ".join([*before, first, *between, second, *after]) + "."))
    return documents, keywords


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("encoder")
    words = ["[UNK]", "[CLS]", "[SEP]", ".", *FILLERS, *" ".join(KEYWORDS).split()]
    tokenizer = Tokenizer(models.WordPiece({word: number for number, word in enumerate(words)}, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 2), ("[CLS]", 1))
    tokenizer.save(str(folder / "tokenizer.json"))
    torch.manual_seed(0)
    shape = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    encoder = BertModel(BertConfig(vocab_size=len(words), **shape))
    torch.nn.init.normal_(encoder.embeddings.word_embeddings.weight)  # or the positions drown the words
    encoder.save_pretrained(folder)
    return folder


@pytest.fixture(params=TAGGERS)
def training(request, monkeypatch, archive, tiny_encoder):
    """Of each tagger, with its compact preset shrunk further."""
    tagger = TAGGERS[request.param]
    sizes = {"lstm_width": 16} if tagger.is_pretrained else {"layers": 1, "width": 32, "pretraining_epochs": 1}
    rates = {"learning_rate": 0.003, "head_learning_rate": 0.03}
    preset = replace(tagger.presets[COMPACT], epochs=5, patience=5, batch=8, context=48, **rates, **sizes)
    monkeypatch.setitem(tagger.presets, COMPACT, preset)
    return Training(request.param, COMPACT, *archive, tiny_encoder if tagger.is_pretrained else None, "cpu")
