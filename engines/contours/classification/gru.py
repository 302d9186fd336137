"""The paper's classifier: one GRU layer, then a dense layer and softmax on the last real step.

Needs only torch and numpy. Predictions are made in fp32.
"""

from collections.abc import Sequence
from contextlib import nullcontext
from functools import partial
from typing import Any

import numpy as np

from engines.arrays import Integers, Reals
from engines.contours.classification.examples import Examples, Weights, learn_scaling, log_loss, scaled, softmax
from engines.neural.batches import BatchSplitter, by_length, padded, sent
from engines.neural.precision import autocast
from engines.progress import Progress

UNITS = 200
BATCH = 100
LEARNING_RATE = 0.01
MOMENTUM = 0.9
# The paper doesn't say when to stop. A sixth of the training texts is held out to choose the best epoch.
STOPPING_FOLDS = 6
PATIENCE = 10
MOST_EPOCHS = 300
LEAST_GAIN = 1e-3
# A batch is computed in parts of like length. Small ones spare a CPU the padding; large ones keep a GPU busy.
WINDOWS_AT_ONCE = {"cpu": 5_000, "cuda": 100_000, "mps": 50_000}
PREFIX = "network."


def fit(examples: Examples, seed: int, device: str, progress: Progress, most_epochs: int = MOST_EPOCHS) -> Weights:
    import torch

    random = np.random.default_rng(seed)
    scaling = learn_scaling(np.concatenate(examples.texts))
    texts, labels = [scaled(text, scaling) for text in examples.texts], examples.labels.astype(np.int64)
    everything = np.ones(len(texts), bool)
    held = min(examples.held_out(STOPPING_FOLDS, random), key=np.sum, default=everything)
    learning = np.flatnonzero(everything if held.all() else ~held)
    checking = [texts[index] for index in np.flatnonzero(held)]

    network, splitter = _network(texts[0].shape[1], examples.classes, seed).to(device), BatchSplitter()
    optimizer = torch.optim.SGD(network.parameters(), LEARNING_RATE, MOMENTUM, nesterov=True)
    best, least_loss, best_epoch = _arrays(network), np.inf, 0
    for epoch in range(most_epochs):
        order = random.permutation(learning).tolist()
        for first in range(0, len(order), BATCH):
            progress("Training the network", epoch + first / len(order), min(best_epoch + PATIENCE + 1, most_epochs))
            batch = order[first : first + BATCH]
            splitter.run(partial(_learn, network, texts, labels, len(batch), device), batch, optimizer.zero_grad)
            optimizer.step()
        loss = log_loss(_probabilities(network, checking, device), labels[held]) / len(checking)
        if loss < least_loss - LEAST_GAIN:
            best, least_loss, best_epoch = _arrays(network), loss, epoch
        elif epoch - best_epoch >= PATIENCE:
            break
    return {**scaling, **best}


def predict(weights: Weights, texts: Sequence[Reals], device: str) -> Reals:
    """[texts, classes] of probabilities."""
    import torch

    state = {name.removeprefix(PREFIX): torch.tensor(a) for name, a in weights.items() if name.startswith(PREFIX)}
    network = _network(len(weights["centre"]), len(state["dense.bias"]), 0)
    network.load_state_dict(state)
    return _probabilities(network.to(device), [scaled(text, weights) for text in texts], device)


def _network(measures: int, classes: int, seed: int) -> Any:
    import torch

    with torch.random.fork_rng(devices=[]):
        torch.default_generator.manual_seed(seed)
        layers = {"gru": torch.nn.GRU(measures, UNITS, batch_first=True), "dense": torch.nn.Linear(UNITS, classes)}
    return torch.nn.ModuleDict(layers)


def _arrays(network: Any) -> Weights:
    return {PREFIX + name: tensor.cpu().numpy().copy() for name, tensor in network.state_dict().items()}


def _scores(network: Any, texts: Sequence[Reals], device: str, rows: Sequence[int]) -> Any:
    # Padding follows the last real step, so it can't reach the state that is read there.
    states, _ = network["gru"](padded([texts[row] for row in rows], device)[0])
    last = np.array([len(texts[row]) - 1 for row in rows])
    return network["dense"](states[sent(np.arange(len(rows)), device), sent(last, device)])


def _learn(network: Any, texts: Sequence[Reals], labels: Integers, batch: int, device: str, rows: list[int]) -> None:
    """Add these rows' share to the gradient of the batch's mean cross-entropy."""
    import torch

    for part in by_length([len(texts[row]) for row in rows], WINDOWS_AT_ONCE[device]):
        chosen = [rows[place] for place in part]
        # Half precision halves a CPU's time. On a GPU so small a network gains nothing, and cuDNN would take fp16.
        with autocast(device, training=True) if device == "cpu" else nullcontext():
            scores = _scores(network, texts, device, chosen).float()
        (torch.nn.functional.cross_entropy(scores, sent(labels[chosen], device), reduction="sum") / batch).backward()


def _probabilities(network: Any, texts: Sequence[Reals], device: str) -> Reals:
    import torch

    scores = np.zeros((len(texts), network["dense"].out_features))
    batches = by_length([len(text) for text in texts], WINDOWS_AT_ONCE[device])
    with torch.no_grad():
        for rows, found in BatchSplitter().map(partial(_scores, network, texts, device), batches):
            scores[rows] = found.cpu().numpy()
    return softmax(scores)
