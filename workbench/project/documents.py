"""Documents, with their texts and blocks."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from sqlite_utils import Database

from engines.text.document import Block, Document, GivenToken, Kind, Summary
from workbench.project import decisions
from workbench.project.file import now

WITH_IDS = "id IN (SELECT value FROM json_each(?))"
OPENING_CHARACTERS = 60
# Decisions that are laid over a document as it was imported.
REMOVAL, EDIT = "removal", "metadata"
EDITABLE_FIELDS = ("title", "language")

# Nearly every operation lists the documents, and there may be tens of thousands.
_last_listed: dict[str, list[Summary]] = {}


def summaries(db: Database, removed: bool = False) -> list[Summary]:
    """In the order of import, as the user has edited them. Those that are in the corpus, or else the removed ones."""
    if removed:
        return _read_summaries(db, removed)
    wanted = listing_state(db)
    if (listed := _last_listed.get(wanted)) is None:
        _last_listed.clear()
        listed = _last_listed[wanted] = _read_summaries(db, removed)
    return list(listed)


def listing_state(db: Database) -> str:
    return state(db, [REMOVAL, EDIT])


def state(db: Database, kinds: Sequence[str]) -> str:
    """Differs after any import, and after any decision of these kinds, also from that of any other project."""
    query = """SELECT documents || coalesce((SELECT uid FROM decisions WHERE number = (
        SELECT max(number) FROM decisions WHERE kind IN (SELECT value FROM json_each(?))
    )), '') FROM revision"""
    return str(db.execute(query, [json.dumps(kinds)]).fetchone()[0])


def _read_summaries(db: Database, removed: bool) -> list[Summary]:
    rows = db.execute(
        "SELECT id, title, language, metadata, keywords, fingerprint, characters FROM documents ORDER BY number"
    )
    gone, edits = {decision.subject for decision in decisions.standing(db, REMOVAL)}, _edits(db)
    listed = [
        Summary(id_, title, language, json.loads(metadata), tuple(json.loads(keywords)), fingerprint, characters)
        for id_, title, language, metadata, keywords, fingerprint, characters in rows
        if (id_ in gone) == removed
    ]
    return [_edited_summary(summary, edits[summary.id]) if summary.id in edits else summary for summary in listed]


def load(db: Database, ids: Sequence[str], edited: bool = True) -> list[Document]:
    """Those that are stored, removed or not, in the order asked for."""
    wanted = [json.dumps(list(ids))]
    blocks = defaultdict(list)
    for number, kind, start, end, level, page in db.execute(
        f"""SELECT document, kind, start, end, level, page FROM blocks
            WHERE document IN (SELECT number FROM documents WHERE {WITH_IDS}) ORDER BY document, position""",
        wanted,
    ):
        blocks[number].append(Block(Kind(kind), start, end, level, page=page))
    found = {
        row["id"]: _document(row, blocks[row["number"]])
        for row in db.query(f"SELECT * FROM documents JOIN texts ON document = number WHERE {WITH_IDS}", wanted)
    }
    for id_, edits in _edits(db, ids[0] if len(ids) == 1 else None).items() if edited else ():
        if id_ in found:
            found[id_] = replace(found[id_], **_edited_fields(found[id_].metadata, edits))
    return [found[id_] for id_ in ids if id_ in found]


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


def block_openings(db: Database, block_ids: Collection[str]) -> dict[str, tuple[str, str]]:
    """For those that are stored: the id of the block's document, and its first words."""
    spans = defaultdict(list)
    wanted = [json.dumps(list(block_ids))]
    for number, *span in db.execute(f"SELECT document, id, start, end FROM blocks WHERE {WITH_IDS}", wanted):
        spans[number].append(span)
    openings = {}
    for number, of_document in spans.items():
        query = "SELECT id, text FROM documents JOIN texts ON document = number WHERE number = ?"
        document_id, text = db.execute(query, [number]).fetchone()
        for id_, start, end in of_document:
            opening = " ".join(text[start : min(end, start + OPENING_CHARACTERS)].split())
            openings[id_] = document_id, opening + "…" * (end - start > OPENING_CHARACTERS)
    return openings


def exists(db: Database, document_id: str) -> bool:
    return bool(db["documents"].count_where("id = ?", [document_id])) and not _is_removed(db, document_id)


def bring_back(db: Database, document_id: str) -> bool:
    """Whether the document had been removed."""
    if was_removed := _is_removed(db, document_id):
        decisions.record(db, REMOVAL, document_id, "", None)
    return was_removed


def has_passage(db: Database, passage_id: str) -> bool:
    return bool(db["blocks"].count_where("id = ? AND kind NOT IN (?, ?)", [passage_id, Kind.TITLE, Kind.HEADING]))


def searchable(db: Database, described: Sequence[Summary]) -> Iterator[tuple[Summary, str]]:
    """Each document, with its id, title, metadata and text as one string."""
    by_id = {summary.id: summary for summary in described}
    query = f"SELECT id, text FROM documents JOIN texts ON document = number WHERE {WITH_IDS}"
    for id_, text in db.execute(query, [json.dumps(list(by_id))]):
        values = (value for name in by_id[id_].metadata for value in by_id[id_].values(name))
        yield by_id[id_], "\n".join([id_, by_id[id_].title, *values, text])


def store(db: Database, document: Document) -> None:
    """Add the document, or replace the one with its id, which keeps its place."""
    row = {
        "id": document.id,
        "title": document.title,
        "language": document.language,
        "metadata": json.dumps(document.metadata),
        "keywords": json.dumps(document.keywords),
        "sentence_per_line": document.sentence_per_line,
        "source": document.source,
        "fingerprint": document.fingerprint(),
        "characters": len(document.text),
        "imported_at": now(),
    }
    db.execute(
        f"""INSERT INTO documents ({", ".join(row)}) VALUES ({", ".join(f":{name}" for name in row)})
            ON CONFLICT (id) DO UPDATE SET {", ".join(f"{name} = :{name}" for name in row)}""",
        row,
    )
    (number,) = db.execute("SELECT number FROM documents WHERE id = ?", [document.id]).fetchone()
    db.execute("REPLACE INTO texts VALUES (?, ?, ?)", [number, document.text, json.dumps(document.given_parse)])
    db.execute("UPDATE revision SET documents = random()")
    db.execute("DELETE FROM blocks WHERE document = ?", [number])
    db.conn.executemany(
        "INSERT INTO blocks VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (
            (number, position, id_, block.kind, block.level, block.start, block.end, block.page)
            for position, (block, id_) in enumerate(zip(document.blocks, document.block_ids(), strict=True))
        ),
    )


def _is_removed(db: Database, document_id: str) -> bool:
    return bool(decisions.standing(db, REMOVAL, document_id))


def _edits(db: Database, document_id: str | None = None) -> dict[str, dict[str, str]]:
    """By document and field. An empty text takes the field away."""
    edits: dict[str, dict[str, str]] = {}
    for decision in decisions.standing(db, EDIT, document_id):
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


def _document(row: Mapping[str, Any], blocks: Sequence[Block]) -> Document:
    return Document(
        id=row["id"],
        title=row["title"],
        language=row["language"],
        text=row["text"],
        blocks=tuple(blocks),
        metadata=json.loads(row["metadata"]),
        keywords=tuple(json.loads(row["keywords"])),
        sentence_per_line=bool(row["sentence_per_line"]),
        source=row["source"],
        given_parse=tuple(
            [[GivenToken(*token) for token in sentence] for sentence in block]
            for block in json.loads(row["given_parse"])
        ),
    )
