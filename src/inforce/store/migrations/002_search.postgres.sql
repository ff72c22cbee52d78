CREATE EXTENSION IF NOT EXISTS vector;
CREATE TABLE searchable (
    workspace INTEGER NOT NULL, claim TEXT NOT NULL, length INTEGER NOT NULL,
    PRIMARY KEY (workspace, claim)
);
-- PostgreSQL's own text ranking ignores how rare a term is, so BM25 is worked out from these counts.
CREATE TABLE claim_terms (
    workspace INTEGER NOT NULL, term TEXT NOT NULL, claim TEXT NOT NULL, uses INTEGER NOT NULL, length INTEGER NOT NULL,
    PRIMARY KEY (workspace, term, claim) INCLUDE (uses, length)
);
CREATE INDEX claim_terms_by_claim ON claim_terms (claim, workspace);
CREATE TABLE vectors (
    workspace INTEGER NOT NULL, claim TEXT NOT NULL, model TEXT NOT NULL, vector halfvec NOT NULL,
    PRIMARY KEY (workspace, claim)
);
CREATE TABLE postings (
    workspace INTEGER NOT NULL, key TEXT NOT NULL, claim TEXT NOT NULL,
    PRIMARY KEY (workspace, key, claim)
);
