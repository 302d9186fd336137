"""The tagset's page."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog

from engines.keywords.tagsets.files import READERS
from engines.keywords.tagsets.skos import LanguageLacking
from engines.keywords.tagsets.tagset import Duplicate, Entry, Tag, Tagset
from engines.text.keys import search_key
from engines.text.languages import language_name
from widgets.keywords.review import Article
from widgets.keywords.tagset import ALL, BLOCKED, DUPLICATES, OUTSIDE, TagsetPage
from widgets.parts.style import counted
from workbench.operations.keywords import tagset
from workbench.ui.keywords.review import KeywordReview
from workbench.ui.parts.failures import report_in

T = TypeVar("T")

DUPLICATES_JOB = "tag duplicates"
FILE_FILTER = f"Lists, tables and SKOS ({' '.join('*' + suffix for suffix in READERS)});;All files (*)"
NO_TAGS = "No tags yet. Import a list of them,\nor accept some keywords."
SHOWN: dict[str, tuple[Callable[[Tag], bool], str]] = {
    ALL: (lambda _: True, NO_TAGS),
    OUTSIDE: (lambda tag: not tag.is_member, "Every keyword in use is in the tagset."),
    BLOCKED: (lambda tag: tag.is_blocked, "No tag is blocked."),
}


class TagsetPresenter(QObject):
    def __init__(self, review: KeywordReview, visit: Callable[[str], None]) -> None:
        super().__init__(review)
        self._review, self._opened = review, review.opened
        self.page = page = TagsetPage()
        review.panel.add_page(page, "Tags")
        self._duplicates: list[Duplicate] | None = None
        self._searched: Tagset | None = None  # for duplicates
        self._to_select: str | None = None
        review.loader.loaded.connect(self._show)
        review.panel.turned.connect(self._show)
        page.search.textChanged.connect(self._show_from_top)
        page.shown.activated.connect(self._show_from_top)
        page.tags.chosen.connect(self._show_articles)
        page.duplicates.chosen.connect(self._show_articles)
        page.articles.wanted.connect(visit)
        page.renamed.connect(self._rename)
        page.block_wanted.connect(self._block)
        page.undo_wanted.connect(review.undo)
        page.import_wanted.connect(self.import_list)
        page.build_wanted.connect(self._build)
        page.removal_wanted.connect(self._remove_list)
        page.restrict.clicked.connect(lambda is_on: self._change(partial(tagset.restrict, self._opened.project, is_on)))

    @property
    def _tagset(self) -> Tagset:
        return self._review.loader.overview.tagset

    def import_list(self) -> None:
        self._review.panel.turn_to(self.page)
        name, _ = QFileDialog.getOpenFileName(self.page, "Import a tagset", "", FILE_FILTER)
        if name:
            self._read_list(Path(name), None)

    def _read_list(self, path: Path, language: str | None) -> None:
        def store(entries: list[Entry]) -> None:
            write = partial(tagset.store_list, project, path.name, entries)
            self._change(write, lambda count: f"Imported {counted(count, 'tag')} from {path.name}.")

        def choose_language(codes: Sequence[str]) -> None:
            named = {language_name(code): code for code in codes}
            if name := self.page.ask_language(list(named)):
                self._read_list(path, named[name])

        def fail(error: Exception) -> None:
            if isinstance(error, LanguageLacking):
                self.page.notice.tell(str(error), ("Choose a language…", partial(choose_language, error.offered)))
            else:
                report_in(self.page.notice)(error)

        project = self._opened.project
        read = partial(tagset.read_list, project, path, language)
        self._opened.jobs.start("tag list", "Reading tags", read, store, fail, lambda: None)

    def _show_from_top(self) -> None:
        self.page.tags.move_to(None)
        self.page.duplicates.move_to(None)
        self._show()

    def _show(self) -> None:
        page, overview, tags = self.page, self._review.loader.overview, self._tagset.tags.values()
        if not self._review.panel.is_at(page):
            return
        sources = ", ".join(f"{name} ({size:,})" for name, size in overview.lists.items())
        origin = f"Lists: {sources}." if sources else "All are keywords in use." if tags else ""
        page.summary.setText(f"{counted(len(tags), 'tag')}. {origin}")
        page.restrict.setChecked(self._tagset.is_restricted)
        page.show_lists(list(overview.lists))
        page.entry.complete = overview.complete
        typed = search_key(page.search.text().strip())
        if page.shown.currentData() == DUPLICATES:
            self._show_duplicates(typed)
        else:
            is_shown, otherwise = SHOWN[page.shown.currentData()]
            found = [t for t in tags if is_shown(t) and typed in search_key("\n".join((t.name, *t.alternatives)))]
            page.show_tags(found, "No tag matches." if typed and tags else otherwise, self._to_select)
        self._to_select = None
        self._show_articles()

    def _show_duplicates(self, typed: str) -> None:
        def show(found: list[Duplicate]) -> None:
            self._duplicates = found
            self._show()

        def uses(name: str) -> int:
            return tag.uses if (tag := self._tagset.find(name)) else 0

        if self._searched is not self._tagset:
            self._searched = self._tagset
            find, report = partial(tagset.duplicates, self._opened.project), report_in(self.page.notice)
            self._opened.jobs.start(DUPLICATES_JOB, "Looking for duplicates", find, show, report)
        # A pair that was just merged goes at once, while the search is repeated.
        standing = [
            p for p in self._duplicates or [] if {p.tag.casefold(), p.of.casefold()} <= self._tagset.tags.keys()
        ]
        pairs = [pair for pair in standing if typed in search_key(f"{pair.tag}\n{pair.of}")]
        is_searching = self._opened.jobs.is_running(DUPLICATES_JOB)
        self.page.show_duplicates(pairs, "Looking for duplicates…" if is_searching else "No likely duplicates.", uses)

    def _show_articles(self) -> None:
        name, titles = self.page.current_name, self._review.loader.overview.titles
        having = [Article(id_, titles[id_], "") for id_, its in self._tagset.keywords.items() if name in its]
        self.page.articles.show_articles(having[::-1], "Articles with this tag (L)")

    def _rename(self, name: str, to: str) -> None:
        self._to_select = to.strip() if self._tagset.find(to.strip()) in (None, self._tagset.find(name)) else None
        news = f"“{name}” is now “{to.strip()}”, on every article. U takes that back."
        self._change(partial(tagset.rename, self._opened.project, [name], to), lambda _: news)

    def _block(self) -> None:
        if tag := self._tagset.find(self.page.current_name or ""):
            news = f"“{tag.name}” is {'allowed again' if tag.is_blocked else 'blocked, and will never be suggested'}."
            self._change(partial(tagset.block, self._opened.project, tag.name, not tag.is_blocked), lambda _: news)

    def _build(self) -> None:
        if least := self.page.ask_least_uses():
            build = partial(tagset.build_from_archive, self._opened.project, least)
            self._change(build, lambda count: f"Took {counted(count, 'tag')} from the archive.")

    def _remove_list(self, name: str) -> None:
        self._change(partial(tagset.remove_list, self._opened.project, name), lambda _: f"Removed the list “{name}”.")

    def _change(self, write: Callable[[], T], news: Callable[[T], str] = lambda _: "") -> None:
        def show(outcome: T) -> None:
            self.page.notice.tell("")
            self._opened.announced.emit(news(outcome))

        def fail(error: Exception) -> None:
            self._show()
            report_in(self.page.notice)(error)

        self._opened.write(write, show, fail)
