"""Counts and measures as tidy rows: one for each sentence, window or text."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from engines.cache import versions
from engines.contours.counts import SentenceCounts
from engines.contours.measured import Measured
from engines.contours.measures import measure_names
from engines.contours.unit_names import SYNTACTIC_UNITS, UNIT_NAMES
from engines.contours.windows import WHOLE_TEXT, Windowing
from engines.errors import LecternError
from engines.provenance import Provenance
from engines.text.document import Document
from engines.text.languages import why_unanalysable
from workbench.operations.contours.counting_rules import left_out_kinds, loaded_lists, span_of, word_lists
from workbench.operations.contours.measuring import count_documents, measure_documents, why_no_windows
from workbench.operations.exporting import Row, column_for, save_rows
from workbench.operations.library.corpus import load_documents, unanalysable_warnings
from workbench.operations.work import Work
from workbench.project.file import Project

LU_UNITS = ("W", *SYNTACTIC_UNITS)
LEVELS = {"sentence": "A row for each sentence", "window": "A row for each window", "text": "A row for each text"}


def sentence_rows(document: str, counts: SentenceCounts, units: Sequence[str]) -> Iterator[Row]:
    columns = {unit: counts.units[unit].tolist() if unit in counts.units else [None] * len(counts) for unit in units}
    for index in range(len(counts)):
        yield {"document": document, "sentence": index + 1} | {unit: columns[unit][index] for unit in units}


def window_rows(document: str, measured: Measured) -> Iterator[Row]:
    for index, values in enumerate(measured.values.tolist()):
        defined = {
            name: None if math.isnan(value) else value for name, value in zip(measured.names, values, strict=True)
        }
        yield {"document": document, "window": index + 1} | defined


def remarks(*notes: Mapping[str, str]) -> list[str]:
    """Each reason or caveat once, with the fields that it concerns."""
    fields: dict[str, list[str]] = {}
    for name, note in (pair for by_name in notes for pair in by_name.items()):
        fields.setdefault(note, []).append(name)
    return [f"{', '.join(names)}: {note}" for note, names in fields.items()]


@dataclass(frozen=True)
class Export:
    """Each row carries its document's metadata, so the table needs no join."""

    project: Project
    ids: Sequence[str]
    level: str  # of LEVELS
    windowing: Windowing
    seed: int = 0
    left_out: Sequence[str] = ()

    def save(self, path: Path, work: Work) -> list[str]:
        """Writes the table, and returns warnings about values that are missing or approximate."""
        wanted = load_documents(self.project, self.ids)
        documents = [document for document in wanted if not why_unanalysable(document.language)]
        warnings = unanalysable_warnings(wanted)
        if wanted and not documents:
            raise LecternError(" ".join(warnings))
        lists = word_lists(self.project)
        if self.level == "sentence":
            units = [unit for unit in (*UNIT_NAMES, *lists.own) if unit != "S"]
            own = ["sentence", *units, "text"]
            rows = self._by_sentence(documents, units, work, warnings)
        else:
            own = [*(["window", "first_sentence", "last_sentence"] if self.level == "window" else ["sentences"])]
            own += measure_names(lists)
            rows = self._by_window(documents, work, warnings)
        taken, method = {"document", *own, "method"}, {"method": str(self._provenance())}
        fields = {f: column_for(f, taken) for document in documents for f in document.metadata}
        described = (row | method | {column: d.metadata.get(f) for f, column in fields.items()} for d, row in rows)
        save_rows(path, ["document", *fields.values(), *own, "method"], described)
        return list(dict.fromkeys(warnings))

    def _provenance(self) -> Provenance:
        settings: dict[str, object] = {"windows": self.windowing} if self.level == "window" else {}
        if self.level == "text":
            settings["values"] = "each over the whole text, not a mean of windows"
        settings["leaving out"] = " and ".join(sorted({*left_out_kinds(self.project), *self.left_out})) or "nothing"
        settings["word lists"] = " and ".join(sorted(loaded_lists(self.project))) or "none"
        settings["MATTR span"] = span_of(self.project)
        return Provenance(
            "Contours", settings | {"seed": self.seed}, versions("lectern-workbench", "spacy", "wordfreq")
        )

    def _by_sentence(
        self, documents: Sequence[Document], units: Sequence[str], work: Work, warnings: list[str]
    ) -> Iterator[tuple[Document, dict[str, object]]]:
        for document, counts in zip(
            documents, count_documents(self.project, documents, work, self.left_out), strict=True
        ):
            warnings += remarks(counts.lacking, counts.caveats)
            for row, (start, end) in zip(sentence_rows(document.id, counts, units), counts.spans, strict=True):
                yield document, {**row, "text": document.text[start:end]}

    def _by_window(
        self, documents: Sequence[Document], work: Work, warnings: list[str]
    ) -> Iterator[tuple[Document, dict[str, object]]]:
        windowing = self.windowing if self.level == "window" else WHOLE_TEXT
        all_measured = measure_documents(self.project, documents, windowing, work, self.seed, self.left_out)
        for document, measured in zip(documents, all_measured, strict=True):
            warnings += remarks(measured.unavailable, measured.caveats)
            warnings += filter(None, [why_no_windows(document.id, measured.sentences, windowing)])
            rows = window_rows(document.id, measured)
            for row, first, end in zip(rows, measured.firsts.tolist(), measured.ends.tolist(), strict=True):
                yield document, {**row, "first_sentence": first + 1, "last_sentence": end, "sentences": end - first}
