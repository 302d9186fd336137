"""Text with italics, as quotations and citations are copied and exported."""

import html
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from engines.text.document import BLOCK_SEPARATOR, Span


class Styled(NamedTuple):
    text: str
    italics: tuple[Span, ...] = ()

    @classmethod
    def joined(cls, parts: Iterable["Styled"]) -> "Styled":
        text, italics = "", []
        for part in parts:
            italics += [(len(text) + start, len(text) + min(end, len(part.text))) for start, end in part.italics]
            text += part.text
        return cls(text, tuple(italics))

    def runs(self) -> list[tuple[str, bool]]:
        """Its stretches in order, each with whether it is italic."""
        cuts = [0, *(edge for span in self.italics for edge in span), len(self.text)]
        stretches = [(self.text[start:end], n % 2 == 1) for n, (start, end) in enumerate(pairwise(cuts))]
        return [stretch for stretch in stretches if stretch[0]]

    def paragraphs(self) -> list["Styled"]:
        found, start = [], 0
        for text in self.text.split(BLOCK_SEPARATOR):
            cut = ((max(0, first - start), min(len(text), last - start)) for first, last in self.italics)
            found.append(Styled(text, tuple((first, last) for first, last in cut if first < last)))
            start += len(text) + len(BLOCK_SEPARATOR)
        return found

    def as_html(self) -> str:
        runs = (f"<i>{html.escape(text)}</i>" if is_italic else html.escape(text) for text, is_italic in self.runs())
        return "".join(runs).replace("\n", "<br>")
