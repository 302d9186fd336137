"""A network with its vocabulary: made anew, saved, loaded, and run over whole texts."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import safetensors.torch
import torch

from engines.arrays import Integers, Reals
from engines.files import replacing
from engines.keywords.taggers.networks.tnt_kid import TntKid
from engines.keywords.taggers.networks.vocabularies import OwnVocabulary, PretrainedVocabulary, Vocabulary
from engines.keywords.taggers.networks.windows import LABELS, Batch, Encoded, Window, batch_of, windows_of
from engines.keywords.taggers.settings import Preset
from engines.neural.batches import BatchSplitter, by_length, tokens_a_batch
from engines.neural.precision import autocast
from engines.neural.pretrained import load_encoder

SETTINGS, WEIGHTS = "network.json", "weights.safetensors"
OVERLAP = 1 / 8  # of a window


class Labelled(NamedTuple):
    probabilities: Reals  # of each label for each word
    labels: Integers


@dataclass(frozen=True)
class Labeller:
    network: Any
    vocabulary: Vocabulary
    preset: Preset
    shape: Mapping[str, int] | None = None  # of a pretrained encoder

    @classmethod
    def from_nothing(cls, preset: Preset, texts: Iterable[Sequence[str]]) -> "Labeller":
        vocabulary = OwnVocabulary.learnt(texts, preset.vocabulary)
        return cls(TntKid(preset, vocabulary.size), vocabulary, preset)

    @classmethod
    def from_encoder(cls, preset: Preset, folder: Path) -> "Labeller":
        from engines.keywords.taggers.networks.bert_crf import SHAPE, BertCrf

        encoder = load_encoder(folder)
        shape = {name: getattr(encoder.config, name) for name in SHAPE}
        network = BertCrf(preset, shape, encoder.state_dict())
        return cls(network, PretrainedVocabulary((folder / PretrainedVocabulary.FILE).read_bytes()), preset, shape)

    @classmethod
    def load(cls, folder: Path) -> "Labeller":
        settings = json.loads((folder / SETTINGS).read_bytes())
        preset, shape = Preset(**settings["preset"]), settings["shape"]
        if shape:
            from engines.keywords.taggers.networks.bert_crf import BertCrf

            pretrained = PretrainedVocabulary((folder / PretrainedVocabulary.FILE).read_bytes())
            made = cls(BertCrf(preset, shape), pretrained, preset, shape)
        else:
            own = OwnVocabulary((folder / OwnVocabulary.FILE).read_bytes())
            made = cls(TntKid(preset, own.size), own, preset)
        made.network.load_state_dict(safetensors.torch.load_file(folder / WEIGHTS))
        return made

    def save(self, folder: Path) -> None:
        """Saves all that `load` needs, with the weights in half precision."""
        (folder / SETTINGS).write_text(json.dumps({"preset": asdict(self.preset), "shape": self.shape}))
        (folder / self.vocabulary.FILE).write_bytes(self.vocabulary.stored)
        with replacing(folder / WEIGHTS) as partial:
            safetensors.torch.save_file({name: t.half() for name, t in self.network.state_dict().items()}, partial)

    @property
    def device(self) -> Any:
        return next(self.network.parameters()).device

    def windows(self, text: Encoded, overlapping: bool = False) -> list[Window]:
        size = self.preset.context - sum(map(len, self.vocabulary.marks))
        return list(windows_of(text, size, int(size * OVERLAP) if overlapping else 0))

    def batch(self, windows: Sequence[Window]) -> Batch:
        return batch_of(windows, self.vocabulary.marks, self.device)

    def label(self, texts: Sequence[Encoded], report: Callable[[int, int], None]) -> list[Labelled]:
        """Labels every word of every text. `report` takes the number of finished windows and their total."""
        placed = [(place, window) for place, text in enumerate(texts) for window in self.windows(text, True)]
        results = [Labelled(np.zeros((len(text), LABELS), np.float32), np.zeros(len(text), np.int8)) for text in texts]

        def predict(rows: list[int]) -> list[np.ndarray]:
            with torch.inference_mode(), autocast(self.device):
                predicted = self.network.predict(self.batch([placed[row][1] for row in rows]))
            return [tensor.cpu().numpy() for tensor in predicted]

        self.network.eval()
        batches, done = by_length([len(window.pieces) for _, window in placed], tokens_a_batch(self.device)), 0
        for rows, predicted in BatchSplitter().map(predict, batches):
            for whole, parts in enumerate(predicted):
                for row, part in zip(rows, parts, strict=True):
                    place, (_, first, _, kept) = placed[row]
                    results[place][whole][kept] = part[kept.start - first : kept.stop - first]
            report(done := done + len(rows), len(placed))
        return results
