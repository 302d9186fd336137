"""Offers to exclude or credit an editor's introduction, notes or index, one at a time, above every page."""

from functools import partial

from PySide6.QtCore import QObject

from engines.citations.apparatus import Apparatus
from engines.text.sections import Attribution
from widgets.library.apparatus_banner import ApparatusBanner
from widgets.parts.dialog import ask_for_name
from workbench.operations.library import apparatus
from workbench.operations.library.apparatus import Offers
from workbench.ui.parts.open_project import OpenProject

JOB = "apparatus"
# With these, each book is looked through once, and not whenever the project opens.
HOLDERS, LAST_BOOK = "library.apparatus.holders", "library.apparatus.last_book"


class ApparatusPresenter(QObject):
    def __init__(self, opened: OpenProject) -> None:
        super().__init__(opened)
        self._opened, self.banner = opened, ApparatusBanner()
        self._offered: Apparatus | None = None
        self._to_reveal: Apparatus | None = None
        opened.subscribe(apparatus.TOPICS, lambda _: self._look())
        opened.document_changed.connect(self._reveal)
        self.banner.read_button.clicked.connect(self._read)
        self.banner.credit_button.clicked.connect(self._credit)
        self.banner.exclude_button.clicked.connect(lambda: self._decide(Attribution(excluded=True)))
        self.banner.own_button.clicked.connect(lambda: self._decide(Attribution()))
        self.banner.close_button.clicked.connect(self._dismiss)
        self._look()

    def look_again(self) -> None:
        def show(offers: Offers) -> None:
            self._show(offers)
            if not offers.undecided:
                self._opened.announced.emit("Lectern finds no further introduction, notes or index by another hand.")

        project = self._opened.project
        self._opened.jobs.start(JOB, "Reading", lambda _: apparatus.offers(project), show, self._opened.report)

    def _look(self) -> None:
        opened = self._opened
        stored, last_book = opened.settings.get(HOLDERS), str(opened.settings.get(LAST_BOOK, ""))
        holders = list(map(str, stored)) if isinstance(stored, list) else []
        look = partial(apparatus.offers, opened.project, holders, last_book)
        opened.jobs.start(JOB, "Reading", lambda _: look(), self._show, opened.report)

    def _show(self, offers: Offers) -> None:
        if offers.last_book:
            self._opened.remember({HOLDERS: offers.holders, LAST_BOOK: offers.last_book})
        self._offered = offers.undecided[0] if offers.undecided else None
        if self._offered:
            self.banner.offer(self._offered, len(offers.undecided) - 1)
        else:
            self.banner.hide()

    def _credit(self) -> None:
        if self._offered and self._offered.likely_author:
            self._decide(Attribution(author=self._offered.likely_author))
        else:
            title, prompt = "Whose words are these?", "The name under which they are to be cited:"
            ask_for_name(self.banner, title, prompt, lambda name: self._decide(Attribution(author=name)))

    def _decide(self, attribution: Attribution) -> None:
        def fail(error: Exception) -> None:
            self.banner.set_busy(False)
            self._opened.report(error)

        if offered := self._offered:
            outcome = "excluded" if attribution.excluded else f"by {attribution.author or 'the author'}"
            said = f"“{offered.title}” in {offered.work} is {outcome}. Undo takes that back."
            self.banner.set_busy(True)
            decide = partial(apparatus.decide, self._opened.project, offered, attribution)
            self._opened.write(decide, lambda _: self._opened.announced.emit(said), fail)

    def _dismiss(self) -> None:
        self._opened.jobs.drop(JOB)
        self._opened.remember({HOLDERS: []})
        self.banner.hide()

    def _read(self) -> None:
        if offered := self._offered:
            self._to_reveal = offered
            self._opened.go("Library")
            self._opened.read(offered.document)

    def _reveal(self) -> None:
        if (wanted := self._to_reveal) and self._opened.document and self._opened.document.id == wanted.document:
            self._to_reveal = None
            self._opened.reader.go_to(wanted.span[0])
