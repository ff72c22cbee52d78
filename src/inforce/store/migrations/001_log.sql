-- The log and its head. Every other table can be rebuilt from these two.
CREATE TABLE workspaces (
    number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, instance TEXT NOT NULL, seq BIGINT NOT NULL, hash TEXT NOT NULL
);
CREATE TABLE events (
    workspace INTEGER NOT NULL, seq BIGINT NOT NULL, id TEXT NOT NULL, kind TEXT NOT NULL, time TEXT NOT NULL,
    actor TEXT NOT NULL, body TEXT NOT NULL, hash TEXT NOT NULL,
    PRIMARY KEY (workspace, seq), UNIQUE (workspace, id)
);
CREATE INDEX events_by_kind ON events (workspace, kind, seq);

-- Projections.
CREATE TABLE versions (
    workspace INTEGER NOT NULL, version TEXT NOT NULL, path TEXT NOT NULL, lineage TEXT NOT NULL,
    checksum TEXT NOT NULL, header TEXT NOT NULL,
    PRIMARY KEY (workspace, version)
);
CREATE TABLE readings (
    workspace INTEGER NOT NULL, claim TEXT NOT NULL, version TEXT NOT NULL, seq BIGINT NOT NULL, time TEXT NOT NULL,
    ordinal INTEGER NOT NULL, line INTEGER, kind TEXT NOT NULL, wording TEXT NOT NULL, origin TEXT,
    PRIMARY KEY (workspace, claim, version)
);
CREATE INDEX readings_by_version ON readings (workspace, version, ordinal);
CREATE INDEX readings_by_kind ON readings (workspace, kind, claim);
CREATE INDEX readings_by_seq ON readings (workspace, seq);
CREATE TABLE listings (
    workspace INTEGER NOT NULL, checkout TEXT NOT NULL, seq BIGINT NOT NULL, path TEXT NOT NULL, time TEXT NOT NULL,
    version TEXT,
    PRIMARY KEY (workspace, checkout, seq, path)
);
CREATE TABLE checkouts (
    workspace INTEGER NOT NULL, checkout TEXT NOT NULL, seq BIGINT NOT NULL, branch TEXT, places TEXT NOT NULL,
    PRIMARY KEY (workspace, checkout)
);
CREATE TABLE edits (
    workspace INTEGER NOT NULL, checkout TEXT NOT NULL, seq BIGINT NOT NULL, earlier TEXT NOT NULL,
    later TEXT NOT NULL, time TEXT NOT NULL,
    PRIMARY KEY (workspace, checkout, seq, earlier)
);
CREATE TABLE pairs (
    workspace INTEGER NOT NULL, a TEXT NOT NULL, b TEXT NOT NULL, time TEXT NOT NULL, label TEXT NOT NULL,
    reason TEXT NOT NULL,
    PRIMARY KEY (workspace, a, b, time)
);
CREATE INDEX pairs_by_b ON pairs (workspace, b);

-- Work to do, and what has been done.
CREATE TABLE backlog (
    workspace INTEGER NOT NULL, claim TEXT NOT NULL, seq BIGINT NOT NULL,
    PRIMARY KEY (workspace, claim)
);
CREATE TABLE scanned (
    workspace INTEGER NOT NULL, claim TEXT NOT NULL, signature TEXT NOT NULL,
    PRIMARY KEY (workspace, claim)
);
