"""Choosing a figure's size, beside a preview of it."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLabel, QSpinBox, QWidget

from widgets.figures.figure import Drawing
from widgets.figures.files import Size, figure_file
from widgets.parts.style import AROUND_A_WINDOW, dialog_layout, plain_label, row

PREVIEW, BELOW_PREVIEW = QSize(560, 380), QSize(0, 120)
SMALLEST, LARGEST = 50, 500


class FigureDialog(QDialog):
    def __init__(self, parent: QWidget, drawing: Drawing, size: Size) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export the figure")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._drawing = drawing
        self.preview = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self.preview.setFixedSize(PREVIEW.boundedTo(self.screen().availableSize() - AROUND_A_WINDOW - BELOW_PREVIEW))
        self.preview.setAccessibleName("Preview of the figure")
        self.width_box, self.height_box = self._length("Width", size.width), self._length("Height", size.height)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.save_button = buttons.addButton("Save as PDF, SVG or PNG…", QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        layout = dialog_layout(self)
        layout.addWidget(self.preview)
        layout.addLayout(row(self.width_box, self.height_box))
        layout.addWidget(plain_label("A journal's column is about 85 mm wide, and its page 170 mm. PNG has 300 dpi."))
        layout.addWidget(buttons)
        self._show_preview()

    @property
    def chosen(self) -> Size:
        return Size(self.width_box.value(), self.height_box.value())

    def _length(self, name: str, value: int) -> QSpinBox:
        box = QSpinBox(minimum=SMALLEST, maximum=LARGEST, value=value, singleStep=5, prefix=f"{name}: ", suffix=" mm")
        box.setAccessibleName(f"{name} in millimetres")
        box.setKeyboardTracking(False)
        box.valueChanged.connect(self._show_preview)
        return box

    def _show_preview(self) -> None:
        picture, ratio = QPixmap(), self.devicePixelRatioF()
        picture.loadFromData(figure_file(self._drawing, "png", self.chosen))
        room = self.preview.size() * ratio
        picture = picture.scaled(room, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation)
        picture.setDevicePixelRatio(ratio)
        self.preview.setPixmap(picture)
