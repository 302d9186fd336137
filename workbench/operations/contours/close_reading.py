"""One text, read closely: its contours at any window size, and what lies behind a value."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import regex

from engines.contours.counts import SentenceCounts
from engines.contours.explanation import Explanation, explain
from engines.contours.landmarks import Section, sections_of
from engines.contours.measures import Contours, contours_of
from engines.contours.sentence_detail import SentenceDetail
from engines.contours.sentence_parse import sentence_detail
from engines.contours.totals import Pooling
from engines.contours.units import Rules
from engines.contours.windows import Windowing
from engines.errors import LecternError
from engines.text.document import Document, Span
from workbench.operations.contours.counting_rules import correct_break, rules_for
from workbench.operations.contours.measuring import count_documents
from workbench.operations.work import Work
from workbench.project.file import Project

# Matches the start of the word that ends here, with any quotation marks or brackets before it.
WORD_SO_FAR = regex.compile(r"(?r)(?<=\s)[^\w\s]*(?:\w+['’‐‑-])*\w*$")


@dataclass(frozen=True)
class CountedText:
    project: Project
    rules: Rules
    counts: SentenceCounts
    sections: Sequence[Section]

    @property
    def document(self) -> Document:
        return self.rules.document

    def spans(self, sentences: range) -> list[Span]:
        return [(start, end) for start, end in self.counts.spans[sentences.start : sentences.stop].tolist()]

    def sentences_in(self, start: int, end: int) -> range:
        """The sentences that a span of the text touches. A caret at the end of a sentence still touches it."""
        first = self.counts.spans[:, 1].searchsorted(start, "left" if start == end else "right")
        return range(int(first), int(self.counts.spans[:, 0].searchsorted(max(end, start + 1))))

    def section_at(self, sentence: int) -> str:
        return next((section.title for section in reversed(self.sections) if section.first <= sentence), "")

    def drafts(self, names: Collection[str], windowing: Windowing, work: Work) -> Contours:
        """Quick contours for drawing. Only the compression measures of long texts in large windows are inexact."""
        pooling = Pooling(is_draft=True, span=self.rules.counting.span)
        return work.run(contours_of, self.counts, windowing.over(len(self.counts)), names, pooling)

    def explain(self, name: str, sentences: range, work: Work) -> Explanation:
        return work.run(explain, self.rules, name, sentences, self.project.cache)

    def sentence(self, span: Span, work: Work) -> SentenceDetail:
        return work.run(sentence_detail, self.rules, span, self.project.cache)

    def split(self, offset: int) -> None:
        correct_break(self.project, self.document, self.split_point(offset), True)

    def split_point(self, offset: int) -> int:
        """Where a new sentence would start: at the word that this offset is in, or before."""
        text, (start, end) = self.document.text, self._sentence_at(offset)
        offset += text[offset : offset + 1].isspace()
        if word := WORD_SO_FAR.search(text, start, offset):
            offset = word.start()
        is_in_first_word = " " in text[start:end] and " " not in text[start:offset]
        if is_in_first_word or not start < offset < end:
            raise LecternError("A sentence starts there already. Click the word that should start a new one.")
        return offset

    def join(self, offset: int) -> None:
        """Join the sentence at this offset to the one before it."""
        correct_break(self.project, self.document, self._sentence_at(offset)[0], False)

    def _sentence_at(self, offset: int) -> Span:
        if spans := self.spans(self.sentences_in(offset, offset)):
            return spans[-1]
        raise LecternError("Click in a sentence of the text first. Headings, and what is left out, are no sentences.")


def count_text(project: Project, document: Document, work: Work) -> CountedText:
    (rules,) = rules_for(project, [document])
    (counts,) = count_documents(project, [document], work)
    return CountedText(project, rules, counts, sections_of(document, counts.spans))
