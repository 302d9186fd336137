"""Keeps the texts that the filter lets through up to date, for all workspaces."""

from collections import Counter
from typing import NamedTuple

from PySide6.QtCore import QObject

from engines.text.conditions import NOT, TAG, Where, stored_filter
from engines.text.document import Summary
from engines.text.languages import language_name
from widgets.library.filter_bar import FilterBar
from widgets.parts.keys import with_key
from widgets.parts.style import counted
from workbench.operations.library import filters, table
from workbench.operations.library.corpus import list_documents
from workbench.operations.work import Work
from workbench.project import documents, tags
from workbench.ui.library.filtering import FilterPresenter
from workbench.ui.parts.open_project import OpenProject

FILTER_KEY, FILTER_SETTING = "Ctrl+Shift+L", "filter"
LANGUAGES_NAMED = 3


class Listing(NamedTuple):
    where: Where  # without the conditions on fields that no text has any more
    listed: list[Summary]
    total: int
    languages: list[str]  # the commonest first
    field_names: list[str]


class CorpusPresenter(QObject):
    def __init__(self, opened: OpenProject) -> None:
        super().__init__(opened)
        self._opened = opened
        self._languages: list[str] = []
        self._is_reloading = self._have_tags_changed = False
        bar = FilterBar(tip=with_key("Choose the texts that every page works on", FILTER_KEY))
        self.filter = FilterPresenter(opened, bar, stored_filter(opened.settings.get(FILTER_SETTING)))
        self.filter.changed.connect(self._list)
        opened.filter_wanted.connect(self.filter.set)
        opened.subscribe(documents.CORPUS, lambda _: self.reload())
        opened.subscribe(tags.PRESENT, self._note_tags)
        self.reload()

    @property
    def summary(self) -> str:
        """Such as "14 texts · English"."""
        languages = list(map(language_name, self._languages))
        named = ", ".join(languages) if len(languages) <= LANGUAGES_NAMED else counted(len(languages), "language")
        return " · ".join(filter(None, (self._share, named)))

    @property
    def _share(self) -> str:
        total, listed = self._opened.total, len(self._opened.listed)
        return (f"{listed:,} of " if listed != total else "") + counted(total, "text")

    def reload(self) -> None:
        self._is_reloading = True
        self._list()

    def follow_tags(self) -> None:
        """For when the user turns to another workspace. Until then, an article that is being tagged stays listed."""
        is_by_tag = any(name.removesuffix(NOT) == TAG for name, _ in self.filter.where)
        if self._have_tags_changed and (is_by_tag or TAG not in self._opened.field_names):
            self._list()

    def _note_tags(self, _: object) -> None:
        self._have_tags_changed = True

    def _list(self) -> None:
        project, wanted = self._opened.project, self.filter.where

        def survey(_: Work) -> Listing:
            everything, where = list_documents(project), filters.still_possible(project, wanted)
            languages = [code for code, _ in Counter(summary.language for summary in everything).most_common()]
            names = table.field_names(everything, filters.Fields.of(project))
            return Listing(where, filters.matching(project, everything, where), len(everything), languages, names)

        self._have_tags_changed = False
        self._opened.jobs.start("listing", "Listing", survey, self._show, self._opened.report)

    def _show(self, listing: Listing) -> None:
        if listing.where != self.filter.where:
            self.filter.set(listing.where)
            return
        opened, listed = self._opened, listing.listed
        is_reloading, self._is_reloading = self._is_reloading, False
        is_as_before = not is_reloading and listed == opened.listed
        opened.listed, opened.total, opened.where = listed, listing.total, listing.where
        opened.field_names, self._languages = listing.field_names, listing.languages
        if listing.where or FILTER_SETTING in opened.settings:
            opened.remember({FILTER_SETTING: [list(pair) for pair in listing.where]})
        self.filter.show_outcome(self._share)
        if is_as_before:
            return
        wanted = opened.document_id or opened.settings.get("document")
        if listed:
            is_listed = any(summary.id == wanted for summary in listed)
            opened.open_document(wanted if wanted and is_listed else listed[0].id, reload=is_reloading)
        elif opened.document_id and not opened.total:
            opened.close_document()
        (opened.corpus_changed if is_reloading else opened.listing_changed).emit()
