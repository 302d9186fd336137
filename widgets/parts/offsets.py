"""Python counts a text's code points, and Qt its UTF-16 units."""

from PySide6.QtGui import QTextCharFormat, QTextLayout

from engines.text.document import Span


def utf16_offset(text: str, offset: int) -> int:
    return len(text[: max(0, offset)].encode("utf-16-le", "replace")) // 2


def format_range(text: str, span: Span, style: QTextCharFormat) -> QTextLayout.FormatRange:
    start, end = (utf16_offset(text, offset) for offset in span)
    styled = QTextLayout.FormatRange()
    styled.start, styled.length, styled.format = start, end - start, style
    return styled
