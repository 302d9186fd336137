"""One paper: the journal's rules, its keywords against its parts, the phrases that may be missing, and its outline."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from engines.keywords.outline.elements import KeywordPlaces, Part
from engines.keywords.verdicts import Verdict
from engines.structure.results import MissingKeyword, OutlineEntry, PaperCheck, Ruling, UsualCoverage
from widgets.library.adding_field import AddingField
from widgets.parts.buttons import Button
from widgets.parts.chips import Chip, Flow
from widgets.parts.elided_label import ElidedLabel
from widgets.parts.icons import icon
from widgets.parts.layout import STRETCH, PageView, strong_label, toolbar
from widgets.parts.style import counted, on_key, plain_tip
from widgets.parts.switch import Switch
from widgets.parts.tables import Column, Table
from widgets.structure.grid import Grid, split, stacked
from widgets.structure.phrase_cell import Phrase, PhraseCell

PARTS = tuple(Part)
REPORT_KEY = "Ctrl+Shift+R"
PLACES = {Part.TITLE: "title", Part.ABSTRACT: "abstract", Part.HEADINGS: "a heading"}
OUTLINE_COLUMNS: list[Column[OutlineEntry]] = [
    Column("Outline", lambda entry: "   " * max(0, entry.level - 1) + entry.text),
    Column("Keywords in it", lambda entry: "; ".join(entry.keywords), 28, is_muted=True),
]


class PaperPanel(PageView):
    entered = Signal(str)  # what was typed or pasted
    decided = Signal(str, Verdict)  # on a phrase that is offered
    removed = Signal(str)  # one of the keywords
    replaced = Signal(str, str)  # one of the keywords, by the vocabulary's term
    rules_wanted = Signal()
    find_wanted = Signal()
    undo_wanted = Signal()
    step_wanted = Signal(int)  # through the documents

    def __init__(self, verdict_on: Callable[[str], Verdict | None]) -> None:
        super().__init__()
        self._verdict_on = verdict_on
        self.check: PaperCheck | None = None
        self.rules_chip = Chip("Set the journal's rules…", "add", icon="sliders-horizontal")
        self.rulings = Flow(self.rules_chip)
        self.field = AddingField(placeholderText="Type or paste the paper's keywords, and press Enter")
        self.field.setAccessibleName("Add keywords")
        self.field.addAction(icon("plus", "muted"), QLineEdit.ActionPosition.LeadingPosition)
        self.replace_button = Button("Use the listed term", key="V", tip="Replace it by the vocabulary's term")
        self.remove_button = Button("Remove", "x", "R", tip="Take the selected keyword off this paper")
        self.grid: Grid[KeywordPlaces] = Grid("Where each keyword stands")
        self.missing: Table[MissingKeyword] = Table("Phrases that look like missing keywords")
        self.missing.horizontalHeader().hide()
        self.missing.setProperty("ruled", False)
        PhraseCell(self.grid, self.keyword_phrase)
        PhraseCell(self.missing, self.missing_phrase)
        self.outline: Table[OutlineEntry] = Table("Outline")
        self.outline.contents.roles[Qt.ItemDataRole.ToolTipRole] = lambda entry: plain_tip(
            "\n".join([entry.text, *entry.keywords])
        )
        self.accept_button = Button("Accept", "check", "A", tip="Make the selected phrase a keyword of this paper")
        self.reject_button = Button("Reject", "x", "R", tip="Leave the selected phrase out of the report")
        self.report_button = Button("Report for the author…", "file-text", REPORT_KEY, "primary")
        self.summary, self.comparison = strong_label(), ElidedLabel()
        self.comparison.setProperty("tone", "muted")
        outline = stacked(self.outline, self.comparison, stretch=self.outline)
        self.below = Switch("What else to check", {"Perhaps missing": self.missing, "Outline": outline})
        self._lay_out()
        self._connect()
        self.show_check(None)
        self.show_missing([])

    @property
    def part(self) -> Part | None:
        """The part of the paper in the current cell. None in the keyword's own column, which stands for all parts."""
        return PARTS[self.grid.column - 1] if self.grid.column > 0 else None

    def show_check(self, check: PaperCheck | None) -> None:
        """The selection stays in its row, so that several keywords can be mended in turn."""
        self.check, row, column = check, self.grid.currentIndex().row(), self.grid.column
        present = check.parts if check else frozenset()
        counts = [
            Column(part.capitalize(), partial(_count, part, part in present), max(len(part), 6), is_number=True)
            for part in PARTS
        ]
        self.grid.fill(check.keywords if check else [], [Column("Keyword", lambda found: found.keyword), *counts])
        self.outline.fill(check.outline if check else [], OUTLINE_COLUMNS)
        self.summary.setText(_summary(check) if check else "")
        if check:
            self._show_rulings(check.rulings)
        if row >= 0 and self.grid.rows:
            self.grid.choose_cell(min(row, len(self.grid.rows) - 1), column)
        self._enable_buttons()

    def show_comparison(self, usual: UsualCoverage | None) -> None:
        text = ""
        if usual and usual.papers > 1 and (keywords := self.grid.rows):
            shares = [
                f"{part} {sum(bool(found.places[part]) for found in keywords) / len(keywords):.0%} (usually {mean:.0%})"
                for part, mean in usual.by_part.items()
                if part != Part.BODY
            ]
            text = f"Keywords in the {', '.join(shares)}" if shares else ""
            self.comparison.setToolTip(f"{text}. “Usually” is the mean of {counted(usual.papers, 'paper')} here.")
        self.comparison.setText(text)

    def show_missing(self, missing: Sequence[MissingKeyword]) -> None:
        self.missing.fill(missing, [Column("Phrase", lambda found: found.phrase)])
        self.missing.move_to(0 if missing and not self.grid.rows else None)
        self._enable_buttons()

    def keyword_phrase(self, found: KeywordPlaces) -> Phrase:
        if not (remarks := self.check.remarks[found.keyword] if self.check else ()):
            return Phrase(found.keyword, "check", "good")
        sign, tone = ("triangle-alert", "bad") if any(r.breaks_rule for r in remarks) else ("info", "warning")
        return Phrase(found.keyword, sign, tone, " · ".join(remark.text for remark in remarks), tone)

    def missing_phrase(self, found: MissingKeyword) -> Phrase:
        if verdict := self._verdict_on(found.phrase):
            tone = "good" if verdict == Verdict.ACCEPTED else "muted"
            return Phrase(found.phrase, found.strength, tone, verdict, tone)
        places = ", ".join(words for part, words in PLACES.items() if found.counts.get(part))
        often = f"{len(found.spans):,}× in the paper" if found.spans else "not in the text"
        return Phrase(found.phrase, found.strength, "accent", " · ".join(filter(None, (often, places))))

    def _lay_out(self) -> None:
        entering = toolbar(self.field, self.replace_button, self.remove_button, stretch=self.field)
        keywords = stacked(entering, self.grid, stretch=self.grid)
        deciding = toolbar(self.below.control, STRETCH, self.accept_button, self.reject_button)
        lists = split((keywords, 9), (stacked(deciding, self.below, stretch=self.below), 8))
        self.add(self.rulings, lists, stretch=lists)
        self.add(toolbar(self.report_button, STRETCH, self.summary))
        in_turn = (self.rules_chip, self.field, self.replace_button, self.remove_button, self.grid, self.missing)
        rest = (self.outline, self.below.control, self.accept_button, self.reject_button, self.report_button)
        for earlier, later in pairwise((*in_turn, *rest)):
            self.setTabOrder(earlier, later)
        self.setFocusProxy(self.grid)

    def _connect(self) -> None:
        tables = (self.grid, self.missing, self.outline)
        anywhere: dict[str, Callable[[], object]] = {
            "K": self.field.setFocus,
            "U": self.undo_wanted.emit,
            "N": lambda: self.step_wanted.emit(1),
            "P": lambda: self.step_wanted.emit(-1),
            "F": self.find_wanted.emit,
        }
        for table in tables:
            table.chosen.connect(partial(self._keep_only, table))
            for key, act in anywhere.items():
                on_key(table, key, act)
        buttons = (
            (self.grid, self.replace_button, ("V",), self._replace),
            (self.grid, self.remove_button, ("R", "Delete"), self._remove),
            (self.missing, self.accept_button, ("A", "Return"), lambda: self._decide(Verdict.ACCEPTED)),
            (self.missing, self.reject_button, ("R", "Delete"), lambda: self._decide(Verdict.REJECTED)),
        )
        for its_table, button, keys, press in buttons:
            button.clicked.connect(press)
            for key in keys:
                on_key(its_table, key, press)
        self.field.returnPressed.connect(lambda: self.entered.emit(self.field.text()))
        on_key(self.field, "Down", self.grid.setFocus)
        self.rules_chip.clicked.connect(self.rules_wanted)
        self.below.currentChanged.connect(lambda: self._keep_only(self.grid))

    def _show_rulings(self, rulings: Sequence[Ruling]) -> None:
        chips = [
            Chip(f"{rule}: {fault}", "bad", icon="triangle-alert") if fault else Chip(rule, "good", icon="check")
            for rule, fault in rulings
        ]
        self.rules_chip.setText("Rules…" if rulings else "Set the journal's rules…")
        self.rulings.fill([*chips, self.rules_chip])
        for chip in chips:
            chip.clicked.connect(self.rules_wanted)
        for earlier, later in pairwise([self.rules_chip, *chips]):
            self.setTabOrder(earlier, later)

    def _keep_only(self, chosen: QWidget) -> None:
        """Keeps one selection across the three lists, so that it is clear what the buttons and marks refer to."""
        for table in (self.grid, self.missing, self.outline):
            if table is not chosen:
                table.move_to(None)
        self._enable_buttons()

    def _replacement(self) -> str | None:
        return self.check.replacements.get(found.keyword) if self.check and (found := self.grid.current) else None

    def _enable_buttons(self) -> None:
        self.replace_button.setVisible(bool(self.check and self.check.replacements))
        self.replace_button.setEnabled(self._replacement() is not None)
        self.remove_button.setEnabled(self.grid.current is not None)
        for button in (self.accept_button, self.reject_button):
            button.setEnabled(self.missing.current is not None)

    def _replace(self) -> None:
        if (found := self.grid.current) and (term := self._replacement()):
            self.replaced.emit(found.keyword, term)

    def _remove(self) -> None:
        if found := self.grid.current:
            self.removed.emit(found.keyword)

    def _decide(self, verdict: Verdict) -> None:
        if found := self.missing.current:
            self.decided.emit(found.phrase, verdict)
            following = min(self.missing.currentIndex().row() + 1, len(self.missing.rows) - 1)
            self.missing.setCurrentIndex(self.missing.contents.index(following, 0))


def _count(part: Part, has_part: bool, found: KeywordPlaces) -> str:
    if places := found.places[part]:
        return f"{len(places):,}×"
    return "partly" if found.word_places[part] else "–" if has_part else ""


def _summary(check: PaperCheck) -> str:
    number = counted(len(check.keywords), "keyword") if check.keywords else "No keywords"
    if broken := sum(bool(ruling.fault) for ruling in check.rulings):
        return f"{number} · {counted(broken, 'rule')} not met"
    return f"{number} · all rules met" if check.rulings else number
