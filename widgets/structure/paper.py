"""One paper: its keywords against its parts, the phrases that may be missing from them, and its outline."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QWidget

from engines.keywords.outline.elements import KeywordPlaces, Part
from engines.keywords.verdicts import Verdict
from engines.structure.results import MissingKeyword, OutlineEntry, PaperCheck, UsualCoverage
from widgets.parts.buttons import Button
from widgets.parts.layout import STRETCH, PageView, label, strong_label, toolbar
from widgets.parts.style import counted, on_key, plain_tip
from widgets.parts.switch import Switch
from widgets.parts.tables import Column, Table
from widgets.parts.theme import colour
from widgets.structure.grid import Grid, split, stacked

PARTS = tuple(Part)
VERDICTS = {None: "", Verdict.ACCEPTED: "✓ Accepted", Verdict.REJECTED: "✕ Rejected"}
GRID_HELP = "“partly”: not the whole keyword, but some of its words, stand there."
OUTLINE_COLUMNS: list[Column[OutlineEntry]] = [
    Column("Outline", lambda entry: "   " * max(0, entry.level - 1) + entry.text),
    Column("Keywords in it", lambda entry: "; ".join(entry.keywords), 22),
]
Role = Qt.ItemDataRole


class PaperPanel(PageView):
    decided = Signal(str, Verdict)  # a phrase
    find_wanted = Signal()
    undo_wanted = Signal()
    step_wanted = Signal(int)  # through the documents

    def __init__(self, verdict_on: Callable[[str], Verdict | None]) -> None:
        super().__init__()
        self._verdict_on = verdict_on
        self.summary = strong_label()
        self.comparison = label(tone="muted", wrap=True)
        self.grid: Grid[KeywordPlaces] = Grid("Where each keyword stands")
        self.grid.contents.roles[Role.ToolTipRole] = lambda found: plain_tip(f"{found.keyword}\n{GRID_HELP}")
        self.grid.contents.roles[Role.ForegroundRole] = self._ink
        self.missing: Table[MissingKeyword] = Table("Phrases that look like missing keywords")
        self.missing.contents.roles[Role.ToolTipRole] = lambda found: plain_tip(found.phrase)
        self.outline: Table[OutlineEntry] = Table("Outline")
        self.outline.contents.roles[Role.ToolTipRole] = lambda entry: plain_tip(
            "\n".join([entry.text, *entry.keywords])
        )
        tip = "Make the selected phrase a keyword of this paper"
        self.accept_button = Button("Accept", "check", "A", "primary", tip)
        self.reject_button = Button("Reject", "x", "R", tip="Reject the selected phrase or keyword")
        self._connect()

        keywords = stacked(toolbar(self.summary, STRETCH), self.comparison, self.grid, stretch=self.grid)
        self.below = Switch("What else to check", {"Perhaps missing": self.missing, "Outline": self.outline})
        deciding = toolbar(self.below.control, STRETCH, self.accept_button, self.reject_button)
        self.add(split((keywords, 1), (stacked(deciding, self.below, stretch=self.below), 1)))
        for earlier, later in pairwise((self.grid, self.missing, self.outline, self.below.control)):
            self.setTabOrder(earlier, later)
        self.below.currentChanged.connect(lambda: self._keep_only(self.grid))
        self.setFocusProxy(self.grid)
        self.show_check(None)
        self.show_missing([])

    @property
    def part(self) -> Part | None:
        """The part of the paper in the current cell. None in the keyword's own column, which stands for all parts."""
        return PARTS[self.grid.column - 1] if self.grid.column > 0 else None

    def show_check(self, check: PaperCheck | None) -> None:
        present = check.parts if check else frozenset()
        counts = [
            Column(part.capitalize(), partial(_count, part, part in present), max(len(part) + 1, 7), is_number=True)
            for part in PARTS
        ]
        self.grid.fill(check.keywords if check else [], [Column("Keyword", self._name), *counts])
        self.outline.fill(check.outline if check else [], OUTLINE_COLUMNS)
        self.summary.setText(_summary(check.keywords) if check else "")
        self._enable_buttons()

    def show_comparison(self, usual: UsualCoverage | None, rejected: Sequence[str]) -> None:
        """`rejected` lists the paper's own keywords that were rejected."""
        lines = [f"Rejected: {'; '.join(rejected)}."] if rejected else []
        if usual and usual.papers > 1 and (keywords := self.grid.rows):
            shares = [
                f"{part} {sum(bool(found.places[part]) for found in keywords) / len(keywords):.0%} (usually {mean:.0%})"
                for part, mean in usual.by_part.items()
            ]
            lines.insert(0, f"Share in the {', '.join(shares)}.")
            self.comparison.setToolTip(f"“Usually” is the mean over {counted(usual.papers, 'paper')} of this project")
        self.comparison.setText("\n".join(lines))
        self.comparison.setVisible(bool(lines))

    def show_missing(self, missing: Sequence[MissingKeyword]) -> None:
        columns: list[Column[MissingKeyword]] = [
            Column("Phrase", lambda found: found.phrase),
            Column("From", lambda found: "the title" if found.part == Part.TITLE else "a heading", 10),
            Column("In text", lambda found: f"{len(found.spans):,}×", 8),
            Column("Decision", lambda found: VERDICTS[self._verdict_on(found.phrase)], 12),
        ]
        self.missing.fill(missing, columns)
        self._enable_buttons()

    def _connect(self) -> None:
        tables = (self.grid, self.missing, self.outline)
        for table in tables:
            table.chosen.connect(partial(self._keep_only, table))
        actions: list[tuple[str, Callable[[], object]]] = [
            ("A", partial(self._decide, Verdict.ACCEPTED)),
            ("R", partial(self._decide, Verdict.REJECTED)),
            ("U", self.undo_wanted.emit),
            ("N", lambda: self.step_wanted.emit(1)),
            ("P", lambda: self.step_wanted.emit(-1)),
            ("F", self.find_wanted.emit),
        ]
        for key, act in actions:
            for table in tables:
                on_key(table, key, act)
        on_key(self.missing, "Return", actions[0][1])
        on_key(self.missing, "Delete", actions[1][1])
        self.accept_button.clicked.connect(lambda: self._decide(Verdict.ACCEPTED))
        self.reject_button.clicked.connect(lambda: self._decide(Verdict.REJECTED))

    def _keep_only(self, chosen: QWidget) -> None:
        """Keeps one selection across the three lists, so that it is clear what the buttons and marks refer to."""
        for table in (self.grid, self.missing, self.outline):
            if table is not chosen:
                table.move_to(None)
        self._enable_buttons()

    def _enable_buttons(self) -> None:
        self.accept_button.setEnabled(self.missing.current is not None)
        self.reject_button.setEnabled(self.missing.current is not None or self.grid.current is not None)

    def _decide(self, verdict: Verdict) -> None:
        if found := self.missing.current:
            self.decided.emit(found.phrase, verdict)
            following = min(self.missing.currentIndex().row() + 1, len(self.missing.rows) - 1)
            self.missing.setCurrentIndex(self.missing.contents.index(following, 0))
        elif (places := self.grid.current) and verdict == Verdict.REJECTED:
            self.decided.emit(places.keyword, verdict)

    def _name(self, found: KeywordPlaces) -> str:
        name = f"✓ {found.keyword}" if self._verdict_on(found.keyword) == Verdict.ACCEPTED else found.keyword
        return name if found.occurs else f"⚠ {name}"

    def _ink(self, found: KeywordPlaces) -> QColor | None:
        if not found.occurs:
            return colour("bad")
        return colour("good") if self._verdict_on(found.keyword) == Verdict.ACCEPTED else None


def _count(part: Part, has_part: bool, found: KeywordPlaces) -> str:
    if places := found.places[part]:
        return f"{len(places):,}×"
    return "partly" if found.word_places[part] else "–" if has_part else ""


def _summary(keywords: Sequence[KeywordPlaces]) -> str:
    if not keywords:
        return "No keywords"
    nowhere = sum(not found.occurs for found in keywords)
    absent = f"⚠ {nowhere:,} nowhere in the paper" if nowhere else "all found in the paper"
    return f"{counted(len(keywords), 'keyword')}, {absent}"
