"""Classifiers that the user has trained and named, and applying them to texts."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass

from engines.cache import digest
from engines.contours.classification import trained
from engines.contours.classification.models import MODELS_REVISION
from engines.contours.measures import MEASURES
from engines.contours.windows import Windowing
from engines.contours.word_lists import WORD_LISTS
from engines.errors import LecternError
from engines.text.document import Summary, one_line
from engines.text.languages import language_name
from workbench.operations.contours.classes import VERDICT_COLUMNS, Task, seen_by
from workbench.operations.contours.counting_rules import left_out_kinds, loaded_lists, span_of
from workbench.operations.contours.text_sets import LeftOut, measure_set
from workbench.operations.exporting import Row
from workbench.operations.library.fields import values_of
from workbench.operations.work import Work
from workbench.project import trained_models
from workbench.project.file import Project
from workbench.project.trained_models import TrainedModel

KIND = "contour classifier"
CLASSIFIER_COLUMNS = ("name", "model", "label", "texts", "accuracy", "trained", "missing")
APPLIED_COLUMNS = (*VERDICT_COLUMNS, "trained_on")
# A classifier that does not list its measures is from release 1, and saw these.
FIRST_MEASURES = list(MEASURES)[:34]


def classifiers(project: Project) -> list[TrainedModel]:
    return trained_models.listed(project, KIND)


def described(classifier: TrainedModel) -> Row:
    details = classifier.details
    facts = details["model"], details["label"], len(details["documents"]), details["accuracy"]
    return dict(zip(CLASSIFIER_COLUMNS, (classifier.name, *facts, classifier.at, classifier.is_missing), strict=True))


def train(task: Task, model: str, name: str, work: Work) -> TrainedModel:
    """Trains on all the task's texts and replaces any classifier of that name. Stores its cross-validated score too."""
    if not (name := one_line(name)):
        raise LecternError("Give the classifier a name.")
    project, study = task.project, task.evaluate(model, work)
    measured, classes, examples = task.examples(model, work)
    folder = trained_models.folder_for(project, KIND, uuid.uuid4().hex)
    details = {
        **study.scores,
        "label": task.label,
        "together": task.together,
        "window": task.window,
        "seed": task.seed,
        "span": span_of(project),
        "classes": classes,
        "documents": [text.id for text in measured.texts],
        "languages": sorted({text.language for text in measured.texts}),
        "unavailable": sorted(measured.unavailable),
        "counting": _counting(project),
        "measures": task.measures,
        "layout": _layout(task.measures),
        "checksum": work.run(trained.train, model, examples, task.seed, work.device, folder, long=True),
    }
    return trained_models.store(project, KIND, name, folder, details)


def remove(project: Project, name: str) -> None:
    trained_models.remove(project, KIND, _named(project, name).name)


@dataclass(frozen=True)
class Applied:
    texts: list[Summary]
    rows: list[Row]  # one for each of them, with APPLIED_COLUMNS
    left_out: list[LeftOut]
    cautions: list[str]


def apply(project: Project, name: str, wanted: Sequence[Summary], work: Work) -> Applied:
    classifier = _named(project, name)
    details, name = classifier.details, classifier.name
    if not trained.is_intact(classifier.folder, details["checksum"]):
        raise LecternError(
            f"The weights of “{name}” are missing or damaged. Copy the folder {project.weights_folder.parent.name} "
            "along with the project, or train it again."
        )
    names = details.get("measures", FIRST_MEASURES)
    if details["layout"] != _layout(names) or not set(names) <= MEASURES.keys():
        raise LecternError(f"“{name}” was trained by another version of Lectern. Train it again.")
    measured = measure_set(project, wanted, Windowing(details["window"]), work)
    if not measured.texts:
        return Applied([], [], measured.left_out, [])
    seen, known = seen_by(details["model"], project, measured, names, work), set(details["documents"])
    probabilities = work.run(trained.apply, details["model"], classifier.folder, seen, work.device, long=True)
    rows: list[Row] = [
        {
            "document": text.id,
            "actual": "; ".join(values_of(text, details["label"]).values()) or None,
            "predicted": details["classes"][its_probabilities.argmax()],
            "confidence": float(its_probabilities.max()),
            "trained_on": text.id in known,
        }
        for text, its_probabilities in zip(measured.texts, probabilities, strict=True)
    ]
    cautions = []
    if foreign := {text.language for text in measured.texts} - set(details["languages"]):
        languages = ", ".join(sorted(map(language_name, foreign)))
        cautions.append(f"“{name}” learned from no text in {languages}, so its answers for those mean little.")
    elif lacking := [m for m in measured.unavailable if m in names and m not in details["unavailable"]]:
        cautions.append(f"“{name}” learned from measures that are unavailable now: {', '.join(lacking)}.")
    if details["counting"] != _counting(project) or details.get("span", span_of(project)) != span_of(project):
        cautions.append(
            f"The word lists, the span or what is left out have changed since “{name}” was trained. Train it again."
        )
    return Applied(measured.texts, rows, measured.left_out, cautions)


def _named(project: Project, name: str) -> TrainedModel:
    if found := trained_models.find(project, KIND, one_line(name)):
        return found
    names = ", ".join(classifier.name for classifier in classifiers(project))
    raise LecternError(f"There is no classifier “{name}”. " + (f"Choose one of: {names}." if names else "Train one."))


def _counting(project: Project) -> str:
    lists = sorted(each for each in loaded_lists(project).items() if each[0] in WORD_LISTS)
    return digest(lists, sorted(left_out_kinds(project)))


def _layout(measures: Sequence[str]) -> str:
    """Weights can be read only by the version of the code, and for the measures, that made them."""
    return digest(MODELS_REVISION, measures)
