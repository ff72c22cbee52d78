"""Turn events into the rows that queries read. Replaying the log gives the same rows."""

from dataclasses import replace

from inforce.core.bodies import Compared, Listed, Read, Said, body_of
from inforce.core.claims import Wording
from inforce.core.events import Entry, timestamp
from inforce.core.plain import to_plain
from inforce.store.database import Row
from inforce.store.tables import Tables, as_json

_TABLES = ("versions", "readings", "listings", "checkouts", "edits", "pairs")


class Projections(Tables):
    def apply(self, entry: Entry) -> None:
        seq, time = entry.seq, timestamp(entry.event.time)
        match body_of(entry.event):
            case Read() as read:
                self._read(read, seq, time)
            case Listed() as listed:
                self._listed(listed, seq, time)
            case Said() as said:
                self._said(said, entry, time)
            case Compared(pairs=pairs):
                self._insert("pairs", [(pair.a, pair.b, time, pair.label.value, pair.reason) for pair in pairs])

    def clear(self) -> None:
        for table in _TABLES:
            self._db.run(f"DELETE FROM {table} WHERE workspace = ?", self._workspace)

    def _read(self, read: Read, seq: int, time: str) -> None:
        header = as_json(to_plain(read.header, sparse=True))
        self._insert("versions", [(read.version, read.path, read.lineage, read.checksum, header)])
        self._add_readings(
            [
                (placed.claim, read.version, seq, time, ordinal, placed.line, *_wording(placed.wording), None)
                for ordinal, placed in enumerate(read.claims)
                if placed.wording.quote
            ],
            seq,
        )

    def _said(self, said: Said, entry: Entry, time: str) -> None:
        if said.wording.quote:
            origin = {"session": said.session, "speaker": said.speaker, "branch": said.branch, "path": said.path}
            origin["author"] = entry.event.actor if said.session is not None else None
            place = (said.claim, entry.event.id, entry.seq, time, 0, said.line)
            self._add_readings([(*place, *_wording(said.wording), as_json(origin))], entry.seq)

    def _listed(self, listed: Listed, seq: int, time: str) -> None:
        self._insert("listings", [(listed.checkout, seq, file.path, time, file.version) for file in listed.files])
        self._insert("edits", [(listed.checkout, seq, edit.earlier, edit.later, time) for edit in listed.edits])
        self._db.run(
            """INSERT INTO checkouts VALUES (?, ?, ?, ?, ?) ON CONFLICT (workspace, checkout)
               DO UPDATE SET seq = excluded.seq, branch = excluded.branch, places = excluded.places""",
            *(self._workspace, listed.checkout, seq, listed.branch, as_json(listed.places)),
        )

    def _add_readings(self, rows: list[Row], seq: int) -> None:
        self._insert("readings", rows)
        self._db.run_many(
            "INSERT INTO backlog VALUES (?, ?, ?) ON CONFLICT (workspace, claim) DO UPDATE SET seq = excluded.seq",
            [(self._workspace, row[0], seq) for row in rows],
        )

    def _insert(self, table: str, rows: list[Row]) -> None:
        if rows:
            self._db.run_many(
                f"INSERT INTO {table} VALUES (?{', ?' * len(rows[0])}) ON CONFLICT DO NOTHING",
                [(self._workspace, *row) for row in rows],
            )


def _wording(wording: Wording) -> tuple[str, str]:
    whole = wording if wording.statement else replace(wording, statement=wording.quote)
    if "" in (*whole.context, *whole.headings):  # parts of it were erased
        whole = replace(whole, context=tuple(filter(None, whole.context)), headings=tuple(filter(None, whole.headings)))
    return wording.kind.value, as_json(to_plain(whole, sparse=True))
