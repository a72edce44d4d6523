CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE tables (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    -- What all spellings of the name have in common.
    name_key TEXT NOT NULL,
    invite TEXT NOT NULL,
    -- Times are Unix seconds.
    created_at INTEGER NOT NULL,
    deleted_at INTEGER
) STRICT;
CREATE UNIQUE INDEX names_in_use ON tables (name_key) WHERE deleted_at IS NULL;

CREATE TABLE entries (
    table_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    saved_at INTEGER NOT NULL,
    -- JSON: the length of each viewer's log so far, the entry, and what undoing it takes.
    tally TEXT NOT NULL,
    entry TEXT NOT NULL,
    undoing TEXT NOT NULL,
    checksum INTEGER NOT NULL,
    UNIQUE (table_id, number)
) STRICT;
CREATE TRIGGER entries_never_change BEFORE UPDATE ON entries
    BEGIN SELECT raise(ABORT, 'the log is append-only'); END;
CREATE TRIGGER entries_never_leave BEFORE DELETE ON entries
    BEGIN SELECT raise(ABORT, 'the log is append-only'); END;

CREATE TABLE snapshots (
    table_id INTEGER PRIMARY KEY,
    game TEXT NOT NULL,
    checksum INTEGER NOT NULL
) STRICT;

CREATE TABLE tokens (
    table_id INTEGER NOT NULL,
    viewer TEXT NOT NULL,
    token TEXT NOT NULL,
    PRIMARY KEY (table_id, viewer)
) STRICT, WITHOUT ROWID;

CREATE TABLE receipts (
    credential TEXT NOT NULL,
    key TEXT NOT NULL,
    request TEXT NOT NULL,
    answer TEXT NOT NULL,
    UNIQUE (credential, key)
) STRICT;

CREATE TABLE bestiary (
    name_key TEXT PRIMARY KEY,
    entry TEXT NOT NULL
) STRICT;
