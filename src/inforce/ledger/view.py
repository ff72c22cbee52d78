"""The record as one checkout sees it: what is in force on one day, as it was known at one moment."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time
from functools import cached_property, lru_cache
from itertools import groupby
from typing import Any

from inforce.core import conflicts
from inforce.core.claims import Claim, Kind, Speaker, State, Wording, words_of
from inforce.core.clashes import Clash, clashes_of, paired_ids
from inforce.core.conflicts import Disagreements, is_live
from inforce.core.copies import copy_key
from inforce.core.event_bodies import Pair
from inforce.core.events import EventKind
from inforce.core.identity import statement_fingerprint
from inforce.core.results import Conflict, Label
from inforce.core.rulings import Ban, Ruling, Rulings, fold
from inforce.core.sources import Source
from inforce.ledger import claim_states
from inforce.ledger.settings import Settings
from inforce.ledger.source_versions import Listing
from inforce.ledger.supersession import Replacement, withdrawn, without_abandoned
from inforce.ledger.verdict_log import VerdictLog
from inforce.store.records import Reading, Records
from inforce.store.store import Store
from inforce.text.words import terms


@dataclass(frozen=True, slots=True)
class _Built:
    claim: Claim
    is_visible: bool  # to this checkout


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
        day_end = end_if_past(as_of)
        self._decided_by = min(filter(None, (known_at, day_end)), default=None)
        now = max(known_at or datetime.now(UTC), datetime.combine(as_of, time.min, UTC))
        self._now = min(now, day_end or now)
        self._built: dict[str, _Built] = {}
        self._readings: dict[str, Reading] = {}  # the one that each claim was built from

    def everything(self) -> "View":
        wider = View(self._records, self.listing, self.rulings, self._settings, self.as_of, self.known_at, True)
        wider._built, wider._readings = self._built, self._readings
        return wider

    @property
    def sources(self) -> Mapping[str, Source]:
        return self.listing.sources(self.as_of, self._settings)

    @property
    def bans(self) -> list[Ban]:
        return self.rulings.bans

    def claims(self, ids: Iterable[str]) -> list[Claim]:
        """The claims in the order asked for, without those that this checkout cannot see."""
        return [self._weighed(claim) for claim in self._unweighed(ids).values()]

    def all_claims(self, kind: Kind | None = None) -> list[Claim]:
        rulings = self.rulings
        may_have_changed_kind = [*rulings.accepted, *rulings.names, *rulings.not_renames, *rulings.not_decisions]
        if kind is Kind.RENAME:
            may_have_changed_kind = list(rulings.names)
        found = self.claims([*self._records.claim_ids(kind), *may_have_changed_kind])
        return sorted((claim for claim in found if kind in (None, claim.kind)), key=_reading_order)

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

    def wording_as_read(self, claim: str) -> Wording:
        """What a known claim said before any verdict corrected it."""
        self._unweighed([claim])
        return self._readings[claim].wording

    def copies(self, claim: Claim) -> list[Claim]:
        """The other claims, in any state, that say the same in the same words."""
        if claim.kind is Kind.RENAME:
            alike = self.all_claims(Kind.RENAME)
        else:
            alike = self.claims(self._records.copy_ids([statement_fingerprint(claim.statement)]))
        key = copy_key(claim)
        return sorted((each for each in alike if each.id != claim.id and copy_key(each) == key), key=_reading_order)

    def predecessors(self, claim: str) -> list[Claim]:
        """The claims that this one has taken the place of, by a verdict, an edit or a change of mind."""
        replaced = [*self.rulings.successors, *self.listing.edits, *self._disagreements.changed]
        candidates = self.claims([*replaced, *self._records.withdrawn_for(claim)])
        return [each for each in candidates if each.replaced_by == claim]

    def coexist(self, a: str, b: str) -> bool:
        """Whether a person ruled that both hold, or dismissed their conflict."""
        both = list(self._unweighed([a, b]).values()) if self.rulings.compatible else []
        return len(both) == 2 and self._coexist(*both)

    def conflicts(self, possible: bool = False) -> list[Conflict]:
        """The open conflicts, oldest first. With ``possible``, the doubtful pairs follow."""
        return [conflict for conflict, _ in self.conflicts_with_pairs(possible)]

    def conflicts_with_pairs(self, possible: bool = False) -> list[tuple[Conflict, list[Pair]]]:
        """Each conflict and its pairs. A claim is in one at least, though not with every copy of its rival."""
        if not possible:
            return list(self._sure_conflicts)
        live = (c.among(lambda claim: is_live(self._weighed(claim), self.as_of)) for c in self._clashes(Label.POSSIBLE))
        doubtful = [conflicts.conflict_of([clash], self._weighed, self.as_of, _terms) for clash in live if clash]
        return [*self._sure_conflicts, *sorted(doubtful, key=lambda found: (found[0].opened, found[0].id))]

    def conflicting_pairs(self) -> list[Pair]:
        """The pairs of open and closed conflicts, copies included, less those that a person has called compatible."""
        return [pair for clash in self._sure_clashes for pair in clash.pairs()]

    @cached_property
    def _sure_conflicts(self) -> list[tuple[Conflict, list[Pair]]]:
        groups = conflicts.group(self._disagreements.open, _terms)
        return [conflicts.conflict_of(clashes, self._weighed, self.as_of, _terms) for clashes in groups]

    @cached_property
    def _pairs(self) -> list[Pair]:
        return self._records.pairs(self.known_at)

    @cached_property
    def _sure_clashes(self) -> list[Clash]:
        return self._clashes(Label.CONFLICT)

    def _clashes(self, label: Label) -> list[Clash]:
        pairs = [pair for pair in self._pairs if pair.label is label]
        everything = self.everything()
        paired = everything._unweighed(paired_ids(pairs))
        copies = self._records.copy_ids(sorted({statement_fingerprint(c.statement) for c in paired.values()}))
        found = clashes_of(pairs, paired | everything._unweighed(sorted(copies)))
        visible = (clash.among(lambda claim: self._built[claim.id].is_visible) for clash in found)
        return [clash for clash in visible if clash and not self._coexist(clash.one[0], clash.other[0])]

    @cached_property
    def _disagreements(self) -> Disagreements:
        replacement = Replacement(self._records, self._readings, self.rulings, self.as_of)
        return conflicts.disagreements(self._sure_clashes, self.as_of, replacement.why)

    @cached_property
    def _compatible(self) -> dict[str, set[int]]:
        """The groups that each statement is in, so that saying a settled pair again does not reopen it."""
        groups = defaultdict(set)
        for number, group in enumerate(self.rulings.compatible):
            for claim in self.everything()._unweighed(group).values():
                groups[statement_fingerprint(claim.statement)].add(number)
        return dict(groups)

    def _coexist(self, a: Claim, b: Claim) -> bool:
        was_read_as_rename = [claim.kind is Kind.RENAME or claim.id in self.rulings.not_renames for claim in (a, b)]
        if all(was_read_as_rename) and not a.kind is b.kind is Kind.RENAME:
            return True
        first, second = (self._compatible.get(statement_fingerprint(claim.statement), set()) for claim in (a, b))
        return bool(first & second)

    @cached_property
    def _dismissed_statements(self) -> dict[str, Ruling]:
        dismissals = self.rulings.not_decisions
        readings = self._records.readings(list(dismissals))
        return {statement_fingerprint(each.wording.statement): dismissals[each.claim] for each in readings}

    def _weighed(self, claim: Claim) -> Claim:
        exposed = claim.is_session_proposal or (claim.source and claim.source.partly_superseded_by)
        return self._disagreements.changed.get(claim.id, claim) if exposed and not self._everything else claim

    def _unweighed(self, ids: Iterable[str]) -> dict[str, Claim]:
        wanted = dict.fromkeys(ids)
        missing = [claim for claim in wanted if claim not in self._built]
        if missing:
            readings = defaultdict(list)
            for reading in self._records.readings(missing, self.known_at):
                is_yet_to_be_said = reading.origin and self._decided_by and reading.time > self._decided_by
                if not is_yet_to_be_said:
                    readings[reading.claim].append(reading)
            built = {claim: self._build(its_readings) for claim, its_readings in readings.items()}
            proposals = [claim for claim in built if built[claim].claim.is_session_proposal]
            withdrawals = self._records.withdrawals(proposals, self._decided_by)
            withdrawals = without_abandoned(withdrawals, self._records, self._decided_by)
            for id, its_own in groupby(withdrawals, key=lambda withdrawal: withdrawal.claim):
                claim = withdrawn(built[id].claim, self._readings[id], list(its_own), self.rulings)
                built[id] = replace(built[id], claim=claim)
            self._built |= built
        found = (self._built[claim] for claim in wanted if claim in self._built)
        return {built.claim.id: built.claim for built in found if built.is_visible or self._everything}

    def _build(self, readings: list[Reading]) -> _Built:
        listing = self.listing
        # The version on this checkout's list, else the last that was on it, else the last read anywhere.
        reading = self._readings[readings[0].claim] = max(
            reversed(readings),
            key=lambda each: (each.version in listing.paths, each.version in listing.once_listed, not each.origin),
        )
        place = self._said_in(reading, len(readings)) if reading.origin else self._read_in(reading, readings[0].time)
        claim = Claim(id=reading.claim, line=reading.line, **words_of(reading.wording), **place)
        claim = claim_states.with_verdict(claim, self.rulings)
        if dismissal := self._dismissal_of(claim, reading):
            claim = claim_states.dismissed(claim, dismissal)
        is_ruled = claim.id in self.rulings.states
        if reading.origin and reading.origin.get("amends"):  # it exists by its verdict, and goes when that is undone
            claim = claim if is_ruled else replace(claim, state=State.SUPERSEDED, caveat="its verdict was undone")
            return _Built(claim, is_ruled)
        is_present = reading.version in listing.paths or claim.session is not None or "replaced_by" in place
        is_ruled_here = is_ruled and reading.version in listing.once_listed
        return _Built(claim, is_present or is_ruled_here or claim.state is State.ACCEPTED)

    def _dismissal_of(self, claim: Claim, reading: Reading) -> Ruling | None:
        """The dismissal that covers it. One covers later captures of the same words, but no decision handed in."""
        if not (self.rulings.not_decisions and reading.origin) or claim.id in self.rulings.states:
            return None
        dismissal = self.rulings.not_decisions.get(claim.id)
        if reading.origin.get("captured"):
            return dismissal or self._dismissed_statements.get(statement_fingerprint(claim.statement))
        return dismissal if dismissal and reading.time <= dismissal.time else None

    def _said_in(self, reading: Reading, times_said: int) -> dict[str, Any]:
        origin = reading.origin or {}
        place = {field: origin[field] for field in ("session", "branch", "path", "author")}
        place |= {"recorded": reading.time, "speaker": origin["speaker"] and Speaker(origin["speaker"])}
        if origin["session"] is None:
            return place | {"state": State.SUPERSEDED, "caveat": "this checkout has not read it"}
        state, caveat = claim_states.by_age(reading.time, self._now, self._settings.lapse_days)
        return place | {"state": state, "caveat": caveat, "times_said": 1 if origin.get("amends") else times_said}

    def _read_in(self, reading: Reading, first_read: datetime) -> dict[str, Any]:
        place: dict[str, Any] = {"recorded": first_read}
        if path := self.listing.paths.get(reading.version):
            source = self.sources[path]
            state, caveat = claim_states.by_source(source)
            why = self.listing.why_excluded(reading.wording.quote, reading.line, reading.version)
            if why and state is State.STANDING:
                state, caveat = State.SUPERSEDED, why
        else:
            source = self.listing.source_alone(reading.version, self.as_of, self._settings)
            state, caveat = State.SUPERSEDED, f"{source.path} no longer says this"
            if edit := self._current_edit(reading.claim):
                place["replaced_by"], caveat = edit, "this sentence has since been edited"
        source = self.listing.source_of(reading.wording.quote, reading.version, source)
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
            known = (r for r in self._verdicts.history() if known_at is None or r.time <= known_at)
            day_end = end_if_past(day)
            listing = self._listing_at(known_at, day_end)
            made = self._view = key, View(self._store.records, listing, fold(known, day_end), settings, day, known_at)
        return made[1]

    def _listing_at(self, known_at: datetime | None, day_end: datetime | None) -> Listing:
        log = self._store.log
        key = (log.last(EventKind.LISTED), log.last(EventKind.ERASED), known_at, day_end)
        made = self._listing
        if made is None or made[0] != key:
            made = self._listing = key, Listing(self._store.records, self._checkout, known_at, day_end)
        return made[1]


def end_if_past(day: date) -> datetime | None:
    """The last moment of a day that is over, here. What was decided, edited or ruled after it did not count on it."""
    if day >= date.today():
        return None
    return datetime.combine(max(day, date(1971, 1, 1)), time.max).astimezone(UTC)


def _terms(claim: Claim) -> frozenset[str]:
    return _terms_of(claim.statement)


@lru_cache(maxsize=10_000)
def _terms_of(statement: str) -> frozenset[str]:
    return frozenset(terms(statement))


def _reading_order(claim: Claim) -> tuple[bool, str, int, datetime | None]:
    return claim.path is None, claim.path or "", claim.line or 0, claim.recorded
