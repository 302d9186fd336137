"""Documents, with their texts and blocks."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from sqlite_utils import Database

from engines.text.document import Block, Document, GivenToken, Kind, Summary
from workbench.project.file import now

WITH_IDS = "id IN (SELECT value FROM json_each(?))"


def summaries(db: Database) -> list[Summary]:
    """All documents, in the order of import."""
    rows = db.execute(
        "SELECT id, title, language, metadata, keywords, fingerprint, characters FROM documents ORDER BY number"
    )
    return [
        Summary(id_, title, language, json.loads(metadata), tuple(json.loads(keywords)), fingerprint, characters)
        for id_, title, language, metadata, keywords, fingerprint, characters in rows
    ]


def load(db: Database, ids: Sequence[str]) -> list[Document]:
    """Those that exist, in the order asked for."""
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


def exists(db: Database, document_id: str) -> bool:
    return bool(db["documents"].count_where("id = ?", [document_id]))


def has_passage(db: Database, passage_id: str) -> bool:
    return bool(db["blocks"].count_where("id = ? AND kind NOT IN (?, ?)", [passage_id, Kind.TITLE, Kind.HEADING]))


def ids_containing(db: Database, words: Sequence[str]) -> set[str]:
    """Documents whose id, title, metadata or text holds each of these case-folded strings, taken literally."""
    rows = db.execute(
        """SELECT id, title, (SELECT group_concat(atom, ' ') FROM json_tree(metadata)), text
           FROM documents JOIN texts ON document = number"""
    )
    return {
        row[0] for row in rows for all_of_it in ["\n".join(filter(None, row)).casefold()] if _holds(all_of_it, words)
    }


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
    db.execute("DELETE FROM blocks WHERE document = ?", [number])
    db.conn.executemany(
        "INSERT INTO blocks VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (
            (number, position, id_, block.kind, block.level, block.start, block.end, block.page)
            for position, (block, id_) in enumerate(zip(document.blocks, document.block_ids(), strict=True))
        ),
    )


def _holds(text: str, words: Sequence[str]) -> bool:
    return all(word in text for word in words)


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
