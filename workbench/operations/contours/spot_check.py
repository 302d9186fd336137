"""A reader's check of 50 random sentences, which gives their own figure for the accuracy of the counts."""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engines.cache import digest
from engines.contours.unit_names import SYNTACTIC_UNITS
from engines.text.document import Document, Span, Summary
from workbench.operations.contours.counting_rules import anchored, placed
from workbench.operations.contours.measuring import count_documents
from workbench.operations.contours.text_sets import analysable
from workbench.operations.library.corpus import load_documents
from workbench.operations.work import Work
from workbench.project import decisions
from workbench.project.file import Project
from workbench.project.kinds import SENTENCE_CHECKED

SAMPLE = 50


class Sampled(NamedTuple):
    document: Document
    span: Span
    found: dict[str, int]  # Lectern's counts
    right: dict[str, int]  # with the reader's corrections
    is_checked: bool


class Agreement(NamedTuple):
    exact: float  # the share of sentences
    f_score: float | None  # twice the smaller count over the sum of both; None if neither found any


@dataclass(frozen=True)
class SpotCheck:
    sentences: list[Sampled]

    @property
    def checked(self) -> list[Sampled]:
        return [sentence for sentence in self.sentences if sentence.is_checked]

    def agreement(self) -> dict[str, Agreement]:
        """By unit, over the sentences checked so far."""
        figures = {}
        for unit in SYNTACTIC_UNITS if self.checked else ():
            pairs = [(sentence.found[unit], sentence.right[unit]) for sentence in self.checked]
            total, exact = sum(map(sum, pairs)), sum(found == right for found, right in pairs) / len(pairs)
            figures[unit] = Agreement(exact, 2 * sum(map(min, pairs)) / total if total else None)
        return figures


def has_begun(project: Project) -> bool:
    with project.reading() as db:
        return bool(decisions.standing(db, SENTENCE_CHECKED))


def spot_check(project: Project, wanted: Sequence[Summary], work: Work) -> SpotCheck:
    """The sentences with the lowest hashes: a random sample that stays the same, also in a colleague's copy."""
    documents = load_documents(project, [text.id for text in analysable(wanted)[0]])
    counted = list(count_documents(project, documents, work))

    def lots() -> Iterator[tuple[str, int, int]]:
        for place, (document, counts) in enumerate(zip(documents, counted, strict=True)):
            for number, (start, end) in enumerate(counts.spans.tolist() if "C" in counts.units else ()):
                yield digest(document.id, document.text[start:end]), place, number

    with project.reading() as db:
        checks = anchored(db, SENTENCE_CHECKED)
    sentences = []
    for _, place, number in heapq.nsmallest(SAMPLE, lots()):
        document, counts = documents[place], counted[place]
        start, end = counts.spans[number].tolist()
        right = {unit: int(counts.units[unit][number]) for unit in SYNTACTIC_UNITS}
        found = right | {unit: count for sentence, unit, count in counts.overruled if sentence == number}
        starts = [document.blocks[block].start + span[0] for block, span, _ in placed(checks, document)]
        sentences.append(Sampled(document, (start, end), found, right, start in starts))
    return SpotCheck(sentences)
