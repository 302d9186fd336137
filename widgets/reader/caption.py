"""The line above the text: its title, and the path of headings to the place in view."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent

from engines.text.document import Block, Document, Kind, Span, as_texts, shortened, single_spaced
from engines.text.languages import language_name
from engines.text.outline import Heading
from widgets.parts.elided_label import ElidedLabel
from widgets.parts.style import plain_tip, strong_font
from widgets.parts.theme import colour

FIELDS_SHOWN, LONGEST_FIELD, LONGEST_PART = 3, 40, 70
SHARE_OF_TITLE = 0.45  # of the width, where the path needs the rest


class Caption(ElidedLabel):
    def __init__(self) -> None:
        super().__init__()
        self._title = self._details = ""
        self._set_apart: list[Block] = []  # those that are excluded, or credited to someone else
        self._opens_with_title = False
        self._lead = self._rest = ""  # what is shown in bold, and after it

    def describe(self, document: Document | None) -> None:
        self._title, self._details, self._set_apart = "", "", []
        self.setToolTip("")
        if document:
            fields = {name: ", ".join(as_texts(value)) for name, value in document.metadata.items()}
            repeated = "year" if "date" in fields else ""
            brief = [value for name, value in fields.items() if len(value) <= LONGEST_FIELD and name != repeated]
            self._title = _shortened(document.title)
            self._opens_with_title = any(block.kind == Kind.TITLE for block in document.blocks[:1])
            self._details = _dotted([*brief[:FIELDS_SHOWN], language_name(document.language)])
            self._set_apart = [block for block in document.blocks if block.author or block.kind == Kind.EXCLUDED]
            details = {"title": document.title, "id": document.id, **fields}
            lines = (f"{name}: {_shortened(text)}" for name, text in details.items())
            self.setToolTip(plain_tip("\n".join(lines)))
        self.show_path([])

    def show_path(self, path: Sequence[Heading], in_view: Span = (0, 0)) -> None:
        """Before the first heading, the text's details take the path's place. A title in view is not repeated."""
        self._lead = "" if in_view[0] == 0 and self._opens_with_title and not path else self._title
        self._rest = "".join(f" › {_shortened(heading.label)}" for heading in path) or self._details
        self._rest += _dotted(
            _legend([one for one in self._set_apart if one.start < in_view[1] and one.end > in_view[0]])
        )
        if not self._lead:
            self._rest = self._rest.removeprefix(" · ")
        self.setText(self._lead + self._rest)

    def paintEvent(self, event: QPaintEvent) -> None:
        strong = strong_font(self.font())
        elide, flags = Qt.TextElideMode.ElideRight, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine
        room = max(self.width() - self.fontMetrics().horizontalAdvance(self._rest), int(self.width() * SHARE_OF_TITLE))
        title = QFontMetrics(strong).elidedText(self._lead, elide, room)
        rest = self.rect().adjusted(QFontMetrics(strong).horizontalAdvance(title), 0, 0, 0)
        with QPainter(self) as painter:
            painter.setPen(colour("muted"))
            painter.drawText(rest, flags, self.fontMetrics().elidedText(self._rest, elide, rest.width() + 1))
            painter.setFont(strong)
            painter.setPen(colour("text"))
            painter.drawText(self.rect(), flags, title)


def _legend(blocks: Sequence[Block]) -> list[str]:
    """Only for what is in view, or the author's own italics would seem to be an editor's."""
    parts = []
    if credited := dict.fromkeys(block.author for block in blocks if block.author):
        parts.append(f"in italics: by {', '.join(credited)}")
    if any(block.kind == Kind.EXCLUDED for block in blocks):
        parts.append("in grey: excluded")
    return parts


def _dotted(parts: Sequence[str]) -> str:
    return "".join(f" · {_shortened(part)}" for part in parts)


def _shortened(text: str) -> str:
    return shortened(single_spaced(text), LONGEST_PART)
