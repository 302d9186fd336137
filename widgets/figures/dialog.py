"""Choosing a figure's size, labels and style, beside a preview of it."""

import math

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QFormLayout, QLabel, QLineEdit, QSpinBox, QWidget

from widgets.figures.figure import Drawing
from widgets.figures.files import Size, figure_file
from widgets.figures.options import USUAL, Axis, Options
from widgets.parts.layout import STRETCH, column, label, toolbar
from widgets.parts.style import AROUND_A_WINDOW
from widgets.parts.tokens import GAP, MARGIN

PREVIEW, BESIDE_PREVIEW = QSize(600, 420), QSize(400, 90)
SMALLEST, LARGEST = 50, 500
PAUSE_MILLISECONDS = 300
HINT = "A journal's column is about 85 mm wide, and its page 170 mm. PNG has 300 dpi."
BAD_RANGE = "A range is two numbers, the lower one first."


class AxisFields:
    def __init__(self, name: str) -> None:
        self.label = _field(f"Label of the {name} axis", "Your own label")
        self.low, self.high = _field(f"Start of the {name} axis", "From"), _field(f"End of the {name} axis", "To")

    @property
    def chosen(self) -> Axis | None:
        """None while the range is unusable."""
        typed = [field.text().strip().replace(",", ".").replace("−", "-") for field in (self.low, self.high)]
        try:
            low, high = (float(text) if text else None for text in typed)
        except ValueError:
            return None
        is_finite = all(math.isfinite(end) and abs(end) < 1e12 for end in (low, high) if end is not None)
        is_in_order = low is None or high is None or low < high
        return Axis(self.label.text().strip(), low, high) if is_finite and is_in_order else None


class FigureDialog(QDialog):
    def __init__(self, parent: QWidget, drawing: Drawing, size: Size, options: Options = USUAL) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export the figure")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._drawing = drawing
        self.preview = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self.preview.setFixedSize(PREVIEW.boundedTo(self.screen().availableSize() - AROUND_A_WINDOW - BESIDE_PREVIEW))
        self.preview.setAccessibleName("Preview of the figure")
        self.title = _field("Title", "No title")
        self.across, self.up = AxisFields("horizontal"), AxisFields("vertical")
        self.width_box, self.height_box = _length("Width", size.width), _length("Height", size.height)
        self.points_box = QSpinBox(minimum=5, maximum=24, value=options.points, suffix=" pt")
        self.points_box.setAccessibleName("Font size in points")
        self.grey_box = QCheckBox("Greyscale")
        self.grey_box.setToolTip("Groups are told apart by their lines and markers")
        self.grey_box.setChecked(options.is_grey)
        self.hint = label(HINT, "muted", wrap=True)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.save_button = buttons.addButton("Save as PDF, SVG or PNG…", QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        layout = column(
            toolbar(self.preview, column(self._form(), STRETCH)), toolbar(self.hint, buttons, stretch=self.hint)
        )
        layout.setContentsMargins(MARGIN, GAP, MARGIN, GAP)
        self.setLayout(layout)

        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._show_preview)
        for field in (self.title, *(f for axis in (self.across, self.up) for f in (axis.label, axis.low, axis.high))):
            field.textChanged.connect(self._follow)
        for box in (self.width_box, self.height_box, self.points_box):
            box.valueChanged.connect(self._follow)
        self.grey_box.toggled.connect(self._follow)
        self._show_preview()

    @property
    def chosen(self) -> Size:
        return Size(self.width_box.value(), self.height_box.value())

    @property
    def options(self) -> Options:
        axes = self.across.chosen or Axis(), self.up.chosen or Axis()
        return Options(self.points_box.value(), self.grey_box.isChecked(), self.title.text().strip(), *axes)

    def _form(self) -> QFormLayout:
        form = QFormLayout()
        form.addRow("Title", self.title)
        for name, axis in (("Horizontal axis", self.across), ("Vertical axis", self.up)):
            form.addRow(name, axis.label)
            form.addRow("", toolbar(axis.low, axis.high))
        form.addRow("Size", toolbar(self.width_box, label("×"), self.height_box, STRETCH))
        form.addRow("Font", toolbar(self.points_box, self.grey_box, STRETCH))
        return form

    def _follow(self) -> None:
        is_usable = self.across.chosen is not None and self.up.chosen is not None
        self.hint.setText(HINT if is_usable else BAD_RANGE)
        self.save_button.setEnabled(is_usable)
        self._pause.start()

    def _show_preview(self) -> None:
        picture, ratio = QPixmap(), self.devicePixelRatioF()
        picture.loadFromData(figure_file(self._drawing, "png", self.chosen, self.options))
        room = self.preview.size() * ratio
        picture = picture.scaled(room, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation)
        picture.setDevicePixelRatio(ratio)
        self.preview.setPixmap(picture)


def _field(name: str, placeholder: str) -> QLineEdit:
    field = QLineEdit(placeholderText=placeholder)
    field.setAccessibleName(name)
    return field


def _length(name: str, value: int) -> QSpinBox:
    box = QSpinBox(minimum=SMALLEST, maximum=LARGEST, value=value, singleStep=5, suffix=" mm")
    box.setAccessibleName(f"{name} in millimetres")
    return box
