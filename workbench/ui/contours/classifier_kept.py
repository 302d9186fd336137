"""Keeping a classifier under a name, and applying it to the listed texts."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtWidgets import QInputDialog, QMessageBox

from engines.text.document import one_line
from widgets.contours.classifier_panel import ClassifierPanel
from widgets.contours.text_list import Listed
from widgets.parts.style import counted
from workbench.operations.contours import classifiers as contour_classifiers
from workbench.operations.contours.classes import Task
from workbench.operations.contours.classifiers import APPLIED_COLUMNS, Applied
from workbench.operations.work import Work
from workbench.project.changes import MODELS
from workbench.project.trained_models import TrainedModel
from workbench.ui.contours.corpus_page import CorpusPage
from workbench.ui.parts.failures import report_in

T = TypeVar("T")

LISTING, TRAINING, APPLYING = "kept classifiers", "training a classifier", "classifying"


class KeptClassifiers:
    def __init__(self, page: CorpusPage, panel: ClassifierPanel, task: Callable[[], Task | None]) -> None:
        self._page, self._opened, self._panel, self._task = page, page.opened, panel, task
        self.applied: Applied | None = None
        self._panel.keep_button.clicked.connect(self._keep)
        self._panel.apply_button.clicked.connect(self._apply)
        self._panel.remove_button.clicked.connect(self._remove)
        self._panel.saved.activated.connect(lambda: self._show_applied(None))
        self._opened.subscribe([MODELS], lambda _: self._list())

    def refresh(self, chosen: str | None = None) -> None:
        self._show_applied(None)
        self._list(chosen)

    def _list(self, chosen: str | None = None) -> None:
        opened, chosen = self._opened, chosen or self._panel.saved.currentData()

        def show(classifiers: list[TrainedModel]) -> None:
            self._panel.show_saved([(classifier.name, _line(classifier)) for classifier in classifiers], chosen)

        report = report_in(self._panel.notice)
        opened.jobs.start(LISTING, "Listing", lambda _: contour_classifiers.classifiers(opened.project), show, report)

    def export(self) -> None:
        if applied := self.applied:
            self._page.save_table("Classified texts", APPLIED_COLUMNS, lambda: applied.rows)

    def _keep(self) -> None:
        task, model = self._task(), self._panel.model.currentData()
        if task is None:
            return
        name, is_given = QInputDialog.getText(self._panel, "Keep this classifier", "Its name:", text=task.label)
        is_taken = self._panel.saved.findData(one_line(name)) >= 0
        if is_given and (not is_taken or self._confirm("Replace the classifier that has this name?")):
            self._start(TRAINING, "Training", partial(contour_classifiers.train, task, model, name), self._show_kept)

    def _show_kept(self, classifier: TrainedModel) -> None:
        self._panel.notice.tell(f"Kept “{classifier.name}”. List any texts with the filter, and classify them.")
        self.refresh(classifier.name)

    def _remove(self) -> None:
        name, opened = self._panel.saved.currentData(), self._opened
        if self._confirm("Delete this classifier? To get it back, you would have to train it again."):
            remove = partial(contour_classifiers.remove, opened.project, name)
            opened.write(remove, lambda _: self._show_applied(None), report_in(self._panel.notice))

    def _apply(self) -> None:
        apply = partial(
            contour_classifiers.apply, self._opened.project, self._panel.saved.currentData(), self._opened.listed
        )
        self._start(APPLYING, "Classifying", apply, self._show_applied)

    def _start(self, job: str, stage: str, operation: Callable[[Work], T], on_done: Callable[[T], None]) -> None:
        notice = self._panel.notice
        notice.tell(f"{stage}…")
        self._opened.jobs.start(job, stage, operation, on_done, report_in(notice), lambda: notice.tell("Cancelled."))

    def _confirm(self, question: str) -> bool:
        return QMessageBox.question(self._panel, "Kept classifiers", question) == QMessageBox.StandardButton.Yes

    def _show_applied(self, applied: Applied | None) -> None:
        self._opened.jobs.drop(APPLYING)
        self.applied, rows = applied, []
        if applied:
            for text, row in zip(applied.texts, applied.rows, strict=True):
                note = "seen" if row["trained_on"] else ""
                rows.append(Listed(text, [row["predicted"], f"{row['confidence']:.0%}", note]))
            rows += [Listed(entry.text, ["–", "–", entry.reason]) for entry in applied.left_out]
            seen = sum(row["trained_on"] for row in applied.rows)
            flattering = f"It was trained on {counted(seen, 'text')} of these, marked “seen”, which are no test of it."
            self._panel.notice.tell(" ".join([*applied.cautions, flattering] if seen else applied.cautions))
            self._panel.export_button.setEnabled(True)
        self._panel.applied.show_texts(rows, [("Taken for", 9), ("Sure", 6), ("Note", 8)])


def _line(classifier: TrainedModel) -> str:
    if classifier.is_missing:
        return f"{classifier.name} (its weights are missing)"
    details = classifier.details
    facts = (
        details["model"],
        counted(len(details["documents"]), "text"),
        f"{details['accuracy']:.0%} right",
    )
    return f"{classifier.name} ({', '.join(facts)})"
