"""The training loop. Each step is seeded by its place, so a run that is stopped and resumed ends as one that is not."""

import json
import math
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.torch
import torch

from engines.errors import Cancelled
from engines.files import replacing
from engines.keywords.taggers.curve import LANGUAGE, TAGGING, Epoch, Place, best_of, write_curve
from engines.keywords.taggers.networks.labeller import Labelled, Labeller
from engines.keywords.taggers.networks.windows import Encoded, Window
from engines.neural.batches import BatchSplitter, shuffled_by_length
from engines.neural.precision import autocast
from engines.progress import Progress

SECONDS_BETWEEN_CHECKPOINTS = 180
# The rough cost of the other kinds of work, relative to a tagging step on as many windows. For the progress bar.
LANGUAGE_COST, VALIDATION_COST = 0.7, 0.4


class Stepper:
    """Adam over one stage of training."""

    def __init__(self, labeller: Labeller, stage: str) -> None:
        self._labeller, self._stage, self._splitter = labeller, stage, BatchSplitter()
        self.weights = {name: weight for name, weight in labeller.network.named_parameters() if weight.requires_grad}
        preset = labeller.preset
        self._rates = {False: preset.learning_rate, True: preset.head_learning_rate}
        groups = [
            {"params": [weight for name, weight in self.weights.items() if name.startswith("head.") == is_head]}
            for is_head in self._rates
        ]
        self.optimizer = torch.optim.Adam(groups, fused=labeller.device.type != "meta")

    def step(self, windows: Sequence[Window], share_done: float) -> Any:
        """Returns the loss, still on the device. If memory runs out, sums the gradients over parts of the batch."""
        labeller, network = self._labeller, self._labeller.network

        def learn_from(rows: list[int]) -> Any:
            part = [windows[row] for row in rows]
            batch = labeller.batch(part)
            with autocast(labeller.device, training=True):
                loss = network.language_loss(batch, part) if self._stage == LANGUAGE else network.loss(batch)
            (share := loss * len(part) / len(windows)).backward()
            return share.detach()

        network.train()
        loss = sum(self._splitter.run(learn_from, list(range(len(windows))), reset=self.optimizer.zero_grad))
        torch.nn.utils.clip_grad_norm_(self.weights.values(), labeller.preset.clip)
        for group, rate in zip(self.optimizer.param_groups, self._rates.values(), strict=True):
            group["lr"] = rate * _schedule(share_done, labeller.preset.warm_up)
        self.optimizer.step()
        return loss


def _schedule(share_done: float, warm_up: float) -> float:
    if share_done < warm_up:
        return share_done / warm_up
    return (1 + math.cos(math.pi * (share_done - warm_up) / (1 - warm_up))) / 2


@dataclass(frozen=True)
class Datasets:
    language: Sequence[Encoded]
    tagging: Sequence[Encoded]
    validation: Sequence[Encoded]
    score: Callable[[Sequence[Labelled]], float]  # the validation texts' F1 at 10


@dataclass
class Fitting:
    """Leaves the labeller of the best epoch in the folder."""

    labeller: Labeller
    datasets: Datasets
    folder: Path
    place: Place
    seed: int
    progress: Progress
    _clock: float = field(default_factory=time.monotonic)

    def run(self) -> None:
        labeller, datasets, place, preset = self.labeller, self.datasets, self.place, self.labeller.preset
        texts = {LANGUAGE: datasets.language if preset.pretraining_epochs else [], TAGGING: datasets.tagging}
        self._windows = {stage: [w for text in texts[stage] for w in labeller.windows(text)] for stage in texts}
        self._validated = sum(len(labeller.windows(text)) for text in datasets.validation)
        for stage, epochs in ((LANGUAGE, preset.pretraining_epochs), (TAGGING, preset.epochs)):
            stepper = Stepper(labeller, stage)
            if place.is_resumed and stage == place.stage(preset):
                self._restore(stepper)
            while place.epochs_of(stage) < epochs and not place.has_ended(preset):
                self._epoch(stepper, stage, epochs)

    def _epoch(self, stepper: Stepper, stage: str, epochs: int) -> None:
        place, windows, number = self.place, self._windows[stage], self.place.epochs_of(stage) + 1
        random = np.random.default_rng([self.seed, len(place.curve)])
        batches = shuffled_by_length([len(window.pieces) for window in windows], self.labeller.preset.batch, random)
        del batches[math.ceil(self.labeller.preset.drawn(len(windows)) / self.labeller.preset.batch) :]
        seeds = random.integers(2**62, size=len(batches)).tolist()
        title = f"{'Learning the language' if stage == LANGUAGE else 'Learning to tag'}, round {number} of {epochs}"
        losses: list[Any] = []
        try:
            while place.step < len(batches):
                self._report(title, stage, place.step / len(batches))
                torch.manual_seed(seeds[place.step])
                share_done = (number - 1 + (place.step + 0.5) / len(batches)) / epochs
                losses.append(stepper.step([windows[row] for row in batches[place.step]], share_done))
                place.step += 1
                if time.monotonic() - self._clock > SECONDS_BETWEEN_CHECKPOINTS:
                    self._save(stepper, losses)
            f1 = self._validate(title) if stage == TAGGING else None
        except Cancelled:
            self._save(stepper, losses)
            raise
        place.curve.append(Epoch(stage, number, (place.loss + float(sum(losses))) / len(batches), f1))
        place.step, place.loss = 0, 0.0
        if best_of(place.curve) is place.curve[-1]:
            self.labeller.save(self.folder)
        self._save(stepper, [])
        write_curve(self.folder, place.curve)

    def _validate(self, title: str) -> float:
        def report(done: int, total: int) -> None:
            self._report(title, TAGGING, 1, done / total)

        return self.datasets.score(self.labeller.label(self.datasets.validation, report))

    def _report(self, title: str, stage: str, trained: float, validated: float = 0) -> None:
        preset = self.labeller.preset
        drawn = {name: preset.drawn(len(windows)) for name, windows in self._windows.items()}
        stepping = {LANGUAGE: LANGUAGE_COST * drawn[LANGUAGE], TAGGING: drawn[TAGGING]}
        validation = VALIDATION_COST * self._validated
        an_epoch = {**stepping, TAGGING: stepping[TAGGING] + validation}
        done = sum(an_epoch[epoch.stage] for epoch in self.place.curve)
        total = preset.pretraining_epochs * an_epoch[LANGUAGE] + preset.epochs * an_epoch[TAGGING]
        self.progress(title, done + trained * stepping[stage] + validated * validation, total)

    def _save(self, stepper: Stepper, losses: list[Any]) -> None:
        """Saves the checkpoint as one file, so that the weights, the optimizer and the place always agree."""
        place = self.place
        place.loss += float(sum(losses))
        losses.clear()
        place.seconds += time.monotonic() - self._clock
        self._clock = time.monotonic()
        tensors = {f"{name}:weight": weight.detach() for name, weight in stepper.weights.items()}
        # The next stage starts with an optimizer of its own.
        if place.step or place.epochs_of(place.stage(self.labeller.preset)):
            for name, weight in stepper.weights.items():
                tensors |= {f"{name}:{kind}": value for kind, value in stepper.optimizer.state.get(weight, {}).items()}
        with replacing(self.folder / Place.FILE) as partial:
            safetensors.torch.save_file(tensors, partial, {"place": json.dumps(asdict(place))})

    def _restore(self, stepper: Stepper) -> None:
        for key, value in safetensors.torch.load_file(self.folder / Place.FILE).items():
            name, _, kind = key.partition(":")
            weight = stepper.weights[name]
            if kind == "weight":
                weight.data.copy_(value)
            else:
                stepper.optimizer.state[weight][kind] = value.to(weight.device, copy=True)
