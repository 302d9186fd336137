"""The page on which models are trained, exported and imported."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from PySide6.QtWidgets import QFormLayout, QVBoxLayout, QWidget

from widgets.keywords.plot import StepPlot
from widgets.parts.notice import Notice
from widgets.parts.style import button, chooser, plain_label, row
from widgets.parts.tables import Column, Table


class ModelRow(NamedTuple):
    name: str
    title: str
    documents: str
    state: str


COLUMNS: list[Column[ModelRow]] = [
    Column("Trained model", lambda model: model.title),
    Column("Articles", lambda model: model.documents, 8),
    Column("Trained", lambda model: model.state, 18),
]


class TrainingPage(QWidget):
    def __init__(self, methods: Iterable[tuple[str, str, str]]) -> None:
        super().__init__()
        self.notice = Notice()
        self.status = plain_label()
        self.method = chooser("What to train", methods)
        self.preset = chooser("Preset")
        self.description = plain_label()
        self.estimate = plain_label()
        self.train_button = button("Train")
        self.train_button.setAutoDefault(True)  # so that Enter presses it
        self.anew_button = button("Start anew", "Begin again, with the keywords as they are now")
        self.anew_button.hide()
        self.curve = StepPlot("Learning curve")
        self.models: Table[ModelRow] = Table("Trained models")
        self.export_button = button("Export model…", "Save the selected model, to use it in another project")
        self.import_button = button("Import model…", "Use a model that was exported from another project")

        form = QFormLayout()
        form.addRow("Model", self.method)
        form.addRow("Preset", self.preset)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 6, 0, 0)
        layout.addWidget(self.notice)
        layout.addWidget(self.status)
        layout.addLayout(form)
        layout.addWidget(self.description)
        layout.addLayout(row(self.train_button, self.anew_button, self.estimate, stretch=self.estimate))
        layout.addWidget(self.curve, 1)
        layout.addStretch()
        layout.addWidget(self.models)
        layout.addLayout(row(self.export_button, self.import_button))
        self.setFocusProxy(self.train_button)
        self.show_models([])

    def show_presets(self, presets: Iterable[tuple[str, str]]) -> None:
        self.preset.clear()
        for name, title in presets:
            self.preset.addItem(title, name)

    def show_models(self, models: Sequence[ModelRow]) -> None:
        index = self.models.currentIndex().row()
        self.models.fill(models, COLUMNS)
        self.models.move_to(min(max(index, 0), len(models) - 1) if models else None)
        self.models.setFixedHeight((len(models) + 1) * self.models.verticalHeader().defaultSectionSize())
        self.models.setVisible(bool(models))
        self.export_button.setEnabled(bool(models))

    def show_curve(self, values: Sequence[float], across: str, up: str) -> None:
        self.description.setHidden(bool(values))
        if values != self.curve.values:
            self.curve.draw([str(number + 1) for number in range(len(values))], values, across, up)

    def show_action(self, title: str, is_training: bool) -> None:
        self.train_button.setText(title)
        self.method.setEnabled(not is_training)
        self.preset.setEnabled(not is_training)
