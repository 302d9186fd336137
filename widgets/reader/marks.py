"""What can be marked in the reader."""

from enum import Enum, auto
from typing import NamedTuple

from PySide6.QtGui import QColor

from engines.text.document import Span
from widgets.parts.style import tint
from widgets.parts.theme import colour


class Mark(Enum):
    """Later ones are drawn over earlier ones."""

    OTHER_PASSAGE = auto()  # only in the scroll bar
    WINDOW = auto()
    LEFT_OUT = auto()
    PASSAGE = auto()
    NEXT_SENTENCE = auto()
    SUGGESTED = auto()
    ACCEPTED = auto()
    UNIT = auto()
    HEAD = auto()
    CURRENT = auto()
    # The reader's own, for its find box. A workspace's marks leave them as they are.
    FOUND = auto()
    FOUND_CURRENT = auto()


# A token and its opacity.
BACKGROUNDS = {
    Mark.WINDOW: ("hover", 1.0),
    Mark.LEFT_OUT: ("disabled", 0.45),
    Mark.PASSAGE: ("accent_soft", 1.0),
    Mark.NEXT_SENTENCE: ("accent", 0.26),
    Mark.SUGGESTED: ("accent_soft", 1.0),
    Mark.ACCEPTED: ("good_soft", 1.0),
    Mark.UNIT: ("good_soft", 1.0),
    Mark.HEAD: ("good", 0.22),
    Mark.CURRENT: ("warning_soft", 1.0),
    Mark.FOUND: ("bad_soft", 1.0),
    Mark.FOUND_CURRENT: ("bad", 0.26),
}
# The token of a mark's tick in the scroll bar.
TICKS = {
    Mark.OTHER_PASSAGE: "accent",
    Mark.PASSAGE: "accent",
    Mark.SUGGESTED: "accent",
    Mark.ACCEPTED: "good",
    Mark.CURRENT: "highlighter",
    Mark.FOUND: "bad",
}


def background(mark: Mark) -> QColor:
    token, opacity = BACKGROUNDS[mark]
    return tint(colour(token).name(), opacity)


def tick_colour(mark: Mark) -> QColor:
    return colour(TICKS[mark])


class Annotation(NamedTuple):
    """Something that the user has attached to a text, such as a kept quotation or a note."""

    key: str  # by which its owner knows it again
    span: Span
    icon: str = ""  # in the margin, where it can be clicked
    tip: str = ""  # the icon's name and tooltip
    is_underlined: bool = True
