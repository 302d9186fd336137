"""The Tags page: browsing the house's tags, and cleaning them up."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import Qt

from engines.keywords.tagsets.duplicates import keeping_form, still_duplicates
from engines.keywords.tagsets.tagset import Duplicate, Rename, Tagset
from engines.text.keys import search_key
from widgets.keywords.menus import Choice, fill_on_opening
from widgets.keywords.naming import NamingDialog
from widgets.keywords.tags import MORE_USED, SPELLED_OUT, TAG_COLUMNS, TagRow, TagsView
from widgets.parts.style import bind, choose, counted
from workbench.operations.keywords import tagset
from workbench.operations.keywords.article_tags import article_tags
from workbench.operations.keywords.tag_usage import latest_first, tag_uses
from workbench.operations.work import Work
from workbench.project import tags
from workbench.project.file import Project
from workbench.project.kinds import DISTINCT_TAGS
from workbench.ui.keywords.site import SitePresenter
from workbench.ui.keywords.tag_files import TagFiles
from workbench.ui.keywords.tagged_page import TaggedArticlesPage
from workbench.ui.keywords.tagging import Tagging
from workbench.ui.parts.failures import report_in, while_open
from workbench.ui.parts.open_project import OpenProject

DUPLICATES_JOB = "tag duplicates"
MOST_NAMED = 3
ALL, DUPLICATES = "All tags", "Likely duplicates"
NO_TAGS = "Your tags are listed here, to be renamed, merged and exported. Tag some articles, or import a list of tags."
SHOWN: dict[str, tuple[Callable[[TagRow], bool], str]] = {
    ALL: (lambda _: True, ""),
    "Used once": (lambda row: len(row.articles) == 1, "No tag is on just one article."),
    "Not used": (lambda row: not row.articles, "Every tag is on an article."),
    "Not in your lists": (lambda row: not row.tag.is_member, "No tag is outside your lists."),
    "Blocked": (lambda row: row.tag.is_blocked, "No tag is blocked."),
}


class Listing(NamedTuple):
    rows: Mapping[str, TagRow] = {}  # by the case-folded name
    tagset: Tagset = Tagset()
    lists: Mapping[str, int] = {}
    kept_apart: frozenset[tuple[str, str]] = frozenset()
    by_article: Mapping[str, Sequence[str]] = {}


class TagsPage(TaggedArticlesPage):
    name = "keywords.tags"
    topics = (*tags.PRESENT, DISTINCT_TAGS)
    follows_filter = False

    def __init__(self, opened: OpenProject, tagging: Tagging, site: SitePresenter) -> None:
        self.panel = panel = TagsView([ALL, DUPLICATES, *list(SHOWN)[1:]])
        super().__init__(opened, tagging, panel, panel.notice, panel.pane)
        self.files = TagFiles(opened, panel)
        self._listing: Listing | None = None
        self._duplicates: list[Duplicate] = []
        self._to_select = ""
        self._order = next((title for title in TAG_COLUMNS if title == self.recall("sort", "")), "Articles")
        self._is_descending = self.recall("descending", True)
        choose(panel.kept_form, self.recall("kept_form", MORE_USED))
        panel.kept_form.activated.connect(self._change_kept_form)
        panel.search.textChanged.connect(self._show_from_top)
        panel.shown.activated.connect(self._change_kind)
        panel.sort_wanted.connect(self._sort)
        panel.selection_changed.connect(self._show_selection)
        site.serve(panel.unsent_button)
        fill_on_opening(panel.lists_menu, self._list_choices)
        fill_on_opening(panel.export_menu, self._export_choices)
        for button, act in (
            (panel.merge_button, self.merge),
            (panel.swap_button, self.merge_other_way),
            (panel.apart_button, self.keep_apart),
            (panel.rename_button, self.rename),
            (panel.block_button, self.block),
            (panel.remove_button, self.remove),
            (panel.duplicates_button, self.find_duplicates),
            (panel.lacking_button, self.find_lacking),
        ):
            button.clicked.connect(lambda _=False, act=act: act())
        keys = {"M": self.merge, "O": self.merge_other_way, "N": self.keep_apart, "E": self.rename, "B": self.block}
        for key, act in (keys | {"R": self.remove, "S": self.sort_by_next, "U": self.undo}).items():
            bind(panel, key, act, Qt.ShortcutContext.WidgetWithChildrenShortcut)

    @property
    def _selected(self) -> list[TagRow]:
        """Among duplicates, the tags that would go."""
        if not self.panel.shows_duplicates:
            return self.panel.tags.selected
        rows = self._listing.rows if self._listing else {}
        return [row for pair in self.panel.duplicates.selected if (row := rows.get(pair.tag.casefold()))]

    def refresh(self) -> None:
        self.compute("Reading the tags", partial(_listing, self.opened.project), self._take)

    def receive(self, request: Mapping[str, Any]) -> None:
        choose(self.panel.shown, ALL)
        self.panel.search.clear()
        self._to_select = request["tag"]
        self.invalidate()

    def find(self) -> None:
        self.panel.search.setFocus()
        self.panel.search.selectAll()

    def find_duplicates(self) -> None:
        choose(self.panel.shown, DUPLICATES)
        self._change_kind()

    def find_lacking(self) -> None:
        if len(selected := self._selected) == 1:
            self.opened.go("Keywords", "Review", lacking=selected[0].tag.name)

    def sort_by_next(self) -> None:
        titles = list(TAG_COLUMNS)
        self._sort(titles[(titles.index(self._order) + 1) % len(titles)])

    def rename(self) -> None:
        if len(names := [row.tag.name for row in self._selected]) == 1:
            self._ask_name("Rename", f"Rename “{names[0]}” to", names, names)

    def merge(self) -> None:
        names = [row.tag.name for row in sorted(self._selected, key=lambda row: -len(row.articles))]
        if self.panel.shows_duplicates:
            self._merge([Rename([pair.tag], pair.of) for pair in self.panel.duplicates.selected])
        elif len(names) == 1:
            self._ask_name("Merge", f"Merge “{names[0]}” into", names, [])
        elif names:
            self._ask_name("Merge", f"Merge these {len(names):,} tags into", names, names)

    def merge_other_way(self) -> None:
        if self.panel.shows_duplicates and len(pairs := self.panel.duplicates.selected) == 1:
            self._merge([Rename([pairs[0].of], pairs[0].tag)])

    def keep_apart(self) -> None:
        if self.panel.shows_duplicates and (pairs := [(pair.tag, pair.of) for pair in self.panel.duplicates.selected]):
            keep = partial(tagset.keep_apart, self.opened.project, pairs)
            self.files.write(keep, lambda _: f"{counted(len(pairs), 'pair')} will not be offered again.")

    def block(self) -> None:
        if not self.panel.shows_duplicates and (selected := self._selected):
            names, is_blocked = [row.tag.name for row in selected], not all(row.tag.is_blocked for row in selected)
            news = f"Lectern will never suggest {_named(names)}." if is_blocked else f"Unblocked {_named(names)}."
            self.files.write(partial(tagset.block_all, self.opened.project, names, is_blocked), lambda _: news)

    def remove(self) -> None:
        if not self.panel.shows_duplicates and (names := [row.tag.name for row in self._selected]):
            self.files.write(
                partial(tagset.remove_everywhere, self.opened.project, names),
                lambda count: f"Took {_named(names)} off {counted(count, 'article')}. Undo takes that back.",
            )

    def _list_choices(self) -> Iterator[Choice | None]:
        listing = self._listing or Listing()
        is_restricted = listing.tagset.is_restricted
        restrict = partial(tagset.restrict, self.opened.project, not is_restricted)
        yield Choice("Import a list, a table or SKOS…", self.files.import_list)
        yield Choice("Make a list from the archive…", self.files.build_list)
        for name, size in listing.lists.items():
            yield Choice(f"Remove “{name}” ({counted(size, 'tag')})", partial(self.files.remove_list, name))
        yield None
        title = "Suggest only tags of these lists" if listing.lists else "Suggest only tags that you have"
        yield Choice(title, partial(self.files.write, restrict, lambda _: ""), is_ticked=is_restricted)

    def _export_choices(self) -> Iterator[Choice]:
        yield Choice("The tags as a spreadsheet…", self.files.export_sheet)
        yield Choice("The tags as SKOS…", self.files.export_skos)
        yield Choice("Old and new names…", self.files.export_renames)

    def _take(self, listing: Listing) -> None:
        self._listing = listing
        self._show()

    def _sort(self, title: str) -> None:
        self._is_descending = not self._is_descending if title == self._order else TAG_COLUMNS[title].is_descending
        self._order = title
        self.remember(sort=title, descending=self._is_descending)
        self._show_from_top()

    def _change_kind(self) -> None:
        def show(found: list[Duplicate]) -> None:
            self._duplicates = found
            self._show()

        self._duplicates = []
        self.opened.jobs.drop(DUPLICATES_JOB)
        if self.panel.shown.currentData() == DUPLICATES:
            find = partial(tagset.duplicates, self.opened.project)
            self.opened.jobs.start(DUPLICATES_JOB, "Looking for duplicates", find, show, report_in(self.notice))
        self._show_from_top()

    def _change_kept_form(self) -> None:
        self.remember(kept_form=self.panel.kept_form.currentData())
        self._show()
        self.panel.setFocus()

    def _show_from_top(self) -> None:
        self.panel.forget_places()
        self._show()

    def _show(self) -> None:
        if (listing := self._listing) is None:
            return
        panel, typed = self.panel, search_key(self.panel.search.text().strip())
        if panel.shown.currentData() == DUPLICATES:
            standing = still_duplicates(self._duplicates, listing.tagset, listing.kept_apart)
            pairs = [pair for pair in standing if typed in search_key(f"{pair.tag}\n{pair.of}")]
            if (form := panel.kept_form.currentData()) != MORE_USED:
                pairs = [keeping_form(pair, form == SPELLED_OUT) for pair in pairs]
            is_searching = self.opened.jobs.is_running(DUPLICATES_JOB)
            otherwise = "Looking for duplicates…" if is_searching else "No likely duplicates."
            panel.show_duplicates(pairs, otherwise, lambda name: len(listing.rows[name.casefold()].articles))
            panel.summary.setText(f"{counted(len(pairs), 'pair')} among {counted(len(listing.rows), 'tag')}")
        else:
            is_shown, otherwise = SHOWN[panel.shown.currentData()]
            rows = [row for row in listing.rows.values() if is_shown(row) and (not typed or typed in _labels(row))]
            wanted = listing.tagset.spelling(self._to_select)
            panel.show_tags(rows, (self._order, self._is_descending), "No tag matches." if typed else otherwise, wanted)
            whole = counted(len(listing.rows), "tag")
            panel.summary.setText(whole if len(rows) == len(listing.rows) else f"{len(rows):,} of {whole}")
        self._to_select = ""
        if listing.rows:
            panel.content.show_content()
        else:
            panel.content.show_empty(NO_TAGS, "Import a list of tags…", self.files.import_list)

    def _show_selection(self) -> None:
        if listing := self._listing:
            selected = self._selected
            self.panel.show_selection(len(selected), bool(selected) and all(row.tag.is_blocked for row in selected))
            having = {article.id: article for row in selected for article in row.articles}
            articles = selected[0].articles if len(selected) == 1 else latest_first(list(having.values()))
            names = [row.tag.name for row in selected]
            title = ", ".join(names) if len(names) <= MOST_NAMED else _named(names)
            self.show_articles(title, articles, listing.by_article, names)

    def _ask_name(self, action: str, question: str, names: Sequence[str], choices: Sequence[str]) -> None:
        def submit(name: str) -> None:
            def finish(_: None) -> None:
                self._to_select = name.strip() if action == "Rename" or len(names) > 1 else ""
                self.opened.announced.emit(_renamed([Rename(names, name.strip())]))
                dialog.accept()

            rename = partial(tagset.rename, self.opened.project, names, name)
            self.opened.write(rename, while_open(dialog, finish), while_open(dialog, report_in(dialog.notice)))

        dialog = NamingDialog(self.opened.frame, action, question, choices, self.tagging.state.complete)
        dialog.named.connect(submit)
        dialog.open()

    def _merge(self, groups: Sequence[Rename]) -> None:
        if groups:
            self.files.write(partial(tagset.rename_groups, self.opened.project, groups), lambda _: _renamed(groups))


def _listing(project: Project, _: Work) -> Listing:
    return Listing(
        {use.tag.name.casefold(): TagRow(*use) for use in tag_uses(project)},
        tagset.load_tagset(project),
        tagset.list_sizes(project),
        frozenset(tagset.kept_apart(project)),
        article_tags(project),
    )


def _labels(row: TagRow) -> str:
    return search_key("\n".join((row.tag.name, *row.tag.alternatives)))


def _named(names: Sequence[str]) -> str:
    return f"“{names[0]}”" if len(names) == 1 else counted(len(names), "tag")


def _renamed(groups: Sequence[Rename]) -> str:
    if len(groups) > 1:
        return f"Merged {counted(len(groups), 'pair')}. Undo takes that back."
    names, to = groups[0]
    return f"{_named(names)} {'is' if len(names) == 1 else 'are'} now “{to}”, on every article. Undo takes that back."
