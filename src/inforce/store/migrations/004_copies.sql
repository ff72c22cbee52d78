-- Finds the copies of a statement. The store fills it in for the rows that it already has.
ALTER TABLE readings ADD COLUMN fingerprint TEXT;
CREATE INDEX readings_by_fingerprint ON readings (workspace, fingerprint, claim);

-- Finds what sessions decided without a pass over every document's claims.
CREATE INDEX readings_from_sessions ON readings (workspace, claim) WHERE origin IS NOT NULL;

-- A projection: the decisions that their authors changed or took back, or whose branches were deleted.
CREATE TABLE withdrawals (
    workspace INTEGER NOT NULL, claim TEXT NOT NULL, seq BIGINT NOT NULL, time TEXT NOT NULL, actor TEXT NOT NULL,
    successor TEXT, fate TEXT,
    PRIMARY KEY (workspace, claim, seq)
);
