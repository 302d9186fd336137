"""Each network beside a plain fp32 loop over the same weights, with its logits checked against the CPU's.

It needs only torch and transformers, and makes its own data and weights. From the repository's root:
python -m tests.benchmarks.gpu_speed
"""

import argparse
import copy
import time
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import torch
from torch.nn import functional
from transformers import BertConfig, BertModel

from engines.contours.classification import gru
from engines.contours.classification.examples import Examples
from engines.keywords.taggers import settings
from engines.keywords.taggers.curve import TAGGING
from engines.keywords.taggers.networks.bert_crf import BertCrf
from engines.keywords.taggers.networks.fitting import Stepper
from engines.keywords.taggers.networks.labeller import Labeller
from engines.keywords.taggers.networks.tnt_kid import TntKid
from engines.keywords.taggers.networks.vocabularies import Vocabulary
from engines.keywords.taggers.networks.windows import BEGIN, Batch, Encoded
from engines.neural.attention import registered
from engines.neural.batches import padded, shuffled_by_length
from engines.neural.device import choose_device
from engines.neural.precision import autocast, number_type
from engines.progress import silent
from engines.text.embeddings import MAX_TOKENS, summed_states

TOLERANCE = 0.05  # of the largest logit
CHECKED = 8
TRAINED_SHARE = 4  # training is timed on one text in so many
EMBEDDING_BATCH = 32  # sentence-transformers' default
MEASURES, GENRES = 32, 5
SHARED_SHAPE = {"num_attention_heads": 12, "max_position_embeddings": 512, "type_vocab_size": 2}
MINILM = SHARED_SHAPE | {"vocab_size": 30_522, "hidden_size": 384, "num_hidden_layers": 6, "intermediate_size": 1536}
BERT = SHARED_SHAPE | {"vocab_size": 105_879, "hidden_size": 768, "num_hidden_layers": 12, "intermediate_size": 3072}


class Race(NamedTuple):
    work: str
    texts: int
    ours: Callable[[], object]
    plain: Callable[[], object]
    deviation: float | None = None


def lengths(count, random):
    return random.integers(32, MAX_TOKENS + 1, count).tolist()


def in_order(items, size):
    return [items[first : first + size] for first in range(0, len(items), size)]


def deviation(found, expected):
    return float(np.abs(found - expected).max() / np.abs(expected).max())


def embedding(count, device, random, shape=MINILM):
    pieces = [random.integers(1, shape["vocab_size"], length).tolist() for length in lengths(count, random)]
    plain = BertModel(BertConfig(**shape), add_pooling_layer=False).eval()
    ours = BertModel(BertConfig(**shape, attn_implementation=registered()), add_pooling_layer=False).eval()
    ours.load_state_dict(plain.state_dict())
    ours.to(device, number_type(device))

    @torch.no_grad()
    def loop(rows):
        sums = []
        for batch in in_order(rows, EMBEDDING_BATCH):
            tokens, mask = padded(batch, plain.device)
            sums.append((plain(tokens, attention_mask=mask).last_hidden_state * mask.unsqueeze(2)).sum(dim=1).cpu())
        return torch.cat(sums).numpy()

    off = deviation(summed_states(pieces[:CHECKED], ours, silent), loop(pieces[:CHECKED]))
    plain.to(device)
    yield Race("Embedding", count, lambda: summed_states(pieces, ours, silent), lambda: loop(pieces), off)


def marked_text(length, vocabulary_size, random):
    """A word has 1.3 pieces, and one word in ten is a keyword."""
    bounds = np.flatnonzero(np.r_[True, random.random(length - 1) < 0.75, True])
    labels = BEGIN * (random.random(len(bounds) - 1) < 0.1)
    return Encoded(random.integers(vocabulary_size, size=length), bounds, labels)


def tagger(title, network, preset, vocabulary_size, count, device, random):
    texts = [marked_text(length, vocabulary_size, random) for length in lengths(count, random)]
    plain = Labeller(network.eval(), Vocabulary(b""), preset)
    ours = Labeller(copy.deepcopy(network).to(device), plain.vocabulary, preset)
    windows = [window for text in texts for window in ours.windows(text)]
    with torch.no_grad():
        expected = network(plain.batch(windows[:CHECKED])).numpy()
        with autocast(device):
            off = deviation(ours.network(ours.batch(windows[:CHECKED])).cpu().numpy(), expected)
    network.to(device)

    def as_in_the_paper(some):
        for part in in_order(some, preset.batch):
            yield Batch(*(functional.pad(t, (0, preset.context - t.size(1))) for t in plain.batch(part)))

    @torch.no_grad()
    def infer_plainly():
        return [[tensor.cpu() for tensor in network.predict(batch)] for batch in as_in_the_paper(windows)]

    yield Race(f"{title}, inference", count, lambda: ours.label(texts, lambda done, total: None), infer_plainly, off)

    learnt = windows[: max(preset.batch, count // TRAINED_SHARE)]
    stepper, optimizer = Stepper(ours, TAGGING), torch.optim.Adam(network.parameters(), preset.learning_rate)

    def train():
        for rows in shuffled_by_length([len(window.pieces) for window in learnt], preset.batch, random):
            stepper.step([learnt[row] for row in rows], 0.5)

    def train_plainly():
        network.train()
        for batch in as_in_the_paper(learnt):
            optimizer.zero_grad()
            network.loss(batch).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), preset.clip)
            optimizer.step()

    yield Race(f"{title}, training", len(learnt), train, train_plainly)


def tnt_kid(count, device, random, preset=settings.TNT_KID_PAPER):
    return tagger("TNT-KID", TntKid(preset, preset.vocabulary), preset, preset.vocabulary, count, device, random)


def bert(count, device, random, preset=settings.BERT_PAPER, shape=BERT):
    return tagger("BERT + BiLSTM-CRF", BertCrf(preset, shape), preset, shape["vocab_size"], count, device, random)


def contour_gru(count, device, random):
    texts = [random.standard_normal((length, MEASURES), np.float32) for length in lengths(count, random)]
    examples = Examples(texts, np.arange(count) % GENRES, np.arange(count), GENRES)
    weights = gru.fit(examples, 0, device, silent, most_epochs=1)
    logits = [np.log(gru.predict(weights, texts[:CHECKED], where)) for where in (device, "cpu")]
    off = deviation(*(found - found.mean(axis=1, keepdims=True) for found in logits))
    layer, dense = torch.nn.GRU(MEASURES, gru.UNITS, batch_first=True), torch.nn.Linear(gru.UNITS, GENRES)
    both = torch.nn.ModuleList([layer, dense]).to(device)

    def scores(rows):
        states = layer(padded([texts[row] for row in rows], device)[0])[0]
        return dense(states[range(len(rows)), [len(texts[row]) - 1 for row in rows]])

    @torch.no_grad()
    def infer_plainly(rows=range(count)):
        return [scores(batch).softmax(dim=1).cpu() for batch in in_order(rows, gru.BATCH)]

    def train_plainly():
        optimizer = torch.optim.SGD(both.parameters(), gru.LEARNING_RATE, gru.MOMENTUM, nesterov=True)
        held_out = count // gru.STOPPING_FOLDS
        for rows in in_order(range(held_out, count), gru.BATCH):
            optimizer.zero_grad()
            functional.cross_entropy(scores(rows), torch.tensor(examples.labels[rows], device=device)).backward()
            optimizer.step()
        infer_plainly(range(held_out))

    yield Race("GRU, inference", count, lambda: gru.predict(weights, texts, device), infer_plainly, off)
    yield Race("GRU, training", count, lambda: gru.fit(examples, 0, device, silent, most_epochs=1), train_plainly)


NETWORKS = {"embedding": embedding, "tnt-kid": tnt_kid, "bert": bert, "gru": contour_gru}


def seconds(work, device):
    """Of a second run, as the first allocates memory and chooses kernels. On the CPU they are CPU seconds."""
    clock = time.process_time if device == "cpu" else time.perf_counter
    for _ in range(2):
        started = clock()
        work()
        torch.get_device_module(device).synchronize()
    return clock() - started


def main(typed=None):
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--device", default="auto")
    arguments.add_argument("--texts", type=int, default=4096, help="16 is enough for a CPU")
    arguments.add_argument("--networks", nargs="+", default=list(NETWORKS), choices=NETWORKS)
    options = arguments.parse_args(typed)
    device, strayed = choose_device(options.device), []
    print(f"{torch.cuda.get_device_name() if device == 'cuda' else device}, torch {torch.__version__}\n")
    print("| Work | Texts a second | Plain loop | Ratio | Deviation |\n|---|---|---|---|---|")
    for name in options.networks:
        torch.manual_seed(0)
        for race in NETWORKS[name](options.texts, device, np.random.default_rng(0)):
            ours, plain = (race.texts / seconds(work, device) for work in (race.ours, race.plain))
            off = "" if race.deviation is None else f"{race.deviation:.1%}"
            print(f"| {race.work} | {ours:.1f} | {plain:.1f} | {ours / plain:.1f} | {off} |", flush=True)
            if race.deviation is not None and not race.deviation <= TOLERANCE:
                strayed.append(race.work)
    if strayed:
        raise SystemExit(f"More than {TOLERANCE:.0%} from the CPU's logits: {'; '.join(strayed)}")


if __name__ == "__main__":
    main()
