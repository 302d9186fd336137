"""The button that says how many changes the site still lacks."""

from widgets.parts.buttons import Button, Kind
from widgets.parts.style import counted


class UnsentButton(Button):
    def __init__(self, kind: Kind) -> None:
        super().__init__("", "send", kind=kind, tip="Your site doesn't have these changes yet. See them, and send them")
        self.show_count(0)

    def show_count(self, count: int) -> None:
        self.set_title(f"Send {counted(count, 'change')}…")
        self.setVisible(count > 0)
