"""Testing the methods on articles whose tags they have not seen."""

from functools import partial
from typing import Any

from PySide6.QtCore import QObject

from engines.keywords.methods import METHODS
from engines.keywords.scoring import MEASURES
from widgets.keywords.evaluation import EvaluationCard
from widgets.parts.saving import ask_where_to_save
from widgets.parts.style import counted
from workbench.operations.exporting import save_rows
from workbench.operations.keywords import evaluation as keyword_evaluation
from workbench.operations.keywords.evaluation import Evaluation
from workbench.ui.parts.failures import report_in
from workbench.ui.parts.page import Page

JOB = "keyword evaluation"


class EvaluationPresenter(QObject):
    def __init__(self, page: Page, card: EvaluationCard) -> None:
        super().__init__(page)
        self._opened, self.card = page.opened, card
        self._report = report_in(card.notice)
        self._rows: list[dict[str, Any]] = []
        card.evaluate_button.clicked.connect(self.evaluate_or_stop)
        card.export_button.clicked.connect(self._export)

    def evaluate_or_stop(self) -> None:
        def fail(error: Exception) -> None:
            card.show_running(False)
            self._report(error)

        opened, card = self._opened, self.card
        if opened.jobs.is_running(JOB):
            opened.jobs.drop(JOB)
            card.show_running(False)
        elif card.is_of_listed and not 0 < len(opened.listed) < opened.total:
            card.notice.tell("Set the filter, at the top, to the articles to test on. Lectern learns from the others.")
        else:
            where = [("id", summary.id) for summary in opened.listed] if card.is_of_listed else []
            is_every_tag = not card.in_text.isChecked()
            evaluate = partial(keyword_evaluation.evaluate, opened.project, where=where, is_every_tag=is_every_tag)
            card.notice.tell("")
            card.show_scores([], MEASURES)
            card.show_running(True)
            show, stop = partial(self._show, is_every_tag), partial(card.show_running, False)
            opened.jobs.start(JOB, "Testing the suggestions", evaluate, show, fail, stop)

    def _show(self, is_every_tag: bool, evaluation: Evaluation) -> None:
        self._rows, first = evaluation.rows, evaluation.rows[0]
        titled = [row | {"method": METHODS[row["method"]].title} for row in evaluation.rows]
        self.card.show_scores(titled, MEASURES, evaluation.notes)
        self.card.show_running(False)
        self.card.headline.setText(
            f"On {counted(evaluation.documents, 'article')} that it had not seen, “{titled[0]['method']}” had "
            f"{first['R@10']:.0%} of {'all their tags' if is_every_tag else 'the tags that their texts hold'} "
            "among its first ten suggestions."
        )

    def _export(self) -> None:
        suggested = self._opened.project.path.with_name("Evaluation")
        if path := ask_where_to_save(self.card, "Export the table", suggested, {"csv": "Spreadsheet"}):
            save = partial(save_rows, path, keyword_evaluation.COLUMNS, self._rows)
            self._opened.write(save, lambda _: self._opened.announced.emit(f"Exported {path.name}."), self._report)
