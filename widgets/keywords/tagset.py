"""The tagset: browse it, and rename, merge and block its tags."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QInputDialog, QLineEdit, QMenu, QVBoxLayout, QWidget

from engines.keywords.tagsets.tagset import Duplicate, Tag
from widgets.keywords.entry import KeywordEntry
from widgets.keywords.review import ArticleList
from widgets.parts.notice import Notice
from widgets.parts.style import button, chooser, literal, on_key, plain_label, plain_tip, row
from widgets.parts.tables import Column, Table

ALL, OUTSIDE, BLOCKED, DUPLICATES = "All tags", "Outside the tagset", "Blocked", "Likely duplicates"


def _note(tag: Tag) -> str:
    also = f"also {', '.join(tag.alternatives)}" if tag.alternatives else ""
    return " · ".join(filter(None, ["✕ blocked" if tag.is_blocked else "" if tag.is_member else "outside", also]))


TAG_COLUMNS: list[Column[Tag]] = [
    Column("Tag", lambda tag: tag.name),
    Column("Articles", lambda tag: f"{tag.uses:,}", 8),
    Column("Note", _note, 20),
]


class TagsetPage(QWidget):
    renamed = Signal(str, str)
    block_wanted = Signal()
    undo_wanted = Signal()
    import_wanted = Signal()
    build_wanted = Signal()
    removal_wanted = Signal(str)  # of a list

    def __init__(self) -> None:
        super().__init__()
        self._renaming = ""
        self.notice = Notice()
        self.search = QLineEdit(placeholderText="Search the tags", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the tags")
        self.shown = chooser("Which tags to show", ((name, name, "") for name in (ALL, DUPLICATES, OUTSIDE, BLOCKED)))
        self.shown.setMinimumContentsLength(18)
        self.summary = plain_label()
        self.summary.setMinimumWidth(1)
        self.restrict = QCheckBox("Suggest only tags of the tagset")
        self.lists_button = button("Import or build", "Where the tagset comes from")
        self._lists = QMenu(self)
        self.lists_button.setMenu(self._lists)
        self.tags: Table[Tag] = Table("Tags")
        self.tags.contents.roles[Qt.ItemDataRole.ToolTipRole] = lambda tag: plain_tip(f"{tag.name}\n{_note(tag)}")
        self.duplicates: Table[Duplicate] = Table("Likely duplicates")
        self.duplicates.contents.roles[Qt.ItemDataRole.ToolTipRole] = lambda pair: plain_tip("\n".join(pair))
        self.entry = KeywordEntry("New name", "")
        self.prompt = plain_label()
        self.prompt.setMinimumWidth(1)
        self.articles = ArticleList("Articles with this tag", 4)
        self.rename_button = button("Rename (E)", "Give the tag another name, on every article")
        self.merge_button = button("Merge (M)", "Replace the tag by another, on every article")
        self.swap_button = button("Other way (O)", "Merge the two, and keep the name on the left")
        self.block_button = button("Block (B)", "Never suggest this tag, or allow it again")
        self.undo_button = button("Undo (U)", "Take back the last decision")
        self._connect()

        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 6, 0, 0)
        layout.addWidget(self.notice)
        layout.addLayout(row(self.restrict, self.lists_button, stretch=self.restrict))
        layout.addWidget(self.summary)
        layout.addLayout(row(self.search, self.shown, stretch=self.search))
        for table in (self.tags, self.duplicates):
            layout.addWidget(table, 1)
        layout.addWidget(self.prompt)
        layout.addWidget(self.entry)
        layout.addLayout(
            row(self.rename_button, self.merge_button, self.swap_button, self.block_button, self.undo_button)
        )
        layout.addWidget(self.articles)
        self._ask("", "")
        self.show_lists([])
        self.show_tags([], "")

    @property
    def current_name(self) -> str | None:
        if self.tags.isHidden():
            return self.duplicates.current.tag if self.duplicates.current else None
        return self.tags.current.name if self.tags.current else None

    def show_lists(self, names: Sequence[str]) -> None:
        self._lists.clear()
        self._lists.addAction("&Import a list, table or SKOS file…", self.import_wanted.emit)
        self._lists.addAction("&Build from the archive…", self.build_wanted.emit)
        self._lists.addSeparator()
        for name in names:
            self._lists.addAction(f"Remove “{literal(name)}”", partial(self.removal_wanted.emit, name))

    def show_tags(self, tags: Sequence[Tag], otherwise: str, selected: str | None = None) -> None:
        """The selection stays in its row unless a tag is named, so that one can work down the list."""
        index = next((i for i, tag in enumerate(tags) if tag.name == selected), self.tags.currentIndex().row())
        self.tags.fill(tags, TAG_COLUMNS)
        self._show(self.tags, index, otherwise)

    def show_duplicates(self, pairs: Sequence[Duplicate], otherwise: str, uses: Callable[[str], int]) -> None:
        index = self.duplicates.currentIndex().row()
        columns: list[Column[Duplicate]] = [
            Column("Merge", lambda pair: f"({uses(pair.tag):,}) {pair.tag}"),
            Column("Into", lambda pair: f"({uses(pair.of):,}) {pair.of}"),
            Column("Differs in", lambda pair: pair.reason, 17),
        ]
        self.duplicates.fill(pairs, columns)
        self._show(self.duplicates, index, otherwise)

    def ask_least_uses(self) -> int | None:
        question = "Take the keywords that are on at least this many articles:"
        number, is_given = QInputDialog.getInt(self, "Build the tagset from the archive", question, 2, 1, 1_000_000)
        return number if is_given else None

    def ask_language(self, names: Sequence[str]) -> str | None:
        name, is_given = QInputDialog.getItem(self, "Import a tagset", "Take the labels in:", names, editable=False)
        return name if is_given else None

    def _show(self, table: Table[Tag] | Table[Duplicate], index: int, otherwise: str) -> None:
        table.set_placeholder(otherwise)
        table.move_to(min(max(index, 0), len(table.rows) - 1) if table.rows else None)
        self.tags.setVisible(table is self.tags)
        self.block_button.setVisible(table is self.tags)
        self.duplicates.setVisible(table is self.duplicates)
        self.swap_button.setVisible(table is self.duplicates)
        for made in (self.rename_button, self.merge_button, self.swap_button, self.block_button):
            made.setEnabled(bool(table.rows))
        self.setFocusProxy(table)

    def _connect(self) -> None:
        for made, keys, act in [
            (self.rename_button, ["E"], self._start_renaming),
            (self.merge_button, ["M"], self._merge),
            (self.swap_button, ["O"], self._merge_other_way),
            (self.block_button, ["B", "Delete"], self.block_wanted.emit),
            (self.undo_button, ["U"], self.undo_wanted.emit),
        ]:
            made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            made.clicked.connect(lambda _=False, act=act: act())
            for key in keys:
                on_key(self.tags, key, act)
                on_key(self.duplicates, key, act)
        for table in (self.tags, self.duplicates):
            on_key(table, "/", self.search.setFocus)
            on_key(table, "L", self.articles.enter)
        for widget, key in ((self.search, "Down"), (self.search, "Return"), (self.articles, "Escape")):
            on_key(widget, key, self.setFocus)
        self.entry.left.connect(lambda: self._enter(""))
        self.entry.entered.connect(self._enter)

    def _start_renaming(self) -> None:
        if name := self.current_name:
            self._ask(name, f"Rename “{name}” to:", name)

    def _merge(self) -> None:
        if self.tags.isHidden() and (pair := self.duplicates.current):
            self.renamed.emit(pair.tag, pair.of)
        elif name := self.current_name:
            self._ask(name, f"Merge “{name}” into:")

    def _merge_other_way(self) -> None:
        if self.tags.isHidden() and (pair := self.duplicates.current):
            self.renamed.emit(pair.of, pair.tag)

    def _ask(self, name: str, prompt: str, text: str = "") -> None:
        self._renaming = name
        self.prompt.setText(prompt)
        self.entry.setText(text)
        self.prompt.setVisible(bool(name))
        self.entry.setVisible(bool(name))
        if name:
            self.entry.setFocus()
            self.entry.selectAll()

    def _enter(self, text: str) -> None:
        name = self._renaming
        self.setFocus()
        self._ask("", "")
        if text.strip():
            self.renamed.emit(name, text)
