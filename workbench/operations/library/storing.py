"""Storing what an import has read: as new documents, as updates, or not at all."""

import re
import time
from dataclasses import dataclass, field, replace
from pathlib import Path

from sqlite_utils import Database

from engines.readers.formats import BATCH_CHARACTERS, COST_OF_A_DOCUMENT, Contents
from engines.readers.source import LeftOut
from engines.text.document import Document, batches
from workbench.operations.library import unplaced
from workbench.project import actions, decisions, documents, texts
from workbench.project.file import Project
from workbench.project.kinds import REMOVAL

# Small files share a transaction, but none waits longer than this to be stored.
SECONDS_UNSTORED = 1.0


@dataclass
class ImportReport:
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    left_out: list[LeftOut] = field(default_factory=list)
    conflicts: int = 0  # of those left out, how many an update would have taken
    described_anew: int = 0  # of those unchanged, how many came with other metadata or formatting
    unplaced: int = 0  # decisions on passages that the new texts no longer have
    removed: int = 0  # as their file now gives other documents
    guessed: dict[str, str] = field(default_factory=dict)  # from a file's name to the encoding that was guessed
    odd_names: list[str] = field(default_factory=list)  # with more or fewer parts than the others, so without fields

    @property
    def summary(self) -> str:
        parts = [f"Added {self.added:,} document{'' if self.added == 1 else 's'}"]
        counts = {
            "updated": self.updated,
            "replaced": self.removed,
            "already there": self.unchanged,
            "left out": len(self.left_out),
        }
        summary = ", ".join(parts + [f"{count:,} {what}" for what, count in counts.items() if count]) + "."
        if self.unplaced:
            summary += f" Decisions whose passage is gone from the new text: {self.unplaced:,}. They wait to be placed."
        hint = f" {self.described_anew:,} came with other metadata or formatting, which only an update takes."
        return summary + hint if self.described_anew else summary


class DocumentWriter:
    """Writes whole documents, in transactions so short that a decision never waits long for an import."""

    def __init__(self, target: Project | Path, report: ImportReport, update: bool) -> None:
        self.report = report
        self._target, self._update = target, update
        self._action: int | None = None
        self._replaced: set[str] = set()
        self._seen: set[str] = set()
        self._unstored: list[tuple[Document, bool]] = []  # with whether its language is a guess
        self._size, self._since = 0, 0.0

    def add(self, contents: Contents) -> None:
        self.report.left_out += contents.left_out
        contents = self._in_place_of_former(contents)
        if contents.documents and (decoding := contents.documents[0].decoding) and decoding.is_guess:
            self.report.guessed[decoding.file["name"]] = decoding.encoding
        self._since = self._since if self._unstored else time.monotonic()
        self._unstored += [(document, document.id in contents.detected) for document in contents.documents]
        self._size += sum(map(_cost, contents.documents))

    def _in_place_of_former(self, contents: Contents) -> Contents:
        """A file that is read with other options may give more or fewer documents than before, or other ids."""
        project = self._target
        if not contents.replaces or isinstance(project, Path):
            return contents
        waiting = {document.id for document, _ in self._unstored}
        with project.reading() as db:
            former = sorted(id_ for id_ in contents.replaces - self._seen - waiting if documents.exists(db, id_))
        if not former:
            return contents
        if len(former) == len(contents.documents) == 1 and contents.share == 1:
            detected = set(former) if contents.detected else set()
            return contents._replace(documents=[replace(contents.documents[0], id=former[0])], detected=detected)
        if self._update:
            with project.writing() as db:
                self._action = actions.resume(db, self._action)
                for id_ in former:
                    decisions.record(db, REMOVAL, id_, "", True)
            self.report.removed += len(former)
            return contents
        if contents.share == 1:
            reason = f"An earlier import read it otherwise, as “{former[0]}”. Import it as an update."
            self.report.left_out.append(LeftOut(re.sub(r", record \d+$", "", contents.documents[0].source), reason))
            self.report.conflicts += 1
        return contents._replace(documents=[])

    def flush(self, only_if_due: bool = False) -> None:
        if only_if_due and self._size < BATCH_CHARACTERS and time.monotonic() - self._since < SECONDS_UNSTORED:
            return
        unstored, self._unstored, self._size = self._unstored, [], 0
        for batch in batches([_cost(document) for document, _ in unstored], BATCH_CHARACTERS):
            if isinstance(self._target, Path):
                self._target = Project.open(self._target) if self._target.exists() else Project.create(self._target)
            with self._target.writing() as db:
                self._action = actions.resume(db, self._action)  # all updates of one import are undone together
                ids = [document.id for document, _ in unstored[batch]]
                known = {document.id: document for document in documents.load(db, ids, edited=False)}
                for document, is_detected in unstored[batch]:
                    self._store(db, document, known.get(document.id), is_detected)
                    known.setdefault(document.id, document)
                    self._seen.add(document.id)

    def count_unplaced(self) -> None:
        if isinstance(self._target, Project) and self._replaced:
            lost = [passage for passage in unplaced.listed(self._target) if passage.document in self._replaced]
            self.report.unplaced = sum(len(passage.decisions) for passage in lost)

    def _store(self, db: Database, document: Document, stored: Document | None, is_detected: bool) -> None:
        report, repeats = self.report, document.id in self._seen
        if stored and stored.text != document.text:
            self._replaced.add(document.id)
        if stored is None or documents.bring_back(db, document.id):
            documents.store(db, document)
            report.added += 1
            return
        if document.decoding and document.decoding != stored.decoding and document.text == stored.text and not repeats:
            texts.note_decoding(db, document.id, document.decoding)
        stored = _without_misreadings(stored, document)
        # An update overwrites the fields that it gives, and keeps those that it does not mention.
        updated = replace(
            document,
            language=stored.language if is_detected else document.language,
            metadata={**stored.metadata, **document.metadata},
            keywords=document.keywords or stored.keywords,
        )
        differs = not repeats and replace(stored, source=document.source, decoding=document.decoding) != updated
        if self._update and differs:
            documents.store(db, updated)
            report.updated += 1
        elif stored.body == document.body:
            report.unchanged += 1
            report.described_anew += differs
        else:
            remedy = "Give it another id." if repeats else "Give it another id, or import it as an update."
            reason = f"Its id “{document.id}” belongs to a different text, from {stored.source}. {remedy}"
            if stored.source == document.source and not repeats:
                reason = "It has changed, or Lectern now reads it otherwise. Import it as an update."
            report.left_out.append(LeftOut(document.source, reason))
            report.conflicts += differs


def _without_misreadings(stored: Document, new: Document) -> Document:
    """Drops the language and the field names that came from reading the file with a wrong encoding."""
    if (
        not (stored.decoding and new.decoding)
        or stored.decoding.encoding == new.decoding.encoding
        or stored.text == new.text
    ):
        return stored
    was_named = stored.decoding.file["options"].get("language") or stored.decoding.file["description"].get("language")
    metadata = {name: value for name, value in stored.metadata.items() if name.isascii()}
    return replace(stored, language=stored.language if was_named else new.language, metadata=metadata)


def _cost(document: Document) -> int:
    return len(document.text) + COST_OF_A_DOCUMENT
