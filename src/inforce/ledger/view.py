"""The record as one checkout sees it: what is in force on one day, as it was known at one moment."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import UTC, date, datetime, time
from functools import cached_property
from typing import Any

from inforce.core import conflicts
from inforce.core.bodies import Pair
from inforce.core.claims import Claim, Kind, Speaker, State, words_of
from inforce.core.conflicts import Disagreements
from inforce.core.events import EventKind
from inforce.core.identity import fingerprint
from inforce.core.results import Conflict, Label
from inforce.core.rulings import Ban, Rulings, fold
from inforce.core.sources import Source
from inforce.ledger import standing
from inforce.ledger.listing import Listing
from inforce.ledger.settings import Settings
from inforce.ledger.verdict_log import VerdictLog
from inforce.store.records import Reading, Records
from inforce.store.store import Store


class View:
    """With ``everything``, other branches' and deleted claims are there too, and conflicts are not weighed."""

    def __init__(
        self,
        records: Records,
        listing: Listing,
        rulings: Rulings,
        settings: Settings,
        as_of: date,
        known_at: datetime | None,
        everything: bool = False,
    ) -> None:
        self.listing, self.rulings, self.as_of, self.known_at = listing, rulings, as_of, known_at
        self._records, self._settings, self._everything = records, settings, everything
        self._now = max(known_at or datetime.now(UTC), datetime.combine(as_of, time.min, UTC))
        self._built: dict[str, Claim | None] = {}

    def everything(self) -> "View":
        return View(self._records, self.listing, self.rulings, self._settings, self.as_of, self.known_at, True)

    @property
    def sources(self) -> Mapping[str, Source]:
        return self.listing.sources(self.as_of, self._settings)

    @property
    def bans(self) -> list[Ban]:
        return self.rulings.bans

    def claims(self, ids: Iterable[str]) -> list[Claim]:
        """In the order asked for, without those that this checkout cannot see."""
        return [self._weighed(claim) for claim in self._unweighed(ids).values()]

    def all_claims(self, kind: Kind | None = None) -> list[Claim]:
        found = (claim for claim in self.claims(self._records.claim_ids(kind)) if kind in (None, claim.kind))
        return sorted(found, key=_reading_order)

    def session_claims(self) -> list[Claim]:
        found = self.claims(self._records.session_claim_ids())
        return sorted((claim for claim in found if claim.session is not None), key=_reading_order)

    def claims_in(self, path: str) -> list[Claim]:
        """One source's claims, in the order of the file."""
        version = self.listing.versions.get(path)
        return self.claims(self._records.claim_ids_in(version) if version else ())

    def neighbours(self, claim: Claim, reach: int = 2) -> list[Claim]:
        """The claim, with those just before and after it in its source."""
        version = self.listing.versions.get(claim.path or "")
        return self.claims(self._records.claim_ids_near(version, claim.id, reach) if version else ()) or [claim]

    def coexist(self, a: str, b: str) -> bool:
        """Whether a person ruled that both hold."""
        both = list(self._unweighed([a, b]).values()) if self.rulings.kept_together else []
        return len(both) == 2 and self._coexist(*both)

    def conflicts(self, possible: bool = False) -> list[Conflict]:
        """Oldest first. With ``possible``, the doubtful pairs follow."""
        return [conflict for conflict, _ in self.conflicts_with_pairs(possible)]

    def conflicts_with_pairs(self, possible: bool = False) -> list[tuple[Conflict, list[Pair]]]:
        sure = self._disagreements.open
        doubtful = [pair for pair in self._pairs if pair.label is Label.POSSIBLE] if possible else []
        claims = {claim.id: claim for claim in self.claims(conflicts.sides([*sure, *doubtful]))}
        groups = conflicts.group(sure, claims)
        groups += [[pair] for pair in conflicts.live_pairs(doubtful, claims, self.as_of, self._coexist)]
        return [(conflicts.conflict_of(pairs, claims, self.as_of), pairs) for pairs in groups]

    @cached_property
    def _pairs(self) -> list[Pair]:
        return self._records.pairs(self.known_at)

    @cached_property
    def _disagreements(self) -> Disagreements:
        pairs = [pair for pair in self._pairs if pair.label is Label.CONFLICT]
        return conflicts.weigh(pairs, self._unweighed(conflicts.sides(pairs)), self.as_of, self._coexist)

    @cached_property
    def _kept_together(self) -> set[frozenset[str]]:
        """By wording, so that saying a resolved pair again does not reopen it."""
        kept = self.everything()._unweighed(side for pair in self.rulings.kept_together for side in pair)
        known = (pair for pair in self.rulings.kept_together if pair <= kept.keys())
        return {frozenset(fingerprint(kept[side].statement) for side in pair) for pair in known}

    def _coexist(self, a: Claim, b: Claim) -> bool:
        return bool(self._kept_together) and {fingerprint(a.statement), fingerprint(b.statement)} in self._kept_together

    def _weighed(self, claim: Claim) -> Claim:
        exposed = claim.is_session_proposal or (claim.source and claim.source.partly_superseded_by)
        return self._disagreements.changed.get(claim.id, claim) if exposed and not self._everything else claim

    def _unweighed(self, ids: Iterable[str]) -> dict[str, Claim]:
        wanted = dict.fromkeys(ids)
        if missing := [claim for claim in wanted if claim not in self._built]:
            readings = defaultdict(list)
            for reading in self._records.readings(missing, self.known_at):
                readings[reading.claim].append(reading)
            self._built |= {claim: self._build(its_readings) for claim, its_readings in readings.items()}
        return {claim: built for claim in wanted if (built := self._built.get(claim))}

    def _build(self, readings: list[Reading]) -> Claim | None:
        listing = self.listing
        # The version on this checkout's list, else the last that was on it, else the last read anywhere.
        reading = max(
            reversed(readings),
            key=lambda each: (each.version in listing.paths, each.version in listing.once_listed, not each.origin),
        )
        said = words_of(reading.wording)
        place = self._said_in(reading, reading.origin) if reading.origin else self._read_in(reading, readings[0].time)
        claim = standing.with_verdict(Claim(id=reading.claim, line=reading.line, **said, **place), self.rulings)
        ruled_here = claim.id in self.rulings.states and reading.version in listing.once_listed
        present = reading.version in listing.paths or claim.session is not None or "replaced_by" in place
        return claim if self._everything or present or ruled_here or claim.state is State.ACCEPTED else None

    def _said_in(self, reading: Reading, origin: dict[str, Any]) -> dict[str, Any]:
        place = origin | {"recorded": reading.time, "speaker": origin["speaker"] and Speaker(origin["speaker"])}
        if origin["session"] is None:
            return place | {"state": State.SUPERSEDED, "caveat": "this checkout has not read it"}
        state, caveat = standing.by_age(reading.time, self._now, self._settings.lapse_days)
        return place | {"state": state, "caveat": caveat}

    def _read_in(self, reading: Reading, first_read: datetime) -> dict[str, Any]:
        place: dict[str, Any] = {"recorded": first_read}
        if path := self.listing.paths.get(reading.version):
            source = self.sources[path]
            state, caveat = standing.by_source(source)
        else:
            source = self.listing.source_alone(reading.version, self.as_of, self._settings)
            state, caveat = State.SUPERSEDED, f"{source.path} no longer says this"
            if edit := self._current_edit(reading.claim):
                place["replaced_by"], caveat = edit, "this sentence has since been edited"
        return place | {"path": source.path, "source": source, "state": state, "caveat": caveat}

    def _current_edit(self, claim: str) -> str | None:
        """Follow a sentence through its edits to the text that its source has now."""
        passed = {claim}
        while (claim := self.listing.edits.get(claim, claim)) not in passed:
            if any(reading.version in self.listing.paths for reading in self._records.readings([claim])):
                return claim
            passed.add(claim)
        return None


class Views:
    """Makes views, and keeps each of their parts for as long as the log leaves it unchanged."""

    def __init__(self, store: Store, checkout: str) -> None:
        self._store, self._checkout = store, checkout
        self._verdicts = VerdictLog(store)
        self._view: tuple[object, View] | None = None
        self._listing: tuple[object, Listing] | None = None

    def at(self, settings: Settings, as_of: date | None, known_at: datetime | None) -> View:
        day = as_of or (known_at.astimezone().date() if known_at else date.today())
        minute = datetime.now(UTC).replace(second=0, microsecond=0)  # session claims lapse as time passes
        key = (self._store.log.head(), settings, day, known_at, minute)
        made = self._view
        if made is None or made[0] != key:
            rulings = fold(r for r in self._verdicts.history() if known_at is None or r.time <= known_at)
            view = View(self._store.records, self._listing_at(known_at), rulings, settings, day, known_at)
            made = self._view = key, view
        return made[1]

    def _listing_at(self, known_at: datetime | None) -> Listing:
        log = self._store.log
        key = (log.last(EventKind.LISTED), log.last(EventKind.ERASED), known_at)
        made = self._listing
        if made is None or made[0] != key:
            made = self._listing = key, Listing(self._store.records, self._checkout, known_at)
        return made[1]


def _reading_order(claim: Claim) -> tuple[bool, str, int, datetime | None]:
    return claim.path is None, claim.path or "", claim.line or 0, claim.recorded
