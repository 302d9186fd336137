"""The format of the project file. Version N is what the first N migrations make; a released one never changes."""

from collections.abc import Callable, Sequence

from sqlite_utils import Database

from engines.text.document import Kind
from workbench.project.migration_2 import rewrite_log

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

VERSION_2 = (
    "CREATE TABLE old_decisions AS SELECT * FROM decisions",
    "DROP TABLE decisions",
    """CREATE TABLE actions (
        number INTEGER PRIMARY KEY,  -- the revision that began it
        is_merge INTEGER NOT NULL,
        undone INTEGER NOT NULL  -- the revision that undid it, or 0
    )""",
    """CREATE TABLE decisions (
        number INTEGER PRIMARY KEY,
        uid TEXT NOT NULL UNIQUE,  -- the same in every copy of the project
        at TEXT NOT NULL,
        who TEXT NOT NULL,
        kind TEXT NOT NULL,
        subject TEXT NOT NULL,
        item TEXT NOT NULL,
        value TEXT NOT NULL,  -- JSON; null leaves the question open
        replaces TEXT NOT NULL,  -- JSON list: the uids of the answers that its author saw
        reverts TEXT,  -- set by undo and redo: the uid of the answer that they concern
        reversal INTEGER NOT NULL,  -- counts that answer's undos and redos
        action INTEGER NOT NULL REFERENCES actions (number)
    )""",
    "CREATE INDEX decisions_by_subject ON decisions (kind, subject, item)",
    "CREATE INDEX decisions_by_action ON decisions (action)",
    """CREATE TRIGGER decisions_are_not_changed BEFORE UPDATE ON decisions
        BEGIN SELECT RAISE(ABORT, 'the decision log is append-only'); END""",
    """CREATE TRIGGER decisions_are_not_deleted BEFORE DELETE ON decisions
        BEGIN SELECT RAISE(ABORT, 'the decision log is append-only'); END""",
    # What each merge took. An entry is taken a second time if the first merge was undone.
    """CREATE TABLE merged (
        entry INTEGER NOT NULL REFERENCES decisions (number),
        action INTEGER NOT NULL REFERENCES actions (number),
        PRIMARY KEY (entry, action)
    ) WITHOUT ROWID""",
    "CREATE INDEX merged_by_action ON merged (action)",
    # What holds now. It can be made again from the three tables above.
    """CREATE TABLE standing (
        kind TEXT NOT NULL,
        subject TEXT NOT NULL,
        item TEXT NOT NULL,
        position INTEGER NOT NULL,  -- the number of the question's first entry
        entry INTEGER NOT NULL REFERENCES decisions (number),
        combined TEXT,  -- JSON, in place of the entry's value, if several people's answers were combined
        is_disputed INTEGER NOT NULL,
        PRIMARY KEY (kind, subject, item)
    ) WITHOUT ROWID""",
    """CREATE TABLE changes (
        topic TEXT NOT NULL,  -- a kind of decision, "documents" or "trained models"
        document TEXT NOT NULL,  -- empty for the topic as a whole
        revision INTEGER NOT NULL,  -- the last one that changed it
        stamp INTEGER NOT NULL,  -- drawn anew at each change
        PRIMARY KEY (topic, document)
    ) WITHOUT ROWID""",
    "CREATE INDEX changes_by_revision ON changes (revision)",
    # A document as it was imported, kept from its first update on. Its later versions are decisions.
    "CREATE TABLE first_versions (document TEXT PRIMARY KEY, version TEXT NOT NULL)",
    # What this file knows of its WordPress site. It records facts about the site, and so is not undone or merged.
    """CREATE TABLE site (
        part TEXT NOT NULL,  -- see site.py
        key TEXT NOT NULL,
        value TEXT NOT NULL,  -- JSON
        PRIMARY KEY (part, key)
    )""",
    "ALTER TABLE texts ADD COLUMN annotations TEXT NOT NULL DEFAULT '{}'",
    "ALTER TABLE revision RENAME TO old_revision",
    """CREATE TABLE revision (
        number INTEGER NOT NULL,  -- counts the transactions that changed more than settings
        action INTEGER NOT NULL  -- the one that the present transaction adds to
    )""",
    "INSERT INTO revision SELECT number, number FROM old_revision",
    "DROP TABLE old_revision",
    rewrite_log,
    "DROP TABLE old_decisions",
)

MIGRATIONS: Sequence[Sequence[str | Callable[[Database], None]]] = (VERSION_1, VERSION_2)

# SQLite checks its pages, and not what they hold. Each row says whether it is valid, and has text that must decode.
CONTENT_CHECKS = (
    "SELECT json_valid(metadata) AND json_valid(keywords), id || title || language || source || metadata || keywords "
    "FROM documents",
    "SELECT json_valid(given_parse) AND json_valid(annotations), text || annotations FROM texts",
    "SELECT json_valid(version), version FROM first_versions",
    "SELECT combined IS NULL OR json_valid(combined), kind || subject || item FROM standing",
    f"SELECT 0, '' FROM blocks WHERE kind NOT IN {tuple(map(str, Kind))} OR id GLOB '*[^0-9a-z]*'",
    "SELECT json_valid(value) AND json_valid(replaces), uid || at || who || kind || subject || item || value "
    "FROM decisions",
)
