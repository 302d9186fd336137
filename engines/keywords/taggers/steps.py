"""What operations call: estimating, training and tagging. Torch is imported only once one of them runs."""

import json
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from safetensors import SafetensorError

from engines.errors import LecternError
from engines.files import cannot_write, replacing
from engines.keywords.scoring import present, scores
from engines.keywords.taggers.curve import LANGUAGE, TAGGING, Epoch, Place, best_of, read_curve, write_curve
from engines.keywords.taggers.marking import Tokens
from engines.keywords.taggers.phrases import Tagged, tagged
from engines.keywords.taggers.training_set import LEAST_DOCUMENTS, READING, Training, split
from engines.neural.fallback import on_device
from engines.progress import Progress, silent, tracked
from engines.text.document import Document, batches

if TYPE_CHECKING:
    from engines.keywords.taggers.networks.fitting import Datasets
    from engines.keywords.taggers.networks.labeller import Labelled, Labeller

__all__ = ["Epoch", "Tagged", "Trained", "Training", "estimate_seconds", "read_curve", "read_trained", "tag", "train"]

FINISHED = "tagger.json"
ESTIMATING, PREPARING, TAGGING_STAGE = "Estimating how long training takes", "Preparing to train", "Tagging keywords"
SAMPLED_CHARACTERS = 300_000
VALIDATED_CHARACTERS = 500_000
TAGGED_AT_ONCE = 2_000_000  # characters


@dataclass(frozen=True)
class Trained:
    identity: str
    curve: Sequence[Epoch]
    trained_on: Sequence[str]
    held_out: Sequence[str]  # the validation documents, whose keywords the tagger has not seen
    best_epoch: int
    f1: float
    seconds: float
    device: str  # on which it finished


def estimate_seconds(training: Training, folder: Path, progress: Progress) -> float:
    """Times a few steps to estimate the epochs that remain after the checkpoint. Early stopping can only shorten it."""
    learnt, held_out = split(training, progress)
    identity, preset = training.identity(), training.settings
    if _finished(folder, identity):
        return 0.0
    place = Place.of(folder, identity)
    sample = learnt[next(batches([len(document.text) for document in learnt], SAMPLED_CHARACTERS))]

    def measure(device: str, progress: Progress) -> float:
        from engines.keywords.taggers.networks.timing import speed_of

        progress(ESTIMATING, 0, 0)
        started = time.monotonic()
        tokens = [Tokens.of(document) for document in sample]
        labeller = _new_labeller(training, tokens, device)
        starting = time.monotonic() - started
        texts = [labeller.vocabulary.encode(text.forms) for text in tokens]
        speed = speed_of(labeller, texts, lambda: progress(ESTIMATING, 0, 0))
        of_all, of_learnt, of_judged = (
            speed.windows * _size(part) / _size(sample)
            for part in (training.documents, learnt, _to_validate_on(training, held_out))
        )
        drawn = {LANGUAGE: preset.drawn(of_all), TAGGING: preset.drawn(of_learnt)}
        epochs = {LANGUAGE: preset.pretraining_epochs, TAGGING: preset.epochs}
        left = {stage: (epochs[stage] - place.epochs_of(stage)) * drawn[stage] for stage in epochs}
        left[place.stage(preset)] -= min(place.step * preset.batch, drawn[place.stage(preset)])
        validating = (preset.epochs - place.epochs_of(TAGGING)) * of_judged * speed.labelling
        return starting + left[LANGUAGE] * speed.language + left[TAGGING] * speed.tagging + validating

    return on_device(training.device, measure, progress)


def train(training: Training, folder: Path, progress: Progress) -> Trained:
    """Leaves a tagger in the folder. A cancelled training leaves a checkpoint, from which the same one resumes."""
    identity = training.identity()
    if finished := _finished(folder, identity):
        return finished
    learnt, held_out = split(training, progress)

    def fit(device: str, progress: Progress) -> Trained:
        from engines.keywords.taggers.networks.fitting import Fitting

        place = Place.of(folder, identity)
        write_curve(folder, place.curve)
        labeller, datasets = _prepared(training, learnt, _to_validate_on(training, held_out), device, progress)
        Fitting(labeller, datasets, folder, place, training.seed, progress).run()
        best = best_of(place.curve)
        assert best
        ids = ([document.id for document in part] for part in (learnt, held_out))
        return Trained(identity, place.curve, next(ids), next(ids), best.number, best.f1 or 0.0, place.seconds, device)

    try:
        folder.mkdir(parents=True, exist_ok=True)
        for stale in [folder / FINISHED, *folder.glob(".*")]:  # a killed process leaves half-written files
            stale.unlink(missing_ok=True)
        trained = on_device(training.device, fit, progress)
        with replacing(folder / FINISHED) as partial:
            partial.write_text(json.dumps(asdict(trained)))
        (folder / Place.FILE).unlink()
    except (OSError, SafetensorError) as error:
        failure = cannot_write(f"the tagger to {folder}", error)
        raise LecternError(f"{failure} Training goes on from its last checkpoint.") from error
    return trained


def read_trained(folder: Path) -> Trained:
    try:
        stored = json.loads((folder / FINISHED).read_bytes())
        return Trained(**stored | {"curve": [Epoch(*epoch) for epoch in stored["curve"]]})
    except (OSError, ValueError, TypeError, KeyError) as error:
        raise _damaged(folder) from error


def tag(documents: Sequence[Document], folder: Path, device: str, progress: Progress = silent) -> list[Tagged]:
    """Reads the whole of each document. The tagger stays in memory for the next call."""
    identity = read_trained(folder).identity

    def run(device: str, progress: Progress) -> list[Tagged]:
        progress(TAGGING_STAGE, 0, 0)
        labeller = _loaded(folder, identity, device)
        results: list[Tagged] = []
        for part in batches([len(document.text) for document in documents], TAGGED_AT_ONCE):
            tokens = [Tokens.of(document) for document in documents[part]]

            def report(done: int, total: int, part: slice = part) -> None:
                progress(TAGGING_STAGE, part.start + (part.stop - part.start) * done / total, len(documents))

            labelled = labeller.label([labeller.vocabulary.encode(text.forms) for text in tokens], report)
            results += [
                tagged(text, *its, labeller.preset.least_probability)
                for text, its in zip(tokens, labelled, strict=True)
            ]
        return results

    return on_device(device, run, progress)


def _prepared(
    training: Training, learnt: Sequence[Document], held_out: Sequence[Document], device: str, progress: Progress
) -> tuple["Labeller", "Datasets"]:
    from engines.keywords.taggers.networks.fitting import Datasets

    read = training.documents if training.settings.pretraining_epochs else [*learnt, *held_out]
    tokens = {document.id: Tokens.of(document) for document in tracked(read, PREPARING, progress)}
    labeller = _new_labeller(training, list(tokens.values()), device)
    labels = {d.id: tokens[d.id].labels(training.keywords[d.id]) for d in tracked(learnt, READING, progress)}
    texts = {
        id_: labeller.vocabulary.encode(tokens[id_].forms, labels.get(id_))
        for id_ in tracked(list(tokens), PREPARING, progress)
    }
    validation = [(tokens[d.id], present(training.keywords[d.id], d)) for d in held_out]

    def score(labelled: Sequence["Labelled"]) -> float:
        outcomes = []
        for (text, gold), its in zip(validation, labelled, strict=True):
            phrases = tagged(text, *its, labeller.preset.least_probability).phrases
            outcomes.append((gold, [suggestion.phrase for suggestion in phrases], text.document.language))
        return scores(outcomes)["F1@10"]

    return labeller, Datasets(
        list(texts.values()), [texts[d.id] for d in learnt], [texts[d.id] for d in held_out], score
    )


def _to_validate_on(training: Training, held_out: Sequence[Document]) -> Sequence[Document]:
    """The validation documents. A preset that limits an epoch's size limits their number too."""
    if not training.settings.most_windows:
        return held_out
    fitting = next(batches([len(document.text) for document in held_out], VALIDATED_CHARACTERS))
    return held_out[: max(fitting.stop, LEAST_DOCUMENTS)]


def _new_labeller(training: Training, tokens: Sequence[Tokens], device: str) -> "Labeller":
    import torch

    from engines.keywords.taggers.networks.labeller import Labeller

    torch.manual_seed(training.seed)
    if training.settings.pretraining_epochs:
        labeller = Labeller.from_nothing(training.settings, (text.forms for text in tokens))
    else:
        assert training.encoder, "this tagger starts from a pretrained model"
        labeller = Labeller.from_encoder(training.settings, training.encoder)
    labeller.network.to(device)
    return labeller


@lru_cache(2)
def _loaded(folder: Path, identity: str, device: str) -> "Labeller":
    from engines.keywords.taggers.networks.labeller import Labeller

    try:
        labeller = Labeller.load(folder)
    except (OSError, ValueError, TypeError, KeyError, RuntimeError, SafetensorError) as error:
        raise _damaged(folder) from error
    labeller.network.to(device)
    return labeller


def _finished(folder: Path, identity: str) -> Trained | None:
    """The finished tagger in the folder, or None if it is missing or damaged, so that training again mends it."""
    try:
        trained = read_trained(folder)
        return trained if trained.identity == identity and _loaded(folder, identity, "cpu") else None
    except LecternError:
        return None


def _damaged(folder: Path) -> LecternError:
    return LecternError(f"The tagger in {folder} is missing or damaged. Train it again.")


def _size(documents: Sequence[Document]) -> int:
    return sum(len(document.text) for document in documents)
