"""Finding out how well the classes of a field can be told apart by their contours."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engines.arrays import Integers, Reals
from engines.cache import digest, versions
from engines.contours.classification.evaluation import Evaluation, accuracy_of_length, cross_validate, repeated_folds
from engines.contours.classification.examples import Examples
from engines.contours.classification.folds import bundles_sharing
from engines.contours.classification.models import MODELS, MODELS_REVISION
from engines.contours.measured import measured_key
from engines.contours.measures import LENGTH_BOUND, MEASURES
from engines.contours.windows import Windowing
from engines.errors import LecternError, NotCached
from engines.text.document import Summary
from workbench.operations.contours.counting_rules import rules_for
from workbench.operations.contours.text_sets import (
    NO_SENTENCES,
    REMEDY,
    LeftOut,
    MeasuredSet,
    analysable,
    credit_cautions,
    groups_of,
    measure_set,
    some_of,
    why_left_out,
    with_one_value,
)
from workbench.operations.exporting import Row
from workbench.operations.library.corpus import load_documents
from workbench.operations.library.fields import known_field, values_of
from workbench.operations.work import Work
from workbench.project.file import Project

MOST_CLASSES = 100
SCORE_COLUMNS = ("model", "accuracy", "spread", "baseline", "texts", "repeats", "length_alone")
VERDICT_COLUMNS = ("document", "actual", "predicted", "confidence")
# Repeats stop at about this many tested texts. More would not change the figure.
ENOUGH_TESTS = 5_000


@dataclass(frozen=True)
class Study:
    """An evaluation, and what went into it."""

    evaluation: Evaluation
    texts: list[Summary]
    left_out: list[LeftOut]

    @property
    def scores(self) -> Row:
        found = self.evaluation
        values = found.model, found.accuracy, found.spread, found.baseline, len(found.ids), len(found.folds)
        return dict(zip(SCORE_COLUMNS, (*values, found.length_alone), strict=True))

    def verdicts(self) -> list[Row]:
        found = self.evaluation
        return [
            {
                "document": id_,
                "actual": found.classes[label],
                "predicted": found.classes[mean_probabilities.argmax()],
                "confidence": float(mean_probabilities.max()),
            }
            for id_, label, mean_probabilities in zip(found.ids, found.labels, found.mean_probabilities, strict=True)
        ]


def seen_by(model: str, project: Project, measured: MeasuredSet, names: Sequence[str], work: Work) -> list[Reals]:
    """What the model sees of each text."""
    others = [measure_set(project, measured.texts, scale, work).contours(names) for scale in MODELS[model].other_scales]
    return list(map(MODELS[model].rows, measured.contours(names), *others))


@dataclass(frozen=True)
class Task:
    """Classifying these texts by their `label`. Texts that share a value of `together` stay in one fold."""

    project: Project
    wanted: Sequence[Summary]
    label: str
    together: str | None = None
    window: int = Windowing().size
    seed: int = 0
    without_length: bool = False

    @property
    def measures(self) -> list[str]:
        """Never the user's own lists, through which a model would see words."""
        return [name for name in MEASURES if not (self.without_length and name in LENGTH_BOUND)]

    def evaluated(self, model: str, repeats: int | None = None) -> Study | None:
        """The cached evaluation for exactly these texts, labels and settings, or None."""
        try:
            return self._study(self.project.cache.load(Evaluation, self._evaluation_key(model, repeats)))
        except NotCached:
            return None

    def evaluate(self, model: str, work: Work, repeats: int | None = None) -> Study:
        if study := self.evaluated(model, repeats):
            return study
        measured, classes, examples = self.examples(model, work)
        folds, cache = repeated_folds(examples, self._repeats(model, repeats), self.seed), self.project.cache
        arguments = model, examples, folds, self.seed, work.device, cache, self._key(model)
        probabilities, reliance = work.run(cross_validate, *arguments, long=True)
        ids, words = [text.id for text in measured.texts], np.array([each.words for each in measured.measured])
        evaluation = Evaluation(
            model,
            self.measures,
            ids,
            classes,
            examples.labels,
            folds,
            probabilities,
            reliance,
            work.run(accuracy_of_length, words, examples.labels, folds, long=True),
            measured.unavailable,
            measured.caveats,
        )
        cache.save(self._evaluation_key(model, repeats), evaluation)
        return self._study(evaluation)

    def examples(self, model: str, work: Work) -> tuple[MeasuredSet, list[str], Examples]:
        labelled, left_out = self._labelled
        self._sorted(labelled, left_out)  # a hopeless task is refused before minutes of measuring
        measured = measure_set(self.project, labelled, Windowing(self.window), work)
        classes, labels, bundles = self._sorted(measured.texts, [*left_out, *measured.left_out])
        seen = seen_by(model, self.project, measured, self.measures, work)
        return measured, classes, Examples(seen, labels, bundles, len(classes))

    def cautions(self, study: Study) -> list[str]:
        """Why the accuracy may mislead."""
        classes, labels, bundles = self._sorted(study.texts, [])
        lone = [name for label, name in enumerate(classes) if len(set(bundles[labels == label])) == 1]
        cause = f"one text, or all from one {self.together}" if self.together else "only one text"
        unknown = f"A class with {cause} is unknown when it is tested, and so always counts as wrong: {some_of(lone)}."
        cautions = credit_cautions(self.project, study.texts, self.label)
        return [unknown, *cautions] if lone else cautions

    def _evaluation_key(self, model: str, repeats: int | None) -> str:
        return digest(self._key(model), self._repeats(model, repeats))

    def _key(self, model: str) -> str:
        return digest(
            self._content, self.measures, model, MODELS_REVISION, self.seed, versions("scikit-learn", "torch")
        )

    def _repeats(self, model: str, wanted: int | None) -> int:
        return wanted or min(MODELS[model].repeats, 1 + ENOUGH_TESTS // max(len(self._labelled[0]), 1))

    @cached_property
    def _labelled(self) -> tuple[list[Summary], list[LeftOut]]:
        if self.together and known_field(self.wanted, self.together) == known_field(self.wanted, self.label):
            raise LecternError("The field that is kept together must differ from the one that is told apart.")
        labelled, unlabelled = with_one_value(self.wanted, known_field(self.wanted, self.label))
        texts, refused = analysable(labelled)
        return texts, unlabelled + refused

    @cached_property
    def _content(self) -> str:
        texts, windowing = self._labelled[0], Windowing(self.window)
        rules = rules_for(self.project, load_documents(self.project, [text.id for text in texts]))
        described = [(text.id, text.values(self.label), self._ties(text)) for text in texts]
        return digest(described, [measured_key(each, windowing, 0) for each in rules])

    def _ties(self, text: Summary) -> list[str]:
        """What keeps texts in one fold. Copies stay together, or a model would be tested on its training data."""
        return [text.fingerprint, *(values_of(text, self.together) if self.together else ())]

    def _sorted(self, texts: Sequence[Summary], left_out: Sequence[LeftOut]) -> tuple[list[str], Integers, Integers]:
        """The classes, and each text's class and bundle."""
        classes, labels = groups_of(texts, self.label)
        if len(classes) > MOST_CLASSES:
            raise LecternError(
                f"“{self.label}” has {len(classes):,} values, and at most {MOST_CLASSES} can be told apart. "
                "Choose a field that many texts share, such as genre."
            )
        if (np.bincount(labels) > 1).sum() < 2:
            cause = f"This needs two values of “{self.label}” with at least two texts each."
            raise LecternError(" ".join(filter(None, [cause, why_left_out(left_out), REMEDY])))
        bundles = bundles_sharing([self._ties(text) for text in texts])
        if not bundles.any():
            cause = f"linked by their {self.together}" if self.together else "the same"
            raise LecternError(f"All these texts are {cause}, so none can be held out for testing.")
        return classes, labels, bundles

    def _study(self, evaluation: Evaluation) -> Study:
        (texts, left_out), tested = self._labelled, set(evaluation.ids)
        short = [LeftOut(text, NO_SENTENCES) for text in texts if text.id not in tested]
        return Study(evaluation, [text for text in texts if text.id in tested], left_out + short)
