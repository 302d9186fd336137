"""The tables of documents, texts and blocks. They hold each document's present version, unedited."""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

import msgspec
from sqlite_utils import Database

from engines.text.document import Block, Decoding, Document, GivenToken, Kind
from workbench.project import changes
from workbench.project.clock import now

WITH_IDS = "id IN (SELECT value FROM json_each(?))"
# The fields of a Document that have a column. Any other is kept in `texts.annotations`, if it has a value.
COLUMNS = ("id", "title", "language", "text", "blocks", "metadata", "keywords", "sentence_per_line", "source")
ANNOTATIONS = tuple(name for name in Document.__dataclass_fields__ if name not in (*COLUMNS, "given_parse"))
SPEAKERS = "speakers"  # another annotation: for each, the positions of their blocks


def read(db: Database, ids: Collection[str]) -> dict[str, Document]:
    wanted = [json.dumps(list(ids))]
    blocks = defaultdict(list)
    for number, kind, start, end, level, page in db.execute(
        f"""SELECT document, kind, start, end, level, page FROM blocks
            WHERE document IN (SELECT number FROM documents WHERE {WITH_IDS}) ORDER BY document, position""",
        wanted,
    ):
        blocks[number].append(Block(Kind(kind), start, end, level, page=page))
    rows = db.query(f"SELECT * FROM documents JOIN texts ON document = number WHERE {WITH_IDS}", wanted)
    return {row["id"]: _document(row, blocks[row["number"]]) for row in rows}


def bare_texts(db: Database, ids: Collection[str]) -> dict[str, str]:
    """Much quicker than `read`, for those who have their offsets already."""
    query = f"SELECT id, text FROM documents JOIN texts ON document = number WHERE {WITH_IDS}"
    return dict(db.execute(query, [json.dumps(list(ids))]))


def write(db: Database, document: Document) -> None:
    """Add the document, or overwrite the one with its id, which keeps its place."""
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
    annotations = {name: value for name in ANNOTATIONS if (value := getattr(document, name))}
    for position, block in enumerate(document.blocks):
        if block.speaker:
            annotations.setdefault(SPEAKERS, {}).setdefault(block.speaker, []).append(position)
    db.execute(
        "REPLACE INTO texts VALUES (?, ?, ?, ?)",
        [number, document.text, json.dumps(document.given_parse), msgspec.json.encode(annotations).decode()],
    )
    db.execute("DELETE FROM blocks WHERE document = ?", [number])
    db.conn.executemany(
        "INSERT INTO blocks VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (
            (number, position, id_, block.kind, block.level, block.start, block.end, block.page)
            for position, (block, id_) in enumerate(zip(document.blocks, document.block_ids(), strict=True))
        ),
    )
    changes.note(db, [(changes.DOCUMENTS, document.id)])


def show_version(db: Database, document_id: str, version: Document | None) -> None:
    """Put this version in the tables, or with None the one first imported. A document that is not stored stays out."""
    if (shown := read(db, [document_id]).get(document_id)) is None:
        return
    if version is None:
        version = first_version(db, document_id) or shown
    else:
        query = "INSERT OR IGNORE INTO first_versions VALUES (?, ?)"
        db.execute(query, [document_id, msgspec.json.encode(shown).decode()])
    if not are_same(version, shown) or version.source != shown.source:
        write(db, replace(version, id=document_id))


def first_version(db: Database, document_id: str) -> Document | None:
    """None for a document that has never had another."""
    row = db.execute("SELECT version FROM first_versions WHERE document = ?", [document_id]).fetchone()
    return msgspec.json.decode(row[0], type=Document) if row else None


def are_same(one: Document, other: Document) -> bool:
    """Wherever their files lay. They are compared as they are stored, so that a list equals a tuple."""
    placeless = (replace(version, source="", decoding=None) for version in (one, other))
    encoded = [msgspec.json.encode(version, order="deterministic") for version in placeless]
    return encoded[0] == encoded[1]


def speakers(db: Database) -> dict[str, list[str]]:
    """For each document that has any, by its id."""
    return {id_: list(names) for id_, names in _annotations(db, SPEAKERS)}


def decodings(db: Database) -> dict[str, Decoding]:
    """For each document whose file was not in Unicode, by its id."""
    return {id_: Decoding(*decoding) for id_, decoding in _annotations(db, "decoding")}


def note_decoding(db: Database, document_id: str, decoding: Decoding) -> None:
    """For a text that stays as it is, and so needs no new version."""
    query = """UPDATE texts SET annotations = json_set(annotations, '$.decoding', json(?))
        WHERE document = (SELECT number FROM documents WHERE id = ?)"""
    db.execute(query, [json.dumps(decoding), document_id])


def _annotations(db: Database, name: str) -> list[tuple[str, Any]]:
    query = """SELECT id, json_extract(annotations, ?) AS value FROM documents JOIN texts ON document = number
        WHERE value IS NOT NULL ORDER BY number"""
    return [(id_, json.loads(value)) for id_, value in db.execute(query, [f"$.{name}"])]


def file_name(document: Document) -> str:
    """The source may be a path of another system."""
    return re.split(r"[/\\]", document.source)[-1] or "the editor"


def _document(row: Mapping[str, Any], blocks: Sequence[Block]) -> Document:
    stored = json.loads(row["annotations"])
    fields = Document.__dataclass_fields__
    speakers = {position: name for name, positions in stored.get(SPEAKERS, {}).items() for position in positions}
    return Document(
        id=row["id"],
        title=row["title"],
        language=row["language"],
        text=row["text"],
        blocks=tuple(b._replace(speaker=speakers[n]) if n in speakers else b for n, b in enumerate(blocks)),
        metadata=json.loads(row["metadata"]),
        keywords=tuple(json.loads(row["keywords"])),
        sentence_per_line=bool(row["sentence_per_line"]),
        source=row["source"],
        given_parse=tuple(
            [[GivenToken(*token) for token in sentence] for sentence in block]
            for block in json.loads(row["given_parse"])
        ),
        **{name: msgspec.convert(stored[name], fields[name].type) for name in ANNOTATIONS if name in stored},
    )
