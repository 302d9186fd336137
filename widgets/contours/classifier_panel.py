"""The classifier's page: what is told apart, how well that went, and the classifiers that were kept."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QFormLayout,
    QHeaderView,
    QLayout,
    QMenu,
    QSpinBox,
    QTableWidget,
    QTableWidgetItem,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from engines.arrays import Integers
from widgets.contours.classifier_figures import cell_colour
from widgets.contours.text_list import TextList
from widgets.figures.figure import Figure
from widgets.parts.notice import Notice
from widgets.parts.style import button, choose, chooser, counted, plain_label, plain_tip, row, scaled_font

NOTHING = ""
TOGETHER_TIP = (
    "Texts that share this, such as an author, are never split between training and testing. "
    "Otherwise the classifier may recognise the author, and not the genre."
)
RELIANCE_NOTE = (
    "How far confidence in the right answer falls when one measure is hidden. "
    "Measures that repeat each other share the credit unevenly."
)
ROWS_IN_VIEW = 6


class ConfusionMatrix(QTableWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Confusions: a row for each actual class, and a column for each predicted one")
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setMinimumSectionSize(self.fontMetrics().horizontalAdvance("0" * 7))
        self.verticalHeader().setMaximumWidth(self.fontMetrics().horizontalAdvance("0" * 16))
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSectionsClickable(False)
            header.setTextElideMode(Qt.TextElideMode.ElideRight)

    def show_counts(self, classes: Sequence[str], confusion: Integers) -> None:
        self.clear()
        self.setRowCount(len(classes))
        self.setColumnCount(len(classes))
        self.setHorizontalHeaderLabels(classes)
        self.setVerticalHeaderLabels(classes)
        for actual, predicted in zip(*confusion.nonzero(), strict=True):
            count = int(confusion[actual, predicted])
            item = QTableWidgetItem(f"{count:,}")
            item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
            item.setBackground(cell_colour(confusion, actual, predicted))
            item.setToolTip(
                plain_tip(f"{counted(count, 'text')} of “{classes[actual]}” taken for “{classes[predicted]}”")
            )
            self.setItem(actual, predicted, item)
        rows = min(len(classes), ROWS_IN_VIEW) * self.verticalHeader().defaultSectionSize()
        self.setFixedHeight(rows + self.horizontalHeader().sizeHint().height() + 2 * self.frameWidth())


class ClassifierPanel(QWidget):
    changed = Signal()

    def __init__(self, models: Iterable[tuple[str, str, str]]) -> None:
        super().__init__()
        self.label = chooser("Field whose values are told apart")
        self.model = chooser("Model", models)
        self.together = chooser("Field to keep together")
        self.together.setToolTip(plain_tip(TOGETHER_TIP))
        self.window_box = QSpinBox(minimum=1, maximum=1_000, suffix=" sentences")
        self.window_box.setKeyboardTracking(False)
        self.window_box.setAccessibleName("Sentences in a window")
        self.evaluate_button = button(
            "Evaluate", "Train on four fifths of the listed texts and test on the rest, in turn"
        )
        self.advanced_button = button("Advanced", "The model, the window, and which texts stay together")
        self.advanced_button.setCheckable(True)
        self.export_button = button("Export", "Save the figure that is in view, or each text's result")
        self.export_menu = QMenu(self)
        self.export_button.setMenu(self.export_menu)
        self.notice = Notice()
        self.headline, self.summary = plain_label(), plain_label()
        self.headline.setFont(scaled_font(self.font(), 1.2, bold=True))
        self.matrix = ConfusionMatrix()
        self.cell_caption = plain_label()
        self.texts = TextList("Texts in the chosen cell")
        self.reliance = Figure("The measures that mattered most")
        self.accuracies = Figure("The accuracy of each model that has been evaluated")
        self.accuracies_caption = plain_label()
        self.saved = chooser("Kept classifier")
        self.saved.setPlaceholderText("None is kept yet")
        self.keep_button = button("Keep this classifier…", "Train it on all the listed texts, and name it")
        self.apply_button = button("Classify the listed texts")
        self.remove_button = button("Delete…", "Delete the kept classifier")
        self.applied = TextList("Classified texts")
        self.applied.set_placeholder("Keep a classifier, list other texts, and classify them.")
        self.left_out = TextList("Texts that were left out")
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.setAccessibleName("Results")
        self._lay_out()
        for box in (self.label, self.model, self.together):
            box.activated.connect(self.changed)
        self.window_box.valueChanged.connect(self.changed)
        self.setFocusProxy(self.label)

    def _lay_out(self) -> None:
        form = QFormLayout()
        form.addRow("Tell apart", row(self.label, self.evaluate_button, self.advanced_button, stretch=self.label))
        form.addRow("Model", row(self.model, self.window_box, stretch=self.model))
        form.addRow("Keep together", self.together)
        for advanced in (1, 2):
            form.setRowVisible(advanced, False)
            self.advanced_button.toggled.connect(partial(form.setRowVisible, advanced))
        self._add_tab("Confusions", self.texts, self.matrix, self.cell_caption)
        self.measures_tab = self._add_tab("Measures", self.reliance, plain_label(RELIANCE_NOTE))
        self.models_tab = self._add_tab("Models", self.accuracies, self.accuracies_caption)
        kept = row(self.saved, self.remove_button, stretch=self.saved), row(self.keep_button, self.apply_button)
        self.apply_tab = self._add_tab("New texts", self.applied, *kept)
        self.tabs.addTab(self.left_out, "Left out")
        layout = QVBoxLayout(self)
        layout.addLayout(form)
        layout.addWidget(self.notice)
        layout.addLayout(row(self.headline, self.export_button, stretch=self.headline))
        layout.addWidget(self.summary)
        layout.addWidget(self.tabs, 1)

    def _add_tab(self, title: str, main: QWidget, *above: QWidget | QLayout) -> QWidget:
        tab = QWidget()
        layout = QVBoxLayout(tab)
        layout.setContentsMargins(0, 6, 0, 0)
        for part in above:
            layout.addLayout(part) if isinstance(part, QLayout) else layout.addWidget(part)
        layout.addWidget(main, 1)
        self.tabs.addTab(tab, title)
        return tab

    def show_fields(self, sizes: Mapping[str, int], label: str | None, together: str | None) -> None:
        self.label.clear()
        self.together.clear()
        self.together.addItem("Nothing", NOTHING)
        for name, size in sizes.items():
            self.label.addItem(f"{name} ({counted(size, 'value')})", name)
        choose(self.label, label)
        for name in sizes:
            if name != self.label.currentData():
                self.together.addItem(f"Texts with the same {name}", name)
        choose(self.together, together)

    def show_saved(self, entries: Sequence[tuple[str, str]], chosen: str | None) -> None:
        """Each classifier's name, and the line that describes it."""
        self.saved.clear()
        for name, line in entries:
            self.saved.addItem(line, name)
        self.saved.setCurrentIndex(max(self.saved.findData(chosen), 0))
        self.apply_button.setEnabled(bool(entries))
        self.remove_button.setEnabled(bool(entries))

    def show_left_out(self, number: int) -> None:
        index = self.tabs.indexOf(self.left_out)
        self.tabs.setTabText(index, f"Left out ({number:,})")
        self.tabs.setTabVisible(index, bool(number))
