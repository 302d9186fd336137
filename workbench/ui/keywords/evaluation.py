"""The evaluation's page: the paper's table, and the share of suggestions accepted."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QObject

from engines.keywords.methods import METHODS
from engines.keywords.scoring import MEASURES
from widgets.keywords.evaluation import EvaluationPage
from widgets.parts.saving import ask_where_to_save
from widgets.parts.style import choose, counted
from workbench.operations.exporting import save_rows
from workbench.operations.keywords import evaluation as keyword_evaluation
from workbench.operations.keywords.acceptance import PERIODS, acceptance
from workbench.operations.keywords.evaluation import Evaluation
from workbench.ui.keywords.review import KeywordReview
from workbench.ui.parts.failures import report_in

JOB = "keyword evaluation"
INVITATION = "Evaluate scores each method on tagged\narticles that it has not learned from."


class EvaluationPresenter(QObject):
    def __init__(self, review: KeywordReview) -> None:
        super().__init__(review)
        self._review, self._opened = review, review.opened
        self.page = page = EvaluationPage(PERIODS)
        review.panel.add_page(page, "Model")
        self._report = report_in(page.notice)
        self._rows: list[dict[str, Any]] = []
        choose(page.period, "day")
        page.show_scores([], MEASURES)
        self._show_idle()
        review.panel.turned.connect(self._read_acceptance)
        review.loader.loaded.connect(self._read_acceptance)
        page.period.activated.connect(self._read_acceptance)
        page.evaluate_button.clicked.connect(self._evaluate_or_stop)
        page.export_button.clicked.connect(self._export)

    def _evaluate_or_stop(self) -> None:
        def fail(error: Exception) -> None:
            self._show_idle()
            self._report(error)

        opened, page = self._opened, self.page
        if opened.jobs.is_running(JOB):
            opened.jobs.drop(JOB)
            self._show_idle()
        elif page.is_of_listed and not 0 < len(opened.listed) < opened.total:
            page.notice.tell("Narrow the list on the left to the articles to hold out. The others are learned from.")
        else:
            where = [("id", summary.id) for summary in opened.listed] if page.is_of_listed else []
            evaluate = partial(keyword_evaluation.evaluate, opened.project, where=where)
            page.notice.tell("")
            page.show_scores([], MEASURES)
            page.show_action("Stop", "Evaluating. You can go on tagging.")
            opened.jobs.start(JOB, "Evaluating", evaluate, self._show, fail, self._show_idle)

    def _show_idle(self) -> None:
        self.page.show_action("Evaluate", INVITATION)

    def _show(self, evaluation: Evaluation) -> None:
        self._rows = evaluation.rows
        titled = [row | {"method": METHODS[row["method"]].title} for row in evaluation.rows]
        held_out = f"On {counted(evaluation.documents, 'held-out article')}."
        self.page.show_scores(titled, MEASURES, [held_out, *evaluation.notes])
        self._show_idle()

    def _export(self) -> None:
        suggested = self._opened.project.path.with_name("Evaluation")
        if path := ask_where_to_save(self.page, "Export the table", suggested, {"csv": "Spreadsheet"}):
            save = partial(save_rows, path, keyword_evaluation.COLUMNS, self._rows)
            self._opened.write(save, lambda _: self._opened.announced.emit(f"Exported {path.name}."), self._report)

    def _read_acceptance(self) -> None:
        if self._review.panel.is_at(self.page):
            read = partial(acceptance, self._opened.project, self.page.period.currentData())
            self._opened.jobs.start("acceptance", "Reading", lambda _: read(), self._show_acceptance, self._report)

    def _show_acceptance(self, periods: Sequence[Mapping[str, Any]]) -> None:
        accepted, rejected, added = (sum(row[name] for row in periods) for name in ("accepted", "rejected", "added"))
        judged = accepted + rejected
        self.page.share.setText(
            f"You accepted {accepted / judged:.0%} of the {counted(judged, 'suggestion')} that you decided on, "
            f"and added {added:,} of your own."
            if judged
            else "Once you accept or reject suggestions, the share accepted appears here."
        )
        self.page.show_shares({row["period"]: 100 * row["share"] for row in periods if row["share"] is not None})
