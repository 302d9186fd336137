"""A range of a passage, kept as its words with a little context, so that it is found again after an edit.

These are the quote and position selectors of the W3C's Web Annotation Data Model.
"""

import json
import re
from itertools import takewhile
from typing import NamedTuple

from engines.text.document import Span

CONTEXT = 32
# The characters of context that must still stand beside the words, or on each side of words that have changed.
LEAST_CONTEXT = 8
WORD_OR_MARK = re.compile(r"\w{1,20}|.?", re.DOTALL)


class Anchor(NamedTuple):
    start: int  # where the words stood, which chooses among places that are otherwise alike
    before: str
    words: str
    after: str

    @classmethod
    def of(cls, text: str, span: Span) -> "Anchor":
        start, end = span
        return cls(start, text[max(start - CONTEXT, 0) : start], text[start:end], text[end : end + CONTEXT])

    @classmethod
    def of_word_at(cls, text: str, start: int) -> "Anchor":
        found = WORD_OR_MARK.match(text, start)
        return cls.of(text, (start, found.end() if found else start))

    @classmethod
    def from_item(cls, item: str) -> "Anchor":
        return cls(*json.loads(item))

    def as_item(self) -> str:
        """As the item of a decision."""
        return json.dumps(self, ensure_ascii=False)

    def find_in(self, text: str) -> Span | None:
        if not self.words:
            return None
        places = [(found.start(), found.start() + len(self.words)) for found in _all(self.words, text)]
        places = [span for span in places if self._support(text, span) >= self._least_support]
        places += self._between_context(text)
        return max(places, key=lambda span: (self._support(text, span), -abs(span[0] - self.start)), default=None)

    @property
    def _least_support(self) -> int:
        """A long quotation needs no matching context. A short one does, since its words may also stand elsewhere."""
        return min(LEAST_CONTEXT, len(self.before) + len(self.after)) + min(len(self.words), LEAST_CONTEXT)

    def _support(self, text: str, span: Span) -> int:
        """The characters of the anchor that stand at this place."""
        here = Anchor.of(text, span)
        context = _shared_start(here.before[::-1], self.before[::-1]) + _shared_start(here.after, self.after)
        return context + (len(self.words) if here.words == self.words else 0)

    def _between_context(self, text: str) -> list[Span]:
        """For words that were themselves corrected: what now stands between their neighbours."""
        before, after = self.before[-LEAST_CONTEXT:], self.after[:LEAST_CONTEXT]
        if not (before or after):
            return []
        places = []
        for start in [found.start() + len(before) for found in _all(before, text)] if before else [0]:
            end = text.find(after, start + len(self.words) // 2) if after else len(text)
            if start < end <= start + 2 * len(self.words) + LEAST_CONTEXT:
                places.append((start, end))
        return places


def _shared_start(one: str, other: str) -> int:
    return len(list(takewhile(bool, map(str.__eq__, one, other))))


def _all(part: str, text: str) -> list[re.Match[str]]:
    """Overlapping ones too."""
    return list(re.finditer(f"(?={re.escape(part)})", text))
