"""The page that says what Lectern has learned, trains its models and tests them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from widgets.keywords.evaluation import EvaluationCard, fit_height
from widgets.keywords.plot import StepPlot
from widgets.parts.buttons import Button
from widgets.parts.layout import STRETCH, Card, PageView, column, label, scrolling, toolbar
from widgets.parts.notice import Notice
from widgets.parts.style import chooser, plain_tip
from widgets.parts.tables import Column, Table
from widgets.parts.tokens import GAP, TIGHT

PLOT_HEIGHT = 150


class ModelRow(NamedTuple):
    name: str
    title: str
    documents: str
    state: str


COLUMNS: list[Column[ModelRow]] = [
    Column("Model", lambda model: model.title),
    Column("Articles", lambda model: model.documents, 8, is_number=True),
    Column("Trained", lambda model: model.state, 18, is_muted=True),
]


class LearningCard(Card):
    def __init__(self, periods: Iterable[str]) -> None:
        self.status, self.share = label(wrap=True), label(tone="muted", wrap=True)
        self.import_button = Button("Import your archive…", "upload")
        self.method = chooser("Where the suggestions come from")
        self.period = chooser("Period", ((name, f"By {name}", "") for name in periods))
        self.plot = StepPlot("Share of suggestions accepted over time")
        self.plot.setFixedHeight(PLOT_HEIGHT)
        source = toolbar(label("Suggestions come from"), self.method, stretch=self.method)
        shares = toolbar(self.share, self.period, stretch=self.share)
        items = (self.status, self.import_button, source, shares, self.plot, STRETCH)
        super().__init__(*items, title="Learning from you")
        self.import_button.hide()
        self.show_shares({})

    def show_methods(self, methods: Sequence[tuple[str, str, str]], chosen: str) -> None:
        if [name for name, _, _ in methods] == [self.method.itemData(i) for i in range(self.method.count())]:
            return  # its list may be open
        self.method.clear()
        for name, title, tip in methods:
            self.method.addItem(title, name)
            self.method.setItemData(self.method.count() - 1, plain_tip(tip), Qt.ItemDataRole.ToolTipRole)
        self.method.setCurrentIndex(max(self.method.findData(chosen), 0))

    def show_shares(self, percents: Mapping[str, float]) -> None:
        self.plot.draw(list(percents), list(percents.values()), "", "Accepted (%)", 100)
        self.plot.setVisible(len(percents) > 1)
        self.period.setVisible(bool(percents))


class TrainingCard(Card):
    def __init__(self, methods: Iterable[tuple[str, str, str]]) -> None:
        self.notice = Notice()
        self.method, self.preset = chooser("What to train", methods), chooser("How thoroughly")
        self.description, self.estimate = label(tone="muted", wrap=True), label(tone="muted", wrap=True)
        self.train_button = Button("Train", key="T")
        self.anew_button = Button("Start anew", tip="Begin again, with the tags as they are now")
        self.curve = StepPlot("Learning curve")
        self.curve.setFixedHeight(PLOT_HEIGHT)
        choice = toolbar(self.method, self.preset)
        action = toolbar(self.train_button, self.anew_button, self.estimate, stretch=self.estimate)
        super().__init__(
            choice, self.description, action, self.notice, self.curve, STRETCH, title="Train now, or try another method"
        )
        self.anew_button.hide()

    def show_presets(self, presets: Iterable[tuple[str, str]]) -> None:
        self.preset.clear()
        for name, title in presets:
            self.preset.addItem(title, name)

    def show_curve(self, values: Sequence[float], across: str, up: str) -> None:
        if values != self.curve.values:
            self.curve.draw([str(number + 1) for number in range(len(values))], values, across, up)

    def show_action(self, title: str, is_training: bool) -> None:
        self.train_button.set_title(title)
        self.method.setEnabled(not is_training)
        self.preset.setEnabled(not is_training)


class ModelsCard(Card):
    def __init__(self) -> None:
        self.table: Table[ModelRow] = Table("Trained models")
        self.table.setProperty("bare", True)
        self.export_button = Button("Export model…", "download", tip="Save the selected one for another project")
        self.import_button = Button("Import model…", "upload", tip="Use one that was exported from another project")
        self._none = label("None yet. One from another project can be imported.", "muted", wrap=True)
        buttons = toolbar(self.export_button, self.import_button, STRETCH)
        super().__init__(self.table, self._none, buttons, title="Trained models")
        self.show_models([])

    def show_models(self, models: Sequence[ModelRow]) -> None:
        index = self.table.currentIndex().row()
        self.table.fill(models, COLUMNS)
        self.table.move_to(min(max(index, 0), len(models) - 1) if models else None)
        fit_height(self.table)
        self.table.setVisible(bool(models))
        self._none.setVisible(not models)
        self.export_button.setEnabled(bool(models))


class ModelView(QWidget):
    def __init__(self, methods: Iterable[tuple[str, str, str]], periods: Iterable[str]) -> None:
        super().__init__()
        page = PageView()
        self.notice = page.notice
        self.learning, self.training = LearningCard(periods), TrainingCard(methods)
        self.evaluation, self.models = EvaluationCard(), ModelsCard()
        top = toolbar(self.learning, self.training)
        top.setSpacing(GAP + TIGHT)
        for place in range(top.count()):
            top.setStretch(place, 1)
        page.add(top, self.evaluation, self.models, STRETCH)
        page.body.setSpacing(GAP + TIGHT)
        self.setLayout(column(scrolling(page)))
        self.setFocusProxy(self.training.train_button)
