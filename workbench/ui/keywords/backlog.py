"""Tagging many articles at once, and the other way round: finding the articles that lack one tag."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject

from widgets.keywords.backlog import Addition, BacklogDialog
from widgets.keywords.suggestions import percent
from widgets.parts.style import counted
from workbench.operations.keywords import backlog, review_queue
from workbench.operations.keywords.backlog import Chosen, Proposal, Proposals
from workbench.ui.keywords.queue import TO_CONFIRM, Batch, QueuePresenter
from workbench.ui.keywords.review import ArticleReview
from workbench.ui.parts.failures import report_in, while_open

JOB, LACKING_JOB = "keyword backlog", "articles that lack a tag"
UNTAGGED, LISTED = "untagged", "listed"
USUAL_PERCENT = 60


class BacklogPresenter(QObject):
    def __init__(self, review: ArticleReview, queue: QueuePresenter) -> None:
        super().__init__(review)
        self._review, self._opened, self._queue = review, review.opened, queue
        self._proposals: dict[str, Proposals] = {}  # by scope, while the dialog is open
        self._titles: dict[str, str] = {}

    def open_dialog(self) -> None:
        state = self._review.tagging.state
        waiting = [article for article in self._opened.listed if not state.review(article.id).is_done]
        untagged = [a.id for a in waiting if not (state.review(a.id).tags or review_queue.is_site_page(a))]
        listed = [article.id for article in waiting]
        ids = {UNTAGGED: untagged, LISTED: listed}
        if not listed:
            self._opened.announced.emit("No article is waiting for tags. Import some, or widen the filter.")
            return
        titles = {
            UNTAGGED: f"{counted(len(ids[UNTAGGED]), 'article')} without tags",
            LISTED: f"All {len(listed):,} {'in the filter ' if self._opened.where else ''}that are not done",
        }
        scopes = {scope: title for scope, title in titles.items() if ids[scope]}
        if ids[UNTAGGED] == listed:
            del scopes[LISTED]
        self._proposals, self._titles = {}, {article.id: article.title for article in self._opened.listed}
        dialog = BacklogDialog(self._opened.frame, scopes, self._review.recall("backlog_percent", USUAL_PERCENT))
        dialog.scope.chosen.connect(lambda scope: self._propose(dialog, ids[scope]))
        dialog.choice_changed.connect(lambda: self._show(dialog))
        dialog.accepted.connect(lambda: self._apply(dialog))
        dialog.finished.connect(lambda: self._opened.jobs.drop(JOB))
        dialog.open()
        self._propose(dialog, ids[dialog.scope.value])

    def seek(self, tag: str) -> None:
        """Fills the queue with the articles that probably lack it."""

        def show(found: Sequence[Proposal]) -> None:
            if found:
                notes = {proposal.id: f"{percent(proposal.chance)} likely" for proposal in found}
                self._queue.take_batch(Batch(f"May lack “{tag}”", notes, tag))
                self._opened.announced.emit(f"A adds “{tag}”, and R rejects it. Both go on to the next article.")
            else:
                self._review.notice.tell(
                    f"No other article {'in the filter ' * bool(self._opened.where)}seems to need “{tag}”."
                )

        notice, ids = self._review.notice, [article.id for article in self._opened.listed]
        find = partial(backlog.lacking, self._opened.project, tag, ids)
        self._opened.jobs.start(
            LACKING_JOB, "Looking for articles", find, show, report_in(notice), partial(notice.tell, "")
        )
        notice.tell(f"Looking for articles that lack “{tag}”…")

    def _propose(self, dialog: BacklogDialog, ids: Sequence[str]) -> None:
        def keep(proposals: Proposals) -> None:
            self._proposals[scope] = proposals
            self._show(dialog)

        def fail(error: Exception) -> None:
            dialog.show_outcome("")
            report_in(dialog.notice)(error)

        self._opened.jobs.drop(JOB)
        if (scope := dialog.scope.value) in self._proposals:
            self._show(dialog)
        else:
            dialog.show_outcome(f"Reading {counted(len(ids), 'article')}…", is_busy=True)
            propose = partial(backlog.proposals, self._opened.project, ids, waits_for_meanings=False)
            done, failed = while_open(dialog, keep), while_open(dialog, fail)
            self._opened.jobs.start(JOB, "Reading the backlog", propose, done, failed, dialog.reject)

    def _chosen(self, dialog: BacklogDialog) -> Chosen:
        proposals = self._proposals[dialog.scope.value]
        return proposals.above(dialog.least_percent / 100, dialog.new_tags.isChecked(), dialog.left_out)

    def _show(self, dialog: BacklogDialog) -> None:
        if dialog.scope.value not in self._proposals:
            return
        chosen = self._chosen(dialog)
        least_sure_first = sorted(chosen.taken, key=lambda proposal: proposal.chance)
        additions = [Addition(p.id, self._titles[p.id], p.tag, p.chance) for p in least_sure_first]
        outcome = f"This adds {_amount(chosen)}. About {chosen.right:,} should be right. The least sure come first:"
        dialog.show_outcome(
            outcome if additions else "Lectern is not that sure of any tag. Move the slider left.", additions
        )

    def _apply(self, dialog: BacklogDialog) -> None:
        def show(_: None) -> None:
            offer = "Go through them", partial(self._queue.show_only, TO_CONFIRM)
            self._review.notice.tell(f"Added {_amount(chosen)}. Undo takes them all back.", offer)

        chosen = self._chosen(dialog)
        self._review.remember(backlog_percent=dialog.least_percent)
        apply = partial(backlog.apply, self._opened.project, chosen.tags)
        self._opened.write(apply, show, report_in(self._review.notice))


def _amount(chosen: Chosen) -> str:
    return f"{counted(chosen.number, 'tag')} to {counted(len(chosen.tags), 'article')}"
