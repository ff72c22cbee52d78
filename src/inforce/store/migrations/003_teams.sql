-- On a server. None of these can be rebuilt from the log.
CREATE TABLE tokens (
    workspace INTEGER NOT NULL, digest TEXT NOT NULL, name TEXT NOT NULL, role TEXT NOT NULL,
    created TEXT NOT NULL, expires TEXT,
    PRIMARY KEY (workspace, digest)
);
CREATE TABLE announced (workspace INTEGER NOT NULL, conflict TEXT NOT NULL, PRIMARY KEY (workspace, conflict));
CREATE TABLE team_settings (workspace INTEGER PRIMARY KEY, content TEXT NOT NULL);

-- On a laptop: how far it has got with its server, and which events it need not or cannot send.
CREATE TABLE team_cursor (
    workspace INTEGER PRIMARY KEY, pulled BIGINT NOT NULL, pushed BIGINT NOT NULL, witness TEXT NOT NULL,
    settings TEXT NOT NULL
);
CREATE TABLE deliveries (workspace INTEGER NOT NULL, event TEXT NOT NULL, refusal TEXT, PRIMARY KEY (workspace, event));
CREATE INDEX refused_deliveries ON deliveries (workspace, event) WHERE refusal IS NOT NULL;
