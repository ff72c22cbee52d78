"""The snapshot's claims: each rule that an agent may be told of, and the paths that it names."""

import sqlite3
import time
from datetime import date
from typing import NamedTuple

from inforce import files
from inforce.core.claims import Claim, Kind, Speaker, State
from inforce.core.conflicts import is_live
from inforce.core.identity import short_id
from inforce.hook.shared.snapshot import ACCEPTED, PINNED, REPEATED, STATED
from inforce.language.index_text import sentence_of
from inforce.ledger.checkout import Checkout
from inforce.ledger.view import View
from inforce.store.records import Records
from inforce.text.retired_names import NameMatcher
from inforce.text.words import words
from inforce.worker.snapshot import messages, pages, paths

_AT_ONCE = 2000
_NEVER = 1e18


class _ClaimRow(NamedTuple):
    id: str
    path: str | None
    position: int
    session: str | None
    rank: int | None
    time: float
    subject: str
    quote: str
    text: str
    lapses: float | None
    topic: str


def lapsed(database: sqlite3.Connection) -> list[str]:
    return [claim for (claim,) in database.execute("SELECT id FROM claims WHERE lapses <= ?", [time.time()])]


def in_changed_sources(database: sqlite3.Connection, view: View, records: Records) -> tuple[list[str], set[str]]:
    """The claims, old and new, of each source whose text or status is not what it was; and those sources."""
    then = dict(database.execute("SELECT path, signature FROM sources"))
    versions = view.listing.versions
    now = {
        path: short_id(versions[path], repr(source), _phase(source.effective, source.expires, view.as_of))
        for path, source in view.sources.items()
    }
    claims, changed = [], {path for path, _ in then.items() ^ now.items()}
    for path in changed:
        claims += [claim for (claim,) in database.execute("SELECT id FROM claims WHERE path = ?", [path])]
        database.execute("DELETE FROM sources WHERE path = ?", [path])
        if path in now:
            claims += records.claim_ids_in(versions[path])
            database.execute("INSERT INTO sources VALUES (?, ?)", [path, now[path]])
    return claims, changed


def naming(database: sqlite3.Connection, names: set[str]) -> list[str]:
    """The claims that may use any of these names."""
    sql = "SELECT id FROM claims WHERE instr(lower(quote || text), ?)"
    starts = {max(words(name), key=len, default="")[:4] for name in names}
    return [claim for start in starts for (claim,) in database.execute(sql, [start if start.isascii() else ""])]


def update(database: sqlite3.Connection, checkout: Checkout, touched: list[str], sources: set[str]) -> dict[str, float]:
    """Queue these claims, then index the newest part of the queue. Returns what the snapshot records of its index."""
    view = checkout.view()
    database.executemany("REPLACE INTO unindexed VALUES (?)", ([claim] for claim in touched))
    batch = [claim for (claim,) in database.execute("SELECT id FROM unindexed ORDER BY rowid DESC LIMIT ?", [_AT_ONCE])]
    renames = NameMatcher(database.execute("SELECT old, new FROM renames ORDER BY position").fetchall())
    wanted = {claim.id: _row(claim, view, checkout, renames) for claim in view.claims(batch)}
    changed = set(sources)
    for claim in batch:
        stored, row = database.execute("SELECT * FROM claims WHERE id = ?", [claim]).fetchone(), wanted.get(claim)
        if stored != row:
            _replace(database, claim, row)
            changed |= {each[1] for each in (stored, row) if each and each[1]}
    for path in changed:
        pages.update(database, view, path)
    if changed:
        pages.count_by_folder(database)
    database.executemany("DELETE FROM unindexed WHERE id = ?", ([claim] for claim in batch))
    totals = {
        "lapses": f"SELECT coalesce(min(lapses), {_NEVER}) FROM claims WHERE lapses IS NOT NULL",
        "unindexed": "SELECT count(*) FROM unindexed",
        "ranked": "SELECT count(*) FROM claims WHERE rank IS NOT NULL",
        "pages": "SELECT count(*) FROM pages",
    }
    return {name: database.execute(sql).fetchone()[0] for name, sql in totals.items()}


def _replace(database: sqlite3.Connection, claim: str, row: _ClaimRow | None) -> None:
    database.execute("DELETE FROM claims WHERE id = ?", [claim])
    database.execute("DELETE FROM named WHERE claim = ?", [claim])
    if row:
        database.execute(f"INSERT INTO claims VALUES ({', '.join('?' * len(row))})", row)
        named = paths.named_in(row.quote) if row.text else set()
        database.executemany("INSERT INTO named VALUES (?, ?, ?)", [(name, claim, pattern) for name, pattern in named])


def _row(claim: Claim, view: View, checkout: Checkout, renames: NameMatcher) -> _ClaimRow | None:
    """The claim's row, if it has one. One that is held or ruled against has no text: a note says what became of it."""
    ruled, live = claim.id in view.rulings.states or claim.pinned, is_live(claim, view.as_of)
    if not ruled and not (live and claim.kind is Kind.DECISION):
        return None
    text = _line(claim, renames) if live and not claim.held and claim.kind is not Kind.RENAME else ""
    ruling = view.rulings.latest.get(claim.id)
    said = claim.recorded.timestamp() if claim.recorded else 0.0
    return _ClaimRow(
        id=claim.id,
        path=claim.path,
        position=pages.position(claim),
        session=claim.session if claim.state is State.PROPOSED else None,
        rank=_rank(claim, checkout.actor) if text else None,
        time=ruling.time.timestamp() if ruling else said,
        subject=f"claim:{files.digest(' '.join(words(sentence_of(claim))))}",
        quote=claim.quote,
        text=text,
        lapses=said + checkout.settings.lapse_days * 24 * 3600 if claim.is_session_proposal else None,
        topic=pages.topic(claim),
    )


def _rank(claim: Claim, person: str) -> int | None:
    """Its place in the brief. None if it is told only where it applies."""
    if claim.pinned:
        return PINNED
    if claim.state is State.ACCEPTED:
        return None if claim.source and claim.source.globs else ACCEPTED
    is_own = claim.is_session_proposal and claim.speaker is not Speaker.AGENT and claim.author in (person, None)
    if not is_own:
        return None
    return REPEATED if claim.times_said > 1 else STATED


def _line(claim: Claim, renames: NameMatcher) -> str:
    """What an agent is told of a claim, with any new name. Empty if it only backs one name of a rename."""
    sentence = sentence_of(claim)
    uses = renames.find(sentence, everywhere=True)
    if not uses:
        return messages.claim_line(claim)
    from inforce.renames.stance import backed_name

    if backed_name(sentence, *renames.pairs[uses[0].pair]):
        return ""
    return f"{messages.claim_line(claim)} {messages.new_name(uses[0].found, uses[0].replacement)}"


def _phase(effective: date | None, expires: date | None, today: date) -> tuple[bool, bool]:
    return (effective or today) <= today, today <= (expires or today)
