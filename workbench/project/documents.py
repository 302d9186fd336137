"""The documents of a project as the user has them: updated, with edited fields, and without the removed ones."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from sqlite_utils import Database

from engines.text.alignment import with_ids_of
from engines.text.document import Document, Kind, Span, Summary
from workbench.project import decisions, log, texts
from workbench.project.changes import DOCUMENTS
from workbench.project.kinds import METADATA, REMOVAL, SECTION, SPEAKER, TEXT
from workbench.project.log import Question
from workbench.project.memo import memo
from workbench.project.texts import WITH_IDS

EDITABLE_FIELDS = ("title", "language")
# What the list of documents depends on, and what their analysis does.
LISTING = (DOCUMENTS, REMOVAL, METADATA)
CORPUS = (*LISTING, SECTION, SPEAKER)


def summaries(db: Database, removed: bool = False) -> list[Summary]:
    """In the order of import, as the user has edited them. Those that are in the corpus, or else the removed ones."""
    return list(_summaries(db)[removed])


@memo(*LISTING)
def _summaries(db: Database) -> dict[bool, list[Summary]]:
    """By whether they are removed."""
    rows = db.execute(
        "SELECT id, title, language, metadata, keywords, fingerprint, characters FROM documents ORDER BY number"
    )
    gone, edits = {decision.subject for decision in decisions.standing(db, REMOVAL)}, _edits(db)
    listed: dict[bool, list[Summary]] = {False: [], True: []}
    for id_, title, language, metadata, keywords, *rest in rows:
        summary = Summary(id_, title, language, json.loads(metadata), tuple(json.loads(keywords)), *rest)
        listed[id_ in gone].append(_edited_summary(summary, edits[id_]) if id_ in edits else summary)
    return listed


def load(db: Database, ids: Sequence[str], edited: bool = True) -> list[Document]:
    """Those that are stored, removed or not, in the order asked for."""
    found = texts.read(db, ids)
    if edited:
        for id_, edits in _edits(db, ids[0] if len(ids) == 1 else None).items():
            if id_ in found:
                found[id_] = replace(found[id_], **_edited_fields(found[id_].metadata, edits))
    return [found[id_] for id_ in ids if id_ in found]


def store(db: Database, document: Document) -> None:
    """Add the document. If its id is taken, it is a new version: a decision, whose passages keep their ids."""
    if stored := texts.read(db, [document.id]).get(document.id):
        version = with_ids_of(stored, document)
        if not texts.are_same(version, stored):
            decisions.record(db, TEXT, document.id, "", version)
    else:
        texts.write(db, document)
        if decisions.value_of(db, TEXT, document.id):  # a colleague's update was merged before the document came
            log.refresh(db, [Question(TEXT.name, document.id, "")])


def former_block_texts(db: Database, block_ids: Collection[str]) -> dict[str, tuple[str, str]]:
    """As `block_texts`, from the last version of an updated document that had the block."""
    found: dict[str, tuple[str, str]] = {}
    for (document_id,) in db.execute("SELECT document FROM first_versions").fetchall() if block_ids else ():
        entries = log.entries_on(db, Question(TEXT.name, document_id, ""))
        versions = [texts.first_version(db, document_id), *(TEXT.decode(logged.entry.value) for logged in entries)]
        for version in filter(None, versions):
            # A colleague who imported this version afresh knows its blocks by the ids that their words give.
            for ids in (replace(version, carried_ids={}).block_ids(), version.block_ids()):
                pairs = zip(ids, version.blocks, strict=True)
                found |= {id_: (document_id, version.text_of(block)) for id_, block in pairs if id_ in block_ids}
    return found


def block_ids(db: Database, ids: Sequence[str]) -> dict[str, list[str]]:
    """For each of these documents, the ids of its blocks in order."""
    found = defaultdict(list)
    for document_id, block_id in db.execute(
        f"""SELECT wanted.id, blocks.id FROM (SELECT number, id FROM documents WHERE {WITH_IDS}) AS wanted
            JOIN blocks ON document = number ORDER BY document, position""",
        [json.dumps(list(ids))],
    ):
        found[document_id].append(block_id)
    return found


def block_texts(db: Database, block_ids: Collection[str]) -> dict[str, tuple[str, str]]:
    """For those that are stored: the id of the block's document, and its text."""
    spans = defaultdict(list)
    wanted = [json.dumps(list(block_ids))]
    for number, *span in db.execute(f"SELECT document, id, start, end FROM blocks WHERE {WITH_IDS}", wanted):
        spans[number].append(span)
    found: dict[str, tuple[str, str]] = {}
    for number, of_document in spans.items():
        query = "SELECT id, text FROM documents JOIN texts ON document = number WHERE number = ?"
        document_id, text = db.execute(query, [number]).fetchone()
        found |= {id_: (document_id, text[start:end]) for id_, start, end in of_document}
    return found


def locate_blocks(db: Database, block_ids: Collection[str]) -> dict[str, tuple[str, Span]]:
    """For each of them that is stored: its document's id, and its span there."""
    query = """SELECT blocks.id, documents.id, start, end FROM blocks JOIN documents ON document = number
        WHERE blocks.id IN (SELECT value FROM json_each(?))"""
    rows = db.execute(query, [json.dumps(list(block_ids))])
    return {id_: (document, (start, end)) for id_, document, start, end in rows}


def exists(db: Database, document_id: str) -> bool:
    is_stored = db.execute("SELECT 1 FROM documents WHERE id = ?", [document_id]).fetchone()
    return bool(is_stored) and not decisions.value_of(db, REMOVAL, document_id)


def bring_back(db: Database, document_id: str) -> bool:
    """Whether the document had been removed."""
    return decisions.record(db, REMOVAL, document_id, "", None)


def has_passage(db: Database, passage_id: str) -> bool:
    query = "SELECT 1 FROM blocks WHERE id = ? AND kind NOT IN (?, ?)"
    return bool(db.execute(query, [passage_id, Kind.TITLE, Kind.HEADING]).fetchone())


def searchable(db: Database, described: Sequence[Summary]) -> Iterator[tuple[Summary, str]]:
    """Each document, with its id, title, metadata and text as one string."""
    by_id = {summary.id: summary for summary in described}
    query = f"SELECT id, text FROM documents JOIN texts ON document = number WHERE {WITH_IDS}"
    for id_, text in db.execute(query, [json.dumps(list(by_id))]):
        values = (value for name in by_id[id_].metadata for value in by_id[id_].values(name))
        yield by_id[id_], "\n".join([id_, by_id[id_].title, *values, text])


def _edits(db: Database, document_id: str | None = None) -> dict[str, dict[str, str]]:
    """By document and field. An empty text takes the field away."""
    edits: dict[str, dict[str, str]] = {}
    for decision in decisions.standing(db, METADATA, document_id):
        edits.setdefault(decision.subject, {})[decision.item] = decision.value
    return edits


def _edited_fields(metadata: Mapping[str, Any], edits: Mapping[str, str]) -> dict[str, Any]:
    own = {name: edits[name] for name in EDITABLE_FIELDS if name in edits}
    kept = {name: value for name, value in {**metadata, **edits}.items() if name not in own and value != ""}
    return {**own, "metadata": kept}


def _edited_summary(summary: Summary, edits: Mapping[str, str]) -> Summary:
    # A document in another language is analysed anew.
    fingerprint = summary.fingerprint + edits.get("language", "")
    return summary._replace(fingerprint=fingerprint, **_edited_fields(summary.metadata, edits))
