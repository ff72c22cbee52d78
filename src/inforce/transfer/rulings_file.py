"""The committed rulings file: every verdict and the claims it names, readable with no store."""

import logging
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC
from pathlib import Path

from inforce import home, team
from inforce.core.bodies import Said
from inforce.core.claims import Claim, Kind, State, Wording, words_of
from inforce.core.errors import InforceError, StoreError
from inforce.core.events import Event, EventKind, new_event
from inforce.core.identity import short_id
from inforce.core.plain import from_plain, to_plain
from inforce.core.rulings import Ruling, fold
from inforce.files import write_whole
from inforce.ledger.checkout import Checkout
from inforce.ledger.json_lines import as_line, malformed, read_lines
from inforce.ledger.verdict_log import VerdictLog

NAME = home.RULINGS_FILE
FORMAT, VERSION = "inforce-rulings", 1


@dataclass(frozen=True, slots=True)
class _Contents:
    claims: list[Said]
    rulings: list[Ruling]


def write(checkout: Checkout) -> Path:
    """Pulled rulings are merged first, so writing never drops one."""
    if checkout.root is None:
        raise InforceError("A server has no folder for a rulings file; export it from a checkout.")
    merge(checkout)
    rulings = sorted(VerdictLog(checkout.store).history(), key=lambda ruling: (ruling.time, ruling.id))
    named = sorted({claim for ruling in rulings for claim in ruling.verdict.claims})
    claims = map(_quoted, checkout.view().everything().claims(named))
    lines = [{"format": FORMAT, "version": VERSION}, *(to_plain(each, sparse=True) for each in (*claims, *rulings))]
    path = checkout.root / NAME
    try:
        write_whole(path, "".join(map(as_line, lines)))
    except OSError as error:
        raise InforceError(f"Cannot write {path}: {error.strerror}.") from None
    return path


def merge(checkout: Checkout) -> int:
    """Record the file's verdicts that are new here, and return how many there were."""
    contents = _read(checkout.root) if checkout.root else _Contents([], [])
    known = checkout.store.log.known([ruling.id for ruling in contents.rulings])
    fresh = [ruling for ruling in contents.rulings if ruling.id not in known]
    if not fresh:
        return 0
    ruled_on = {claim: ruling for ruling in reversed(fresh) for claim in ruling.verdict.claims}
    stored = {reading.claim for reading in checkout.store.records.readings(list(ruled_on))}
    events = [
        replace(_event(EventKind.QUOTED, said, ruled_on[said.claim]), id=short_id(said.claim, "quoted", length=32))
        for said in contents.claims
        if said.claim in ruled_on and said.claim not in stored
    ]
    events += [_event(EventKind.RULED, ruling.verdict, ruling) for ruling in fresh]
    team.keep_here(checkout, events)
    checkout.record(events)
    from inforce.indexing.settle import settle_soon

    settle_soon(checkout, list(ruled_on))
    return len(fresh)


def merge_if_possible(checkout: Checkout) -> None:
    """Neither a damaged file nor a read-only store should stop a question."""
    try:
        with suppress(StoreError):
            merge(checkout)
    except InforceError as error:
        logging.getLogger("inforce").warning("%s", error)


def accepted_renames(root: Path) -> list[Claim]:
    """Oldest first, from the file alone."""
    contents = _read(root)
    rulings = fold(contents.rulings)
    renames = {
        said.claim: said
        for said in contents.claims
        if said.wording.kind is Kind.RENAME and rulings.states.get(said.claim) is State.ACCEPTED
    }
    return [
        Claim(
            id=said.claim,
            state=State.ACCEPTED,
            path=said.path,
            line=said.line,
            session=said.session,
            **words_of(said.wording),
        )
        for said in sorted(renames.values(), key=lambda said: rulings.latest[said.claim].time)
    ]


def _read(root: Path) -> _Contents:
    contents = _Contents([], [])
    try:
        data = (root / NAME).read_bytes()
    except FileNotFoundError:
        return contents
    except OSError as error:
        raise InforceError(f"Cannot read {root / NAME}: {error.strerror}.") from None
    for number, line in read_lines(data, NAME, FORMAT, VERSION)[1]:
        try:
            if "verdict" in line:
                ruling = from_plain(Ruling, line)
                contents.rulings.append(replace(ruling, time=ruling.time.astimezone(UTC)))
            else:
                contents.claims.append(from_plain(Said, line))
        except (TypeError, ValueError, OverflowError) as error:
            raise malformed(NAME, number, error) from None
    return contents


def _event(kind: EventKind, body: object, ruling: Ruling) -> Event:
    return replace(new_event(kind, to_plain(body, sparse=True), ruling.actor, ruling.time), id=ruling.id)


def _quoted(claim: Claim) -> Said:
    wording = Wording(**words_of(claim))
    return Said(
        claim=claim.id, wording=wording, session=claim.session, speaker=claim.speaker, path=claim.path, line=claim.line
    )
