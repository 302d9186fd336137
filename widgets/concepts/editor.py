"""The dialog in which a concept is defined."""

from collections.abc import Mapping
from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QListWidget, QListWidgetItem, QWidget

from engines.concepts.concept import Concept
from widgets.parts.notice import Notice
from widgets.parts.style import plain_label, resize_within_screen

EXAMPLES_HELP = "To add one, select a passage and choose More → Use as an example."


class ConceptEditor(QDialog):
    """The dialog stays open until its presenter closes it, so that an error loses nothing that was typed."""

    save_wanted = Signal()
    delete_wanted = Signal()

    def __init__(self, parent: QWidget, concept: Concept, example_texts: Mapping[str, str], is_saved: bool) -> None:
        super().__init__(parent)
        self.setWindowTitle("Define a concept")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._concept = concept
        self.name = QLineEdit(concept.name)
        self.name.setToolTip("Under another name it is saved as a new concept, without this one's judgements")
        self.words = QLineEdit(", ".join(concept.words), placeholderText="liberty, freedom, free will")
        self.excluded = QLineEdit(", ".join(concept.excluded), placeholderText="at liberty")
        self.excluded.setToolTip("A passage that holds one of these words or phrases is left out")
        self.definition = QLineEdit(concept.definition, placeholderText="Being able to act as one chooses.")
        self.examples = QListWidget()
        for example in concept.examples:
            item = QListWidgetItem(example_texts.get(example, "(no longer in the corpus)")[:200], self.examples)
            item.setCheckState(Qt.CheckState.Checked)
        self.examples.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.notice = Notice()
        kinds = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(kinds.Save | kinds.Cancel)
        buttons.accepted.connect(self.save_wanted)
        buttons.rejected.connect(self.reject)
        if is_saved:
            buttons.addButton("Delete", QDialogButtonBox.ButtonRole.DestructiveRole).clicked.connect(self.delete_wanted)

        form = QFormLayout(self)
        form.addRow(plain_label("Give any of these, in any mix. Separate words and phrases with commas."))
        form.addRow("&Name", self.name)
        form.addRow("&Words", self.words)
        form.addRow("Words to e&xclude", self.excluded)
        form.addRow("&Definition", self.definition)
        form.addRow("&Examples", self.examples if concept.examples else plain_label(EXAMPLES_HELP))
        form.addRow(self.notice)
        form.addRow(buttons)
        resize_within_screen(self, 620, 0)

    @property
    def concept(self) -> Concept:
        ticks = [self.examples.item(row).checkState() == Qt.CheckState.Checked for row in range(self.examples.count())]
        return replace(
            self._concept,
            name=self.name.text(),
            words=separated(self.words.text()),
            excluded=separated(self.excluded.text()),
            definition=self.definition.text(),
            examples=tuple(example for example, is_kept in zip(self._concept.examples, ticks, strict=True) if is_kept),
        )


def separated(text: str) -> tuple[str, ...]:
    return tuple(text.replace(";", ",").split(","))
