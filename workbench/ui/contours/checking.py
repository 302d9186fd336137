"""The user's own check of 50 random sentences."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from engines.contours.languages import how_checked
from engines.contours.sentence_detail import SentenceDetail
from engines.contours.unit_names import SYNTACTIC_UNITS, unit_name
from engines.text.document import one_line
from widgets.contours.dialogs import CheckDialog
from widgets.parts.style import counted
from workbench.operations.contours import corrections
from workbench.operations.contours.close_reading import count_text
from workbench.operations.contours.spot_check import SpotCheck, spot_check
from workbench.operations.work import Work
from workbench.ui.parts.failures import report_in, while_open
from workbench.ui.parts.open_project import OpenProject

JOB = "checking counts"
INVITATION = "Correct what is wrong, and go on. You can stop at any time, and come back."


class Check(QObject):
    def __init__(self, opened: OpenProject, parent: QWidget) -> None:
        dialog = self.dialog = CheckDialog(parent)
        super().__init__(dialog)
        self._opened, self._check, self._place = opened, SpotCheck([]), 0
        self._report = while_open(dialog, report_in(dialog.notice))
        dialog.known.setText(" ".join(map(how_checked, sorted({text.language for text in opened.listed})[:3])))
        dialog.sentence.show_sentence(None)
        dialog.next_button.clicked.connect(self._confirm)
        dialog.back_button.clicked.connect(lambda: self._go_to(self._place - 1))
        dialog.finished.connect(lambda: opened.jobs.drop(JOB))
        opened.jobs.start(
            JOB, "Drawing sentences", partial(spot_check, opened.project, opened.listed), self._begin, self._report
        )
        dialog.open()

    def _begin(self, check: SpotCheck) -> None:
        self._check = check
        if check.sentences:
            self._go_to(
                next((n for n, each in enumerate(check.sentences) if not each.is_checked), len(check.sentences))
            )
        else:
            self.dialog.place.setText("There is nothing to check: no clauses are counted in the listed texts.")

    def _go_to(self, place: int) -> None:
        dialog, sentences, self._place = self.dialog, self._check.sentences, place
        dialog.next_button.setEnabled(False)
        dialog.back_button.setEnabled(place > 0)
        dialog.figures.setText(self._figures())
        dialog.sentence.setVisible(place < len(sentences))
        if place == len(sentences):
            dialog.place.setText(f"You have checked all {counted(place, 'sentence')}.")
            dialog.words.setText("Your figures are now part of the methods paragraph, under Compare.")
            return
        project, (document, span, *_) = self._opened.project, sentences[place]

        def load(work: Work) -> SentenceDetail:
            return count_text(project, document, work).sentence(span, work)

        def show(detail: SentenceDetail) -> None:
            dialog.place.setText(f"Sentence {place + 1} of {len(sentences)}, from “{document.title[:60]}”")
            dialog.words.setText(one_line(detail.text)[:600])
            dialog.sentence.show_sentence(detail)
            dialog.next_button.setEnabled(True)
            dialog.next_button.setFocus()

        self._opened.jobs.start(JOB, "Reading", load, show, self._report)

    def _confirm(self) -> None:
        view, place = self.dialog.sentence, self._place
        view.finish_typing()
        sampled, right = self._check.sentences[place], {unit: view.counts[unit] for unit in SYNTACTIC_UNITS}

        def go_on(_: None) -> None:
            self._check.sentences[place] = sampled._replace(right=right, is_checked=True)
            self._go_to(place + 1)

        self.dialog.next_button.setEnabled(False)
        write = partial(
            corrections.correct, self._opened.project, sampled.document, sampled.span, view.corrections, True
        )
        self._opened.write(write, while_open(self.dialog, go_on), self._report)

    def _figures(self) -> str:
        figures = [
            f"{unit_name(unit)} {found.exact:.0%}" + ("" if found.f_score is None else f" (F {found.f_score:.2f})")
            for unit, found in self._check.agreement().items()
        ]
        checked = counted(len(self._check.checked), "checked sentence")
        return f"In your {checked}, Lectern was right about: {', '.join(figures)}." if figures else INVITATION
