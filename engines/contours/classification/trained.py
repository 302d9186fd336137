"""Training a classifier on all texts, and applying it to others."""

import hashlib
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
import safetensors.numpy

from engines.arrays import Reals
from engines.contours.classification.examples import Examples
from engines.contours.classification.models import MODELS
from engines.files import cannot_write, replacing
from engines.progress import Progress

WEIGHTS_FILE = "weights.safetensors"


def train(name: str, examples: Examples, seed: int, device: str, folder: Path, progress: Progress) -> str:
    """Writes the weights, and gives their checksum."""
    model = MODELS[name]
    weights = model.run(partial(model.fit, examples, seed), device, progress)
    content = safetensors.numpy.save({key: np.ascontiguousarray(array) for key, array in weights.items()})
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with replacing(folder / WEIGHTS_FILE) as unfinished:
            unfinished.write_bytes(content)
    except OSError as error:
        raise cannot_write(f"to {folder}", error) from error
    return hashlib.sha256(content).hexdigest()


def is_intact(folder: Path, checksum: str) -> bool:
    path = folder / WEIGHTS_FILE
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == checksum


def apply(name: str, folder: Path, texts: Sequence[Reals], device: str, progress: Progress) -> Reals:
    """[texts, classes] of probabilities."""
    model, weights = MODELS[name], safetensors.numpy.load((folder / WEIGHTS_FILE).read_bytes())
    return model.run(lambda device, _: model.predict(weights, texts, device), device, progress)
