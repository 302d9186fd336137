"""The classifier's page: what is told apart, how well that went, and the classifiers that were kept."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QHeaderView,
    QSizePolicy,
    QSpinBox,
    QStackedWidget,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from engines.arrays import Integers
from widgets.contours.classifier_figures import cell_colour
from widgets.contours.text_list import TextList
from widgets.figures.figure import Figure
from widgets.parts.buttons import Button, IconButton, paint_box
from widgets.parts.chips import Flow
from widgets.parts.layout import STRETCH, Card, Item, PageView, column, label, scrolling, strong_label, toolbar
from widgets.parts.style import choose, chooser, counted, field_title, plain_tip
from widgets.parts.switch import OrEmpty

NOTHING = ""
TOGETHER_TIP = (
    "Texts that share this, such as an author, are never split between training and testing. "
    "Otherwise the classifier may recognise the author, and not the genre."
)
RELIANCE_NOTE = (
    "How far confidence in the right answer falls when one measure is hidden. "
    "Measures that repeat each other share the credit unevenly."
)
ROWS_IN_VIEW = 7
EVALUATE_KEY = "Ctrl+Return"


class _Shaded(QStyledItemDelegate):
    """With a style sheet on its items, a table ignores their backgrounds."""

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        if shade := index.data(Qt.ItemDataRole.UserRole):
            paint_box(painter, option.rect.adjusted(1, 1, -1, -1), shade, radius=5)
        super().paint(painter, option, index)


class ConfusionMatrix(QTableWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Confusions: a row for each actual class, and a column for each predicted one")
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setCornerButtonEnabled(False)
        self.setProperty("bare", True)
        self.setItemDelegate(_Shaded(self))
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setMinimumSectionSize(self.fontMetrics().horizontalAdvance("0" * 5))
        self.verticalHeader().setMaximumWidth(self.fontMetrics().horizontalAdvance("0" * 16))
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 12)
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
            item.setData(Qt.ItemDataRole.UserRole, cell_colour(confusion, actual, predicted))
            item.setToolTip(
                plain_tip(f"{counted(count, 'text')} of “{classes[actual]}” taken for “{classes[predicted]}”")
            )
            self.setItem(actual, predicted, item)
        rows = min(len(classes), ROWS_IN_VIEW) * self.verticalHeader().defaultSectionSize()
        self.setFixedHeight(rows + self.horizontalHeader().sizeHint().height() + 2 * self.frameWidth())


class ClassifierPanel(PageView):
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
        self.length_box = QCheckBox("Leave length out")
        self.length_box.setToolTip("Hides the measures that change with a text's length, whatever the writing")
        tip = "Train on four fifths of the listed texts and test on the rest, in turn"
        self.evaluate_button = Button("Evaluate", "play", EVALUATE_KEY, "primary", tip)
        self.advanced_button = Button("Advanced", tip="The model, the window, and which texts stay together")
        self.advanced_button.setCheckable(True)
        self.export_button = Button("Export", "download", tip="The figures, or each text's result")
        self.export_menu = self.export_button.add_menu()
        self.headline, self.summary = strong_label(factor=1.5, wrap=True), label(tone="muted", wrap=True)
        self.matrix = ConfusionMatrix()
        self.cell_caption = label(tone="muted", wrap=True)
        self.texts, self.applied = TextList("Texts in the chosen cell"), TextList("Classified texts")
        self.applied.set_placeholder("Keep a classifier, list other texts with the filter, and classify them.")
        self.reliance = Figure("The measures that mattered most")
        self.new_texts_button = Button("Use on new texts", tip="Keep the classifier, and let it classify other texts")
        self.new_texts_button.setCheckable(True)
        self.saved = chooser("Kept classifier")
        self.saved.setPlaceholderText("None is kept yet")
        self.keep_button = Button("Keep this classifier…", "save", tip="Train it on all the listed texts, and name it")
        self.apply_button = Button("Classify the listed texts")
        self.remove_button = IconButton("trash-2", "Delete the kept classifier")
        self._lay_out()
        for box in (self.label, self.model, self.together):
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
            box.setMaximumWidth(self.fontMetrics().horizontalAdvance("0" * 32))
            box.activated.connect(self.changed)
        self.window_box.valueChanged.connect(self.changed)
        self.length_box.clicked.connect(self.changed)
        self.fit_details()
        self.setFocusProxy(self.label)

    def _lay_out(self) -> None:
        flow = Flow(
            label("Tell apart"), self.label, self.length_box, self.advanced_button, self.evaluate_button, spacing=8
        )
        self.add_tools(flow, column(toolbar(self.new_texts_button, self.export_button), STRETCH), stretch=flow)
        advanced = Flow(
            label("Model"),
            self.model,
            label("Window"),
            self.window_box,
            label("Keep together"),
            self.together,
            spacing=8,
        )
        advanced.hide()
        self.advanced_button.toggled.connect(advanced.setVisible)
        self.reliance_heading = strong_label("The measures that mattered most")
        self.reliance_heading.setToolTip(plain_tip(RELIANCE_NOTE))
        self.reliance.setMinimumHeight(8 * self.fontMetrics().height())
        self.reliance.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        score = _view(self.headline, self.summary, self.matrix, self.reliance_heading, self.reliance)
        self.score = OrEmpty(scroller := scrolling(score), "sparkles")
        score.setAutoFillBackground(False)
        kept = toolbar(self.saved, self.remove_button, stretch=self.saved), Flow(self.keep_button, self.apply_button)
        self.details = QStackedWidget()
        self.details.addWidget(_view(self.cell_caption, self.texts))
        self.details.addWidget(_view(strong_label("New texts"), *kept, self.applied))
        self.new_texts_button.toggled.connect(self.details.setCurrentIndex)
        for view in (self.texts, self.applied, self.reliance, scroller):
            view.setProperty("bare", True)
        self.details_card = Card(self.details, stretch=self.details)
        self.new_texts_button.toggled.connect(self.fit_details)
        cards = toolbar(Card(self.score), self.details_card)
        cards.setStretch(0, 1)
        cards.setStretch(1, 1)
        self.add(advanced, cards, stretch=cards)

    def fit_details(self) -> None:
        """Before an evaluation there are no texts to list."""
        self.details_card.setVisible(self.new_texts_button.isChecked() or bool(self.cell_caption.text()))

    def show_fields(self, fields: Sequence[str], told_apart: str | None, together: str | None) -> None:
        self.label.clear()
        self.together.clear()
        self.together.addItem("Nothing", NOTHING)
        for name in fields:
            self.label.addItem(field_title(name), name)
        choose(self.label, told_apart)
        for name in fields:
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


def _view(*items: Item) -> QWidget:
    """The last item takes the spare room."""
    view = QWidget()
    view.setLayout(column(*items, stretch=items[-1]))
    return view
