"""The status bar: what the corpus is, and what is being worked on."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QStatusBar

from widgets.parts.style import button, plain_label

STEPS = 1_000


class StatusBar(QStatusBar):
    def __init__(self) -> None:
        super().__init__()
        self.summary = plain_label(wrap=False)
        self.summary.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.summary.setIndent(8)
        self.stage = plain_label(wrap=False)
        self.bar = QProgressBar(textVisible=False)
        self.bar.setMaximumWidth(180)
        self.bar.setAccessibleName("Progress")
        self.cancel_button = button("Cancel", "Stop this work. What is finished is kept. (Ctrl+.)")
        self.cancel_button.setShortcut("Ctrl+.")
        self.cancel_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # it vanishes, and the focus would land anywhere
        self.setMinimumHeight(self.cancel_button.sizeHint().height() + 6)
        self.addWidget(self.summary, 1)
        for widget in (self.stage, self.bar, self.cancel_button):
            self.addPermanentWidget(widget)
        self.show_progress(None)

    def show_progress(
        self, stage: str | None, fraction: float | None = None, seconds_left: float | None = None
    ) -> None:
        for widget in (self.stage, self.bar, self.cancel_button):
            widget.setVisible(stage is not None)
        self.stage.setText(" · ".join(filter(None, ((stage or "")[:100], _time_left(seconds_left)))))
        self.bar.setMaximum(0 if fraction is None else STEPS)
        self.bar.setValue(round((fraction or 0) * STEPS))


def _time_left(seconds: float | None) -> str:
    if seconds is None:
        return ""
    return f"{round(seconds / 60)} min left" if seconds > 90 else f"{5 * (int(seconds) // 5 + 1)} s left"
