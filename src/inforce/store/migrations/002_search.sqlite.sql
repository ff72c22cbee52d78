-- A SQLite file holds one workspace, so its search tables need no key for it.
CREATE TABLE searchable (number INTEGER PRIMARY KEY, claim TEXT NOT NULL UNIQUE);
CREATE VIRTUAL TABLE claim_terms USING fts5 (terms, tokenize = "ascii tokenchars '+#._-/$%:@&'''");
CREATE VIRTUAL TABLE term_counts USING fts5vocab (claim_terms, 'row');
CREATE TABLE vectors (
    number INTEGER PRIMARY KEY AUTOINCREMENT, claim TEXT NOT NULL UNIQUE, model TEXT NOT NULL, vector BLOB NOT NULL
);
CREATE INDEX vectors_by_model ON vectors (model, claim);
CREATE TABLE postings (
    workspace INTEGER NOT NULL, key TEXT NOT NULL, claim TEXT NOT NULL,
    PRIMARY KEY (workspace, key, claim)
) WITHOUT ROWID;
