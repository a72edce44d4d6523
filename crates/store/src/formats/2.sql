-- A row keeps the format that it was written in, and is upgraded as it is read.
ALTER TABLE entries ADD COLUMN format INTEGER NOT NULL DEFAULT 1;
ALTER TABLE snapshots ADD COLUMN format INTEGER NOT NULL DEFAULT 1;
ALTER TABLE bestiary ADD COLUMN format INTEGER NOT NULL DEFAULT 1;

-- Logs that are being restored in batches. They belong to no table yet, so they may be removed.
CREATE TABLE restoring (table_id INTEGER PRIMARY KEY) STRICT;
DROP TRIGGER IF EXISTS entries_never_leave;
CREATE TRIGGER entries_never_leave BEFORE DELETE ON entries
    WHEN old.table_id NOT IN (SELECT table_id FROM restoring)
    BEGIN SELECT raise(ABORT, 'the log is append-only'); END;
