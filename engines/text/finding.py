"""Find in one text, as the reader's box does."""

import re
from bisect import bisect_left, bisect_right
from itertools import accumulate

from engines.text.document import Document, Span
from engines.text.keys import search_key

TERM = re.compile(r'"([^"]*)(?:"|$)|([^\s"]+)')
# Scripts that put no space between words, so that a whole word can't be told by its neighbours.
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
LETTER = rf"[^\W{UNSPACED}]"


class Finder:
    """Keys the text once, so that each further letter typed costs one scan."""

    def __init__(self, document: Document) -> None:
        self._language = document.language
        self._block_ends = [block.end for block in document.blocks]
        self._keyed = self._key(document.text)
        # Where a character's key is not one character long, offsets in the keyed text run ahead or behind.
        lengths = {letter: length for letter in set(document.text) if (length := len(self._key(letter))) != 1}
        uneven = list(re.finditer(f"[{re.escape(''.join(lengths))}]", document.text)) if lengths else []
        shifts = list(accumulate((lengths[found[0]] - 1 for found in uneven), initial=0))
        self._uneven = [found.start() for found in uneven]
        self._keyed_starts = [offset + shift for offset, shift in zip(self._uneven, shifts, strict=False)]
        self._keyed_ends = [offset + 1 + shift for offset, shift in zip(self._uneven, shifts[1:], strict=True)]
        self._shifts = shifts

    def find(self, query: str) -> list[Span]:
        """What was typed, also within words. A quoted phrase is of whole words, with any punctuation between them.

        Words that stand together nowhere, and several phrases, are found in the paragraphs that have them all.
        """
        key = self._key(query)
        if '"' not in key and key.split() and (together := self._spans(r"\s+".join(map(re.escape, key.split())))):
            return together
        patterns = [_phrase(phrase) if phrase else re.escape(word) for phrase, word in TERM.findall(key)]
        found = [self._spans(pattern) for pattern in patterns if pattern]
        if len(found) < 2:
            return found[0] if found else []
        shared = set.intersection(*({self._block_of(span) for span in spans} for spans in found))
        return sorted({span for spans in found for span in spans if self._block_of(span) in shared})

    def _key(self, text: str) -> str:
        """Underscores mark italics, and are not seen."""
        return search_key(text, self._language).replace("_", "")

    def _spans(self, pattern: str) -> list[Span]:
        matches = re.finditer(pattern, self._keyed)
        if not self._uneven:
            return [found.span() for found in matches]
        return [(self._offset(found.start()), self._offset(found.end() - 1) + 1) for found in matches]

    def _offset(self, keyed: int) -> int:
        """Of the character whose key stands at this offset in the keyed text."""
        passed = bisect_right(self._keyed_ends, keyed)
        if passed < len(self._uneven) and self._keyed_starts[passed] <= keyed:
            return self._uneven[passed]
        return keyed - self._shifts[passed]

    def _block_of(self, span: Span) -> int:
        return bisect_left(self._block_ends, span[0])


def _phrase(phrase: str) -> str:
    words = phrase.split()
    if not words:
        return ""
    before = f"(?<!{LETTER})" if re.match(LETTER, words[0]) else ""
    after = f"(?!{LETTER})" if re.match(LETTER, words[-1][-1]) else ""
    return before + r"(?:(?!\n\n)\W)+".join(map(re.escape, words)) + after
