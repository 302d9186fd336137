"""The format of the project file. Version N is what the first N migrations make; a released one never changes."""

from collections.abc import Sequence

from engines.text.document import Kind

# "LECT", in the SQLite header, marks a file as a project.
APPLICATION_ID = 0x4C454354

VERSION_1 = (
    """CREATE TABLE documents (
        number INTEGER PRIMARY KEY,  -- the order of import
        id TEXT NOT NULL UNIQUE,
        title TEXT NOT NULL,
        language TEXT NOT NULL,
        metadata TEXT NOT NULL,  -- JSON object
        keywords TEXT NOT NULL,  -- JSON list: those that came with the document
        sentence_per_line INTEGER NOT NULL,
        source TEXT NOT NULL,
        fingerprint TEXT NOT NULL,
        characters INTEGER NOT NULL,
        imported_at TEXT NOT NULL
    )""",
    # Apart from the documents, so that listing them reads no text.
    """CREATE TABLE texts (
        document INTEGER PRIMARY KEY REFERENCES documents (number),
        text TEXT NOT NULL,
        given_parse TEXT NOT NULL  -- JSON; empty unless the file came parsed
    )""",
    """CREATE TABLE blocks (
        document INTEGER NOT NULL REFERENCES documents (number),
        position INTEGER NOT NULL,
        id TEXT NOT NULL UNIQUE,
        kind TEXT NOT NULL,
        level INTEGER NOT NULL,
        start INTEGER NOT NULL,
        end INTEGER NOT NULL,
        page INTEGER NOT NULL,
        PRIMARY KEY (document, position)
    ) WITHOUT ROWID""",
    """CREATE TABLE decisions (
        number INTEGER PRIMARY KEY,
        uid TEXT NOT NULL UNIQUE,  -- the same in every copy of the project
        at TEXT NOT NULL,
        who TEXT NOT NULL,
        kind TEXT NOT NULL,  -- what sort of question was decided
        subject TEXT NOT NULL,  -- for a keyword: the document's id
        item TEXT NOT NULL,  -- for a keyword: its case-folded form
        value TEXT NOT NULL,  -- JSON; null takes the decision back
        reverts TEXT REFERENCES decisions (uid),  -- set by undo and redo: the entry that they concern
        action INTEGER NOT NULL,  -- the revision that recorded it
        dissents INTEGER NOT NULL  -- a colleague's answer that was merged but does not hold
    )""",
    "CREATE INDEX decisions_by_subject ON decisions (kind, subject, item)",
    "CREATE INDEX decisions_by_action ON decisions (action)",
    "CREATE INDEX decisions_by_reverts ON decisions (reverts) WHERE reverts IS NOT NULL",
    """CREATE TRIGGER decisions_are_not_changed BEFORE UPDATE ON decisions
        BEGIN SELECT RAISE(ABORT, 'the decision log is append-only'); END""",
    """CREATE TRIGGER decisions_are_not_deleted BEFORE DELETE ON decisions
        BEGIN SELECT RAISE(ABORT, 'the decision log is append-only'); END""",
    """CREATE TABLE trained_models (
        kind TEXT NOT NULL,
        name TEXT NOT NULL,
        folder TEXT NOT NULL,  -- the name of the folder of its weights
        details TEXT NOT NULL,  -- JSON object: method, settings, training documents, scores
        at TEXT NOT NULL,
        PRIMARY KEY (kind, name)
    )""",
    """CREATE TABLE revision (
        number INTEGER NOT NULL,  -- counts the transactions that changed more than settings
        documents INTEGER NOT NULL  -- drawn anew whenever a document is stored
    )""",
    "INSERT INTO revision VALUES (0, random())",
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
)

MIGRATIONS: Sequence[Sequence[str]] = (VERSION_1,)

# SQLite checks its pages, and not what they hold. Each row says whether it is valid, and has text that must decode.
CONTENT_CHECKS = (
    "SELECT json_valid(metadata) AND json_valid(keywords), id || title || language || source || metadata || keywords "
    "FROM documents",
    "SELECT json_valid(given_parse), text FROM texts",
    f"SELECT 0, '' FROM blocks WHERE kind NOT IN {tuple(map(str, Kind))} OR id GLOB '*[^0-9a-z]*'",
    "SELECT json_valid(value), uid || at || who || kind || subject || item || value FROM decisions",
)
