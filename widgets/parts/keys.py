"""Keys as the user's system writes them, and the caps that show them."""

import re

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QKeySequence, QPainter

from widgets.parts.tokens import SMALL_TYPE

# A Mac's "delete" is Backspace, the number pad has its own Enter, most keyboards need Shift for "+", and Windows
# redoes with Y.
ALTERNATIVES = {
    "Del": "Backspace",
    "Delete": "Backspace",
    "Return": "Enter",
    "Ctrl++": "Ctrl+=",
    "Ctrl+Shift+Z": "Ctrl+Y",
}
NAMED_KEYS = re.compile(r"\b(?:Ctrl|Alt|Shift)\b(?:\+\w+)*")


def key_text(key: str | QKeySequence) -> str:
    """Writes "Ctrl+K" as "⌘K" on macOS. Every hint that names a key goes through here."""
    return QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)


def with_native_keys(sentence: str) -> str:
    """Rewrites the keys that a sentence names, such as "Ctrl+V" or a bare "Ctrl"."""

    def native(found: re.Match[str]) -> str:
        if "+" in found[0]:
            return key_text(found[0]) or found[0]
        return key_text(f"{found[0]}+A").removesuffix("A").rstrip("+")

    return NAMED_KEYS.sub(native, sentence)


def with_key(text: str, key: str) -> str:
    return f"{text} ({key_text(key)})" if key else text


def sequences(key: str) -> list[QKeySequence]:
    """What to bind for a key: the key, and its alternative if it has one."""
    others = [
        key.removesuffix(end) + other for end, other in ALTERNATIVES.items() if key == end or key.endswith(f"+{end}")
    ]
    return [QKeySequence(each) for each in (key, *others)]


def _cap_font(font: QFont) -> QFont:
    small = QFont(font)
    small.setPointSizeF(font.pointSizeF() * SMALL_TYPE)
    small.setWeight(QFont.Weight.Normal)
    return small


def cap_size(key: str, font: QFont) -> QSize:
    metrics = QFontMetrics(_cap_font(font))
    return QSize(metrics.horizontalAdvance(key_text(key)) + 11, metrics.height() + 3)


def paint_cap(painter: QPainter, rect: QRect, key: str, ink: QColor) -> None:
    """Paints a key cap of `cap_size` in the painter's font, at the left of `rect` and halfway down it."""
    size = cap_size(key, painter.font())
    cap = QRectF(rect.left(), rect.top() + (rect.height() - size.height()) // 2, size.width(), size.height())
    edge = QColor(ink)
    edge.setAlphaF(0.4)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(edge)
    painter.drawRoundedRect(cap.adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
    painter.setPen(ink)
    painter.setFont(_cap_font(painter.font()))
    painter.drawText(cap, Qt.AlignmentFlag.AlignCenter, key_text(key))
    painter.restore()
