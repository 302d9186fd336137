"""A document as the words and punctuation marks that a tagger reads, and which of them belong to keywords."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import regex

from engines.arrays import Flags, Integers
from engines.keywords.matching import PhraseMatcher
from engines.keywords.taggers.networks.windows import BEGIN, INSIDE
from engines.text.document import Document
from engines.text.words import WORD, word_spans

MARK = regex.compile(rf"(?P<word>{WORD.pattern})|\n\n+|\S")
NEW_BLOCK = "¶"


@dataclass(frozen=True)
class Tokens:
    document: Document
    forms: list[str]
    starts: Integers
    ends: Integers
    is_word: Flags

    @classmethod
    def of(cls, document: Document) -> "Tokens":
        text = document.analysed_text
        words = set(word_spans(text, document.language))
        marks = {mark.span() for mark in MARK.finditer(text) if not mark["word"]}
        spans = sorted(words | marks)
        starts, ends = np.array(spans, np.int32).reshape(-1, 2).T.copy()
        forms = [NEW_BLOCK if text[start] == "\n" else text[start:end] for start, end in spans]
        return cls(document, forms, starts, ends, np.array([span in words for span in spans], bool))

    def labels(self, keywords: Sequence[str]) -> Integers:
        """Every occurrence of a keyword counts, by stems as in the paper. Where two overlap, the longer one wins."""
        labels = np.zeros(len(self.forms), np.int8)
        found = PhraseMatcher(keywords, self.document.language).find(self.document.analysed_text)
        spans = {span for places in found.values() for span in places}
        for start, end in sorted(spans, key=lambda span: (span[1] - span[0], span)):
            first, after = np.searchsorted(self.ends, start, side="right"), np.searchsorted(self.starts, end)
            labels[first:after] = INSIDE
            labels[first] = BEGIN
        return labels
