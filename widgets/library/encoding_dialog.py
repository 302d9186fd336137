"""The dialog that shows how files that are not in Unicode were read, and tries other encodings on them."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLabel, QPlainTextEdit, QWidget

from widgets.parts.dialog import Dialog
from widgets.parts.layout import toolbar
from widgets.parts.style import button, choose, chooser, plain_label
from widgets.parts.tables import Column, Table

ENCODINGS = {
    "utf-8": "Unicode", "utf-16": "Unicode", "cp1252": "Western", "mac-roman": "Western, old Mac",
    "cp850": "Western, DOS", "cp1250": "Central European", "iso8859-2": "Central European", "cp1257": "Baltic",
    "cp1251": "Cyrillic", "koi8-r": "Cyrillic", "cp866": "Cyrillic, DOS", "cp1253": "Greek", "cp1254": "Turkish",
    "cp1255": "Hebrew", "cp1256": "Arabic", "cp1258": "Vietnamese", "cp874": "Thai", "cp932": "Japanese",
    "euc_jp": "Japanese", "gb18030": "Chinese, simplified", "big5": "Chinese, traditional", "cp949": "Korean",
}  # fmt: skip
HELP = "These files don't say how their letters are stored. If accents or letters look wrong, try another encoding."


class FileRow(NamedTuple):
    name: str
    encoding: str
    is_guess: bool


def encoding_title(code: str) -> str:
    return f"{ENCODINGS[code]} ({code})" if code in ENCODINGS else code


class EncodingDialog(Dialog):
    sample_wanted = Signal(int, str)  # the file's row, and an encoding
    reading_wanted = Signal(int, str)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Encodings", 700, 560)
        self.table: Table[FileRow] = Table("Files")
        self.table.chosen.connect(self._show_current)
        self.encoding = chooser("Encoding", [(code, encoding_title(code), "") for code in ENCODINGS])
        self.encoding.activated.connect(self._try)
        label = QLabel("Read &as")
        label.setBuddy(self.encoding)
        self.read_button = button("&Read again", "Replace the text by this reading. Your decisions follow their words.")
        self.read_button.setEnabled(False)
        self.read_button.clicked.connect(self._read)
        self.sample = QPlainTextEdit(readOnly=True)
        self.sample.setAccessibleName("The file's first lines that the encoding affects")
        trying = toolbar(label, self.encoding, self.read_button, stretch=self.encoding)
        self.add(plain_label(HELP), self.table, trying, self.sample, self.notice, self.button_box())
        self.body.setStretchFactor(self.table, 2)
        self.body.setStretchFactor(self.sample, 3)

    def show_files(self, files: Sequence[FileRow], current: int) -> None:
        columns: list[Column[FileRow]] = [
            Column("File", lambda file: file.name),
            Column("Read as", lambda file: encoding_title(file.encoding), 28),
            Column("By", lambda file: "a guess" if file.is_guess else "your choice", 12),
        ]
        self.table.fill(files, columns)
        self.table.set_placeholder("No encoding was guessed: every file was in Unicode.")
        self.encoding.setEnabled(bool(files))
        if files:
            self.table.move_to(min(current, len(files) - 1))
            self._show_current()

    def show_sample(self, text: str) -> None:
        self.sample.setPlainText(text)
        file = self.table.current
        self.read_button.setEnabled(file is not None and file.encoding != self.encoding.currentData())

    def show_problem(self, problem: str) -> None:
        self.sample.clear()
        self.notice.tell(problem, is_error=True)

    def _show_current(self) -> None:
        if file := self.table.current:
            if self.encoding.findData(file.encoding) < 0:
                self.encoding.addItem(file.encoding, file.encoding)
            choose(self.encoding, file.encoding)
            self._try()

    def _try(self) -> None:
        self.notice.tell("")
        self.read_button.setEnabled(False)
        self.sample_wanted.emit(self.table.currentIndex().row(), self.encoding.currentData())

    def _read(self) -> None:
        self.read_button.setEnabled(False)
        self.reading_wanted.emit(self.table.currentIndex().row(), self.encoding.currentData())
