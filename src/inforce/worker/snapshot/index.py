"""The snapshot's search index: each claim that a prompt may be told of, by its terms."""

import sqlite3
import time
from collections import Counter
from datetime import date

from inforce.core.claims import Claim, Kind, State
from inforce.core.conflicts import is_live
from inforce.core.identity import short_id
from inforce.hook.guard.wording import spaced
from inforce.language.index_text import sentence_of, surroundings
from inforce.ledger.view import View
from inforce.store.records import Records
from inforce.text.names import NameMatcher
from inforce.text.words import terms
from inforce.worker.snapshot import wording

_AT_ONCE = 2000
_NEVER = 1e18

Row = tuple[str, str | None, str | None, int, str, str, str, str, float | None]


def lapsed(database: sqlite3.Connection) -> list[str]:
    return [claim for (claim,) in database.execute("SELECT id FROM claims WHERE lapses <= ?", [time.time()])]


def in_changed_sources(database: sqlite3.Connection, view: View, records: Records) -> list[str]:
    """The claims, old and new, of each source whose text or standing is not what it was."""
    then = dict(database.execute("SELECT path, signature FROM sources"))
    versions = view.listing.versions
    now = {
        path: short_id(versions[path], repr(source), _phase(source.effective, source.expires, view.as_of))
        for path, source in view.sources.items()
    }
    claims = []
    for path in {path for path, _ in then.items() ^ now.items()}:
        claims += [claim for (claim,) in database.execute("SELECT id FROM claims WHERE path = ?", [path])]
        database.execute("DELETE FROM sources WHERE path = ?", [path])
        if path in now:
            claims += records.claim_ids_in(versions[path])
            database.execute("INSERT INTO sources VALUES (?, ?)", [path, now[path]])
    return claims


def naming(database: sqlite3.Connection, names: set[str]) -> list[str]:
    """The claims that may use any of these names."""
    sql = "SELECT id FROM postings JOIN claims ON claim = number WHERE term = ?"
    wanted = {max(terms(spaced(name)), key=len, default="") for name in names}
    return [claim for term in wanted for (claim,) in database.execute(sql, [term])]


def update(
    database: sqlite3.Connection, view: View, touched: list[str], lapse_days: float, size: int
) -> dict[str, float]:
    """Queue these claims, then index the newest part of the queue. Returns what the snapshot records of its index."""
    database.executemany("REPLACE INTO unindexed VALUES (?)", ([claim] for claim in touched))
    batch = [claim for (claim,) in database.execute("SELECT id FROM unindexed ORDER BY rowid DESC LIMIT ?", [_AT_ONCE])]
    renames = NameMatcher(database.execute("SELECT old, new FROM renames ORDER BY position").fetchall())
    wanted = {claim.id: row for claim in view.claims(batch) if (row := _row(claim, view, lapse_days, renames))}
    counts: Counter[str] = Counter()
    for claim in batch:
        stored = database.execute("SELECT * FROM claims WHERE id = ?", [claim]).fetchone()
        if (stored and stored[1:]) == (row := wanted.get(claim)):
            continue
        if stored:
            counts.subtract(indexed := _terms_of(stored[1:]))
            database.execute("DELETE FROM claims WHERE number = ?", stored[:1])
            database.executemany("DELETE FROM postings WHERE term = ? AND claim = ?", [(t, stored[0]) for t in indexed])
        if row:
            counts.update(indexed := _terms_of(row))
            number = database.execute("INSERT INTO claims VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row).lastrowid
            database.executemany("INSERT INTO postings VALUES (?, ?)", [(term, number) for term in indexed])
        size += bool(row) - bool(stored)
    database.executemany(
        "INSERT INTO terms VALUES (?, ?) ON CONFLICT DO UPDATE SET claims = claims + excluded.claims", counts.items()
    )
    database.executemany("DELETE FROM terms WHERE term = ? AND claims = 0", ([term] for term in counts))
    database.executemany("DELETE FROM unindexed WHERE id = ?", ([claim] for claim in batch))
    (lapses,) = database.execute("SELECT min(lapses) FROM claims WHERE lapses IS NOT NULL").fetchone()
    (unindexed,) = database.execute("SELECT count(*) FROM unindexed").fetchone()
    return {"claims": size, "lapses": lapses or _NEVER, "unindexed": unindexed}


def _row(claim: Claim, view: View, lapse_days: float, renames: NameMatcher) -> Row | None:
    """A claim that a person ruled against has no text of its own: a prompt about it is told of the verdict."""
    ruled, live = claim.id in view.rulings.states or claim.pinned, is_live(claim, view.as_of)
    if not ruled and not (live and claim.kind in (Kind.DECISION, Kind.RENAME)):
        return None
    stated = terms(spaced(sentence_of(claim)))
    setting = set(terms(spaced(" ".join(surroundings(claim)))))
    proposed = claim.is_session_proposal and claim.recorded
    return (
        claim.id,
        claim.path,
        claim.session if claim.state is State.PROPOSED else None,
        int(ruled or claim.session is not None),
        " ".join(stated),
        " ".join(sorted(setting)),
        claim.quote,
        _line(claim, renames) if live and not claim.held else "",
        proposed.timestamp() + lapse_days * 24 * 3600 if proposed else None,
    )


def _line(claim: Claim, renames: NameMatcher) -> str:
    """What a claim says of a renamed thing still holds. What it says of the name does not."""
    if not (uses := renames.find(sentence := sentence_of(claim), everywhere=True)):
        return wording.claim_line(claim)
    from inforce.renames.stance import backed_name

    old, new = renames.pairs[uses[0].pair]
    if claim.kind is Kind.RENAME or backed_name(sentence, old, new):
        return ""
    return f"{wording.claim_line(claim)} {wording.new_name(uses[0].found, uses[0].replacement)}"


def _terms_of(row: Row) -> set[str]:
    return {*row[4].split(), *row[5].split()}


def _phase(effective: date | None, expires: date | None, today: date) -> tuple[bool, bool]:
    return (effective or today) <= today, today <= (expires or today)
