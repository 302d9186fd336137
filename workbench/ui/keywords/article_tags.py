"""The open article's one set of tags: adding, respelling, confirming, removing and copying them."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count
from typing import NamedTuple

from PySide6.QtCore import QObject, QPoint
from PySide6.QtGui import QGuiApplication

from engines.keywords.tagsets.typed import typed_tags
from engines.keywords.verdicts import Verdict
from engines.text.document import one_line
from widgets.keywords.menus import Choice, pop_up
from widgets.keywords.tag_box import ArticleTag, Origin
from widgets.parts.style import counted
from workbench.operations.keywords import review_queue, tagset, verdicts
from workbench.ui.keywords.review import ArticleReview
from workbench.ui.parts.failures import report_in

NEAR_JOB = "near tags"


class NearTag(NamedTuple):
    new: str
    old: str
    store: Callable[[Sequence[str]], None]


class ArticleTagsPresenter(QObject):
    def __init__(self, review: ArticleReview, seek: Callable[[str], None]) -> None:
        """`seek` goes through the articles that probably lack a tag."""
        super().__init__(review)
        self._review, self._opened, self._panel, self._seek = review, review.opened, review.panel, seek
        self._entry = entry = review.panel.entry
        self._shown_for: str | None = None
        self._correcting: str | None = None
        self._returns_to_list = False
        self._questions: list[NearTag] = []
        self._checks = count()
        entry.complete = lambda typed: review.tagging.state.complete(typed)
        entry.entered.connect(self._enter)
        entry.left.connect(self._leave)
        review.shown.connect(self._show)
        self._panel.tags.removal_wanted.connect(self._remove)
        self._panel.tags.menu_wanted.connect(self._open_menu)
        self._panel.question.answered.connect(self._take_answer)

    def start_adding(self) -> None:
        self._returns_to_list = True
        self._entry.setFocus()

    def start_correcting(self, tag: str | None = None) -> None:
        """By default, the selected suggestion."""
        if tag := tag or (self._review.table.current.phrase if self._review.table.current else None):
            self._correcting = tag
            self._entry.setText(tag)
            self._entry.selectAll()
            self.start_adding()
            self._opened.announced.emit(f"Respell “{tag}”, and press Enter. Lectern will remember the spelling.")

    def add(self, typed: str, is_one_tag: bool = False) -> None:
        def store(tags: Sequence[str]) -> None:
            accept = partial(verdicts.decide_all, project, [(id_, tag) for tag in tags], Verdict.ACCEPTED, methods)
            self._review.write(accept, partial(self._entry.setText, typed))
            if tags:
                self._review.select(id_, tags[-1])

        if not (id_ := self._review.document_id or ""):
            self._entry.setText(typed)
            self._review.notice.tell("There is no article to add it to. Import, paste or type one first.")
            return
        self._review.about_to_decide.emit()
        project, house = self._opened.project, self._review.tagging.state.tagset
        methods = {row.phrase: row.suggested_by for row in self._review.table.rows}
        self._check([house.spelling(one_line(typed))] if is_one_tag else typed_tags(typed, house), store)

    def confirm_all(self) -> None:
        self._decide(self._review.review.unconfirmed, Verdict.ACCEPTED)

    def copy(self) -> None:
        def copy(tags: Sequence[str]) -> None:
            if tags:
                separator = "; " if any("," in tag for tag in tags) else ", "
                QGuiApplication.clipboard().setText(separator.join(tags))
            self._opened.announced.emit(
                f"Copied {counted(len(tags), 'tag')}." if tags else "The article has no tags yet."
            )

        if id_ := self._review.document_id:
            project = self._opened.project
            # As a write, it comes after every decision that is still on its way.
            self._opened.write(lambda: review_queue.review_of(project, id_).tags, copy, self._opened.report)

    def _show(self) -> None:
        review, document = self._review.review, self._review.document
        if self._shown_for != (id_ := document.id if document else None):
            self._shown_for, self._correcting = id_, None
            self._entry.clear()
        self._panel.tags.show_tags([ArticleTag(tag, self._origin(tag)) for tag in review.tags])
        self._panel.confirm_button.set_title(f"Confirm Lectern's {counted(len(review.unconfirmed), 'tag')}")
        self._panel.confirm_button.setVisible(bool(review.unconfirmed))

    def _origin(self, tag: str) -> Origin:
        review = self._review.review
        if tag.casefold() in map(str.casefold, review.unconfirmed):
            return Origin.MACHINE
        return Origin.ADDED if review.decided.verdict_on(tag) else Origin.GIVEN

    def _enter(self, typed: str) -> None:
        correcting, self._correcting = self._correcting, None
        self._entry.clear()
        if self._returns_to_list:
            self._leave()
        if typed.strip() and correcting:
            self._correct(correcting, typed)
        elif typed.strip():
            self.add(typed)

    def _leave(self) -> None:
        self._correcting, self._returns_to_list = None, False
        self._entry.clear()
        self._panel.setFocus()

    def _correct(self, tag: str, typed: str) -> None:
        def store(corrected: Sequence[str]) -> None:
            for name in corrected:
                suggested_by = row.suggested_by if row else None
                correct = partial(verdicts.correct, self._opened.project, id_, tag, name, suggested_by)
                self._review.write(correct, partial(self._entry.setText, typed))

        if suggestions := self._review.open_suggestions():
            id_, row = suggestions.document.id, next((r for r in self._review.table.rows if r.phrase == tag), None)
            self._check([one_line(typed)], store, apart_from=tag)
            if row and row is self._review.table.current:
                self._review.move_on_from(row)

    def _check(self, tags: Sequence[str], store: Callable[[Sequence[str]], None], apart_from: str = "") -> None:
        """Stores these tags, but asks first about a new one that is nearly a tag of the house."""

        def proceed(near: dict[str, str]) -> None:
            near = {new: old for new, old in near.items() if old != apart_from}
            store([tag for tag in tags if tag not in near])
            self._questions += [NearTag(new, old, store) for new, old in near.items()]
            self._ask()

        house = self._review.tagging.state.tagset
        if house.tags and (new := [tag for tag in tags if not house.find(tag)]):
            find, report = partial(tagset.near_tags, self._opened.project, new), report_in(self._review.notice)
            self._opened.jobs.start(f"{NEAR_JOB} {next(self._checks)}", "Checking the tag", find, proceed, report)
        else:
            store(tags)

    def _ask(self) -> None:
        if self._questions:
            new, old, _ = self._questions[0]
            tag = self._review.tagging.state.tagset.find(old)
            uses = f", which is on {counted(tag.uses, 'article')}" if tag and tag.uses else ""
            self._panel.question.ask(new, old, f"“{new}” is new, and close to your tag “{old}”{uses}.")

    def _take_answer(self, tag: str | None) -> None:
        question = self._questions.pop(0)
        question.store([tag] if tag else [])
        self._panel.setFocus()
        self._panel.question.hide()
        self._ask()

    def _remove(self, tag: str) -> None:
        self._decide([tag], Verdict.REJECTED)

    def _decide(self, tags: Sequence[str], verdict: Verdict) -> None:
        if suggestions := self._review.open_suggestions():
            its = [(suggestions.document.id, tag) for tag in tags]
            methods = {row.phrase: row.suggested_by for row in self._review.table.rows}
            self._review.write(partial(verdicts.decide_all, self._opened.project, its, verdict, methods))

    def _open_menu(self, tag: ArticleTag, place: QPoint) -> None:
        pop_up(self._panel, place, self._choices(*tag))

    def _choices(self, tag: str, origin: Origin) -> Iterator[Choice | None]:
        if origin is Origin.MACHINE:
            yield Choice("Confirm", partial(self._decide, [tag], Verdict.ACCEPTED))
        yield Choice("Respell it here", partial(self.start_correcting, tag))
        yield Choice("Remove", partial(self._remove, tag), "Delete")
        yield None
        yield Choice("Show it among the tags", partial(self._opened.go, "Keywords", "Tags", tag=tag))
        yield Choice("Find articles that lack it", partial(self._seek, tag))
