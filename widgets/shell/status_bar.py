"""The status bar: what the library holds, the latest news, and every job that is running."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QProgressBar, QStatusBar, QWidget

from widgets.parts.buttons import Button
from widgets.parts.elided_label import ElidedLabel
from widgets.parts.keys import with_key
from widgets.parts.layout import label, toolbar
from widgets.parts.style import literal, scaled_font
from widgets.parts.tokens import GAP

STEPS = 1_000
CANCEL_KEY = "Ctrl+."
LONGEST_STAGE = 60


class Running(NamedTuple):
    stage: str
    fraction: float | None
    seconds_left: float | None
    cancel: Callable[[], None]

    @property
    def text(self) -> str:
        return " · ".join(filter(None, (self.stage[:LONGEST_STAGE], _time_left(self.seconds_left))))


class _SlimButton(Button):
    def sizeHint(self) -> QSize:
        return super().sizeHint() - QSize(0, 8)


class StatusBar(QStatusBar):
    def __init__(self) -> None:
        super().__init__()
        self.setSizeGripEnabled(False)
        self._jobs: Sequence[Running] = []
        self.summary, self.news, self.stage = label(tone="muted"), ElidedLabel(), label()
        self.bar = QProgressBar(textVisible=False)
        self.bar.setFixedWidth(140)
        self.bar.setAccessibleName("Progress")
        self.cancel_button = _SlimButton(
            "Cancel", tip=with_key("Stop this work. What is finished is kept.", CANCEL_KEY)
        )
        self.cancel_button.clicked.connect(self.cancel)
        self.others_button = _SlimButton("", kind="flat", tip="The other work that is running")
        self._others = self.others_button.add_menu()
        self._others.aboutToShow.connect(self._list_others)
        self.cancel_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # it vanishes, and the focus would land anywhere
        parts = self.summary, self.news, self.stage, self.bar, self.cancel_button, self.others_button
        for part in parts:
            part.setFont(scaled_font(self.font(), 0.92))
        row = QWidget()
        layout = toolbar(*parts, stretch=self.news)
        layout.setContentsMargins(GAP, 0, GAP, 0)
        layout.insertSpacing(1, GAP)
        row.setLayout(layout)
        row.setMinimumHeight(self.cancel_button.sizeHint().height())
        self.addPermanentWidget(row, 1)
        self.show_jobs([])

    def show_jobs(self, jobs: Sequence[Running]) -> None:
        """The first has the bar, and the others are in a menu beside it."""
        self._jobs = jobs
        for widget in (self.stage, self.bar, self.cancel_button):
            widget.setVisible(bool(jobs))
        self.others_button.setVisible(len(jobs) > 1)
        self.others_button.set_title(f"{max(len(jobs) - 1, 0)} more")
        self.stage.setText(jobs[0].text if jobs else "")
        if jobs:
            self.bar.setMaximum(0 if jobs[0].fraction is None else STEPS)
            self.bar.setValue(round((jobs[0].fraction or 0) * STEPS))

    def cancel(self) -> None:
        if self._jobs:
            self._jobs[0].cancel()

    def _list_others(self) -> None:
        self._others.clear()
        for job in self._jobs[1:]:
            self._others.addAction(literal(f"Cancel: {job.text}"), job.cancel)


def _time_left(seconds: float | None) -> str:
    if seconds is None:
        return ""
    return f"{round(seconds / 60)} min left" if seconds > 90 else f"{5 * (int(seconds) // 5 + 1)} s left"
