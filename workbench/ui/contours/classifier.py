"""The classifier's page."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from engines.contours.classification.models import DEFAULT_MODEL, MODELS
from engines.contours.windows import Windowing
from widgets.contours.classifier_figures import draw_accuracies, draw_confusion, draw_reliance
from widgets.contours.classifier_panel import ClassifierPanel
from widgets.contours.text_list import Listed
from widgets.figures.figure import Drawing
from widgets.parts.style import choose, counted, plain_tip
from workbench.operations.contours.classes import VERDICT_COLUMNS, Study, Task
from workbench.operations.contours.testing import writer_field
from workbench.operations.contours.text_sets import left_out_warnings
from workbench.operations.library.table import LIKELY_GROUPS
from workbench.operations.work import Work
from workbench.ui.contours.classifier_kept import KeptClassifiers
from workbench.ui.contours.corpus_page import CorpusPage
from workbench.ui.contours.naming import labelled
from workbench.ui.parts.figures import export_figure
from workbench.ui.parts.open_project import OpenProject

SETTING = "contours.classifier"
# This model is evaluated beside any other, since it takes only seconds and shows whether the contours helped.
YARDSTICK = "means"
MEASURES_SHOWN = 12
# So little text takes only seconds, and is evaluated without waiting for the button.
UNASKED_CHARACTERS = 100_000
REPEATS_TIP = (
    "The texts were dealt into five parts, and each part was tested by a model trained on the others. This was done "
    "{}, and ± is the standard deviation over the parts. The grid counts each text once, by its average, so its "
    "share of right answers can differ a little."
)
MATRIX_NOTE = "In the grid, a row is what texts are, and a column what they were taken for. Click a cell for its texts."
INVITATION = "Can these texts be told apart by their complexity alone? Choose the field above."


class Results(NamedTuple):
    studies: dict[str, Study]  # by model
    cautions: list[str]


def _results(task: Task, to_evaluate: list[str], work: Work) -> Results:
    for model in to_evaluate:
        task.evaluate(model, work)
    studies = {model: study for model in MODELS if (study := task.evaluated(model))}
    return Results(studies, task.cautions(next(iter(studies.values()))) if studies else [])


class ClassifierPage(CorpusPage):
    name = "contours.classify"
    when_empty = "Import texts of several kinds, and see here how well their complexity tells them apart."
    is_resumable = False  # the user asked for it, and may read on meanwhile

    def __init__(self, opened: OpenProject) -> None:
        panel = self.panel = ClassifierPanel((name, m.title, m.description) for name, m in MODELS.items())
        super().__init__(opened, panel, panel.notice, panel.score)
        self.task: Task | None = None
        self.study: Study | None = None
        self.kept = KeptClassifiers(self, panel, lambda: self.task)
        self._studies: dict[str, Study] = {}  # of every model that has been evaluated
        self._is_evaluating = False
        remembered = opened.settings.get(SETTING, {})
        choose(panel.model, remembered.get("model", DEFAULT_MODEL))
        panel.window_box.setValue(remembered.get("window", Windowing().size))
        panel.length_box.setChecked(remembered.get("without_length", False))

        panel.export_menu.addAction("The figure of the &confusions…", self.export_figure)
        panel.export_menu.addAction(
            "The figure of the &measures…", lambda: self._export("Measures that mattered", panel.reliance.drawing)
        )
        panel.export_menu.addAction("The figure of the m&odels…", self._export_accuracies)
        panel.export_menu.addAction("Each &text's result…", self.export_table)
        panel.changed.connect(self._change_settings)
        panel.evaluate_button.clicked.connect(self.evaluate)
        panel.matrix.currentCellChanged.connect(self._list_cell)
        panel.matrix.cellActivated.connect(lambda: panel.texts.setFocus())
        for texts in (panel.texts, panel.applied):
            texts.chosen.connect(lambda texts=texts: opened.read(texts.rows[texts.currentIndex().row()].text.id))
            texts.activated.connect(lambda index, texts=texts: self.open_contour(texts.rows[index.row()].text.id))

    def clear(self) -> None:
        self.task = None
        self.show_busy(False)
        self._show(Results({}, []))
        self.kept.refresh()

    def continue_with_fields(self, fields: Mapping[str, int]) -> None:
        panel, remembered = self.panel, self.opened.settings.get(SETTING, {})
        label = next((name for name in (remembered.get("label"), *LIKELY_GROUPS) if name in fields), None)
        panel.show_fields(list(fields), label, remembered.get("together", writer_field(self.opened.listed)))
        if not fields:
            self.ask_for_field("This tells kinds of text apart by their complexity. It needs a field such as genre.")
            return
        self.clear()
        choices = panel.label.currentData(), panel.together.currentData() or None, panel.window_box.value()
        self.task = Task(self.opened.project, self.opened.listed, *choices, without_length=panel.length_box.isChecked())
        is_quick = sum(text.characters for text in self.opened.listed) < UNASKED_CHARACTERS
        if is_quick and not MODELS[panel.model.currentData()].is_neural:
            self.evaluate()
        else:
            self.compute("Looking for earlier results", partial(_results, self.task, []), self._show)

    def show_busy(self, is_busy: bool) -> None:
        self._is_evaluating &= is_busy
        self.panel.evaluate_button.setEnabled(self.task is not None and not self._is_evaluating)
        if self._is_evaluating:
            self.results.show_empty("Measuring the texts and testing the classifier. The first time takes a while.")

    def _stopped(self) -> None:
        self.show_busy(False)
        self.results.show_empty(INVITATION, "Evaluate", self.evaluate)
        self.notice.tell("Cancelled. What was finished is kept.", ("Continue", self.evaluate))

    def export_figure(self) -> None:
        found = self.study.evaluation if self.study else None
        self._export("Confusions", partial(draw_confusion, found.classes, found.confusion) if found else None)

    def _export_accuracies(self) -> None:
        evaluations = [study.evaluation for study in self._studies.values()]
        titles = [f"{MODELS[found.model].title}: {found.accuracy:.1%}" for found in evaluations]
        folds = [found.fold_accuracies for found in evaluations]
        self._export("Accuracy", partial(draw_accuracies, titles, folds, evaluations[0].baseline) if folds else None)

    def _export(self, name: str, drawing: Drawing | None) -> None:
        export_figure(self.opened, self.panel, self.notice, drawing, name)

    def export_table(self) -> None:
        if self.panel.new_texts_button.isChecked() and self.kept.applied:
            self.kept.export()
        elif self.study:
            self.save_table("Cross-validation", VERDICT_COLUMNS, self.study.verdicts)
        else:
            self.notice.tell("There is nothing to export yet. Press Evaluate.")

    def _change_settings(self) -> None:
        panel = self.panel
        fields = {"label": panel.label.currentData(), "together": panel.together.currentData()}
        method = {"model": panel.model.currentData(), "window": panel.window_box.value()}
        self.opened.remember({SETTING: {**fields, **method, "without_length": panel.length_box.isChecked()}})
        self.invalidate()

    def evaluate(self) -> None:
        if self.task and not self._is_evaluating:
            self.task, self._is_evaluating = replace(self.task), True  # without what it remembers of the texts
            models = [YARDSTICK, self.panel.model.currentData()]
            self.compute("Evaluating", partial(_results, self.task, models), self._show)

    def _show(self, results: Results) -> None:
        panel, self._studies = self.panel, results.studies
        study = self.study = results.studies.get(panel.model.currentData())
        self.notice.tell(" ".join(results.cautions) if study else "")
        if study:
            self.results.show_content()
        elif self.task:
            self.results.show_empty(INVITATION, "Evaluate", self.evaluate)
        else:
            self.results.show_empty("")
        panel.keep_button.setEnabled(study is not None)
        panel.export_button.setEnabled(study is not None)
        if study:
            self._describe(study)
            self.offer_grammar(study.texts, study.evaluation.unavailable)
        else:
            panel.reliance.show_drawing(None)
        self._list_cell()
        panel.fit_details()

    def _describe(self, study: Study) -> None:
        panel, found = self.panel, study.evaluation
        panel.headline.setText(f"{found.accuracy:.1%} right, ± {100 * found.spread:.1f}")
        panel.headline.setToolTip(plain_tip(REPEATS_TIP.format(counted(len(found.folds), "time"))))
        said = [f"Each of {counted(len(found.ids), 'text')} was judged by a classifier that had not seen it."]
        said.append(f"Always answering “{found.largest_class}” gives {found.baseline:.1%},")
        said.append(f"and the number of words alone {found.length_alone:.1%}.")
        others = [each.evaluation for each in self._studies.values() if each is not study]
        said += [f"{MODELS[other.model].title}: {other.accuracy:.1%}." for other in others]
        if self.task and self.task.together:
            said.append(f"Texts with the same {self.task.together} were kept together.")
        panel.summary.setText(" ".join([*said, *left_out_warnings(study.left_out)]).strip())
        panel.matrix.show_counts(found.classes, found.confusion)
        titles = [labelled(name, found.caveats)[1] for name in found.measures]
        columns = [column for column in np.argsort(-found.reliance)[:MEASURES_SHOWN] if found.reliance[column] > 0]
        panel.reliance.show_drawing(partial(draw_reliance, [titles[c] for c in columns], found.reliance[columns]))

    def _list_cell(self) -> None:
        """Lists the texts of the chosen cell or, if none is chosen, every mistake."""
        panel, study = self.panel, self.study
        if study is None:
            panel.texts.show_texts([], [])
            panel.cell_caption.clear()
            return
        found, actual, predicted = study.evaluation, panel.matrix.currentRow(), panel.matrix.currentColumn()
        classes, probabilities = found.classes, found.mean_probabilities
        answers, confidence = probabilities.argmax(axis=1), probabilities.max(axis=1)
        is_listed, order = answers != found.labels, np.argsort(-confidence, kind="stable")
        if actual >= 0:
            is_listed = (found.labels == actual) & (answers == predicted)
            caption = (
                f"{counted(int(is_listed.sum()), 'text')} of “{classes[actual]}” taken for “{classes[predicted]}”."
            )
        elif is_listed.any():
            caption = f"{counted(int(is_listed.sum()), 'mistake')}, the most confident first. {MATRIX_NOTE}"
        else:
            is_listed, order, caption = ~is_listed, order[::-1], f"No mistakes. The least sure is first. {MATRIX_NOTE}"
        rows = [
            Listed(study.texts[i], [classes[found.labels[i]], classes[answers[i]], f"{confidence[i]:.0%}"])
            for i in order[is_listed[order]]
        ]
        panel.texts.show_texts(rows, [("Is", 7), ("Taken for", 9), ("Sure", 6)])
        panel.cell_caption.setText(caption)
