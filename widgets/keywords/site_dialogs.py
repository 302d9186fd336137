"""The dialogs for a WordPress site: connecting to it, and a preview of what is about to change there."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QCheckBox, QDialog, QLayout, QLineEdit, QVBoxLayout, QWidget

from widgets.parts.buttons import Button
from widgets.parts.layout import STRETCH, Item, column, label, strong_label, toolbar
from widgets.parts.notice import Notice
from widgets.parts.style import counted, plain_tip, resize_within_screen
from widgets.parts.tables import Column, Table
from widgets.parts.theme import colour
from widgets.parts.tokens import GAP, MARGIN, TIGHT, TITLE_TYPE

FIELD_DIGITS = 56


class _Dialog(QDialog):
    """A heading, its items, and a row of buttons. Enter presses the main one."""

    confirmed = Signal()

    def __init__(self, parent: QWidget, title: str, action: str, icon: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.notice = Notice()
        self.main_button, self.cancel_button = Button(action, icon, kind="primary"), Button("Cancel")
        self.main_button.clicked.connect(self.confirmed)
        self.cancel_button.clicked.connect(self.reject)

    def _lay_out(self, *items: Item, beside_buttons: QWidget, stretch: Item = None) -> QVBoxLayout:
        buttons = toolbar(beside_buttons, STRETCH, self.cancel_button, self.main_button)
        layout = column(strong_label(self.windowTitle(), TITLE_TYPE), *items, self.notice, buttons, stretch=stretch)
        layout.setContentsMargins(MARGIN + TIGHT, MARGIN, MARGIN + TIGHT, MARGIN)
        layout.setSpacing(GAP + TIGHT)
        self.setLayout(layout)
        self.main_button.setDefault(True)
        return layout


class ConnectDialog(_Dialog):
    def __init__(self, parent: QWidget, address: str, user: str, action: str) -> None:
        super().__init__(parent, "Connect to a WordPress site", action, "link")
        self.address = QLineEdit(address, placeholderText="https://example.org")
        self.user, self.password = QLineEdit(user), QLineEdit()
        self.password.setEchoMode(QLineEdit.EchoMode.Password)
        self.address.setMinimumWidth(self.fontMetrics().horizontalAdvance("0" * FIELD_DIGITS))
        self.disconnect_button = Button("Disconnect", kind="flat", tip="Forget the site and its password")
        self.profile_button = Button("Make one on the site…", "globe", tip="Opens your profile there, in your browser")
        how = (
            "It is not the password that you log in with. WordPress makes one under Users, Profile, Application "
            "Passwords. Lectern keeps it with this computer's other passwords, and never in the project."
        )
        layout = self._lay_out(
            label("Lectern reads the site's posts and drafts, and changes nothing there but tags.", "muted", wrap=True),
            _field("The site's address", self.address),
            _field("Your user name there", self.user, "An Editor's account can do it all."),
            _field("Application password", self.password, how),
            toolbar(self.profile_button, STRETCH),
            beside_buttons=self.disconnect_button,
        )
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.disconnect_button.setVisible(bool(address))
        (self.password if address else self.address).setFocus()

    def show_busy(self, is_busy: bool) -> None:
        self.main_button.setEnabled(not is_busy)
        self.notice.tell("Asking the site…" if is_busy else "")


def _field(title: str, field: QLineEdit, hint: str = "") -> QLayout:
    name = label(title)
    name.setBuddy(field)
    field.setAccessibleName(title)
    field.setAccessibleDescription(hint)
    layout = column(name, field, *([label(hint, "muted", wrap=True)] if hint else []))
    layout.setSpacing(TIGHT)
    return layout


class Line(NamedTuple):
    """Of a preview."""

    action: str
    subject: str
    change: str
    is_held_back: bool = False


COLUMNS: list[Column[Line]] = [
    Column("What", lambda line: line.action, 12),
    Column("Post or tag", lambda line: line.subject, 38),
    Column("Change", lambda line: line.change),
]


class PreviewDialog(_Dialog):
    def __init__(self, parent: QWidget, title: str, action: str, icon: str, is_long: bool = True) -> None:
        super().__init__(parent, title, action, icon)
        self.summary, self.detail = label(wrap=True), label(tone="muted", wrap=True)
        self.table: Table[Line] = Table("What will change on the site")
        self.table.contents.roles[Qt.ItemDataRole.ToolTipRole] = lambda line: plain_tip(_in_full(line))
        self.table.contents.roles[Qt.ItemDataRole.ForegroundRole] = _ink
        self.table.chosen.connect(self._show_detail)
        self.tidying = QCheckBox("Also send where WordPress only tidies the markup")
        self.unconfirmed = QCheckBox()
        self.unconfirmed.setChecked(True)
        items = self.summary, self.unconfirmed, self.table, self.detail
        self._lay_out(*items, beside_buttons=self.tidying, stretch=self.table)
        self.tidying.hide()
        self.show_unconfirmed(0)
        self.show_waiting()
        resize_within_screen(self, 900, 560 if is_long else 300)

    def show_waiting(self) -> None:
        self.show_lines("Reading the site…", [], can_proceed=False)

    def show_unconfirmed(self, count: int) -> None:
        self.unconfirmed.setText(f"Include {counted(count, 'tag')} that Lectern applied and nobody has confirmed")
        self.unconfirmed.setVisible(count > 0)

    def show_lines(self, summary: str, lines: Sequence[Line], can_proceed: bool) -> None:
        self.notice.tell("")
        self.summary.setText(summary)
        self.table.fill(lines, COLUMNS)
        self.table.move_to(0 if lines else None)
        self._show_detail()
        self.main_button.setEnabled(can_proceed)
        self.cancel_button.set_title("Cancel" if can_proceed else "Close")
        (self.main_button if can_proceed else self.cancel_button).setFocus()

    def _show_detail(self) -> None:
        """A cell may be too narrow for its line."""
        self.detail.setText(_in_full(self.table.current) if self.table.current else "")


def _in_full(line: Line) -> str:
    return f"{line.subject}: {line.change}"


def _ink(line: Line) -> QColor:
    return colour("warning" if line.is_held_back else "text")
