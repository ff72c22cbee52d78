"""The verdicts in the log, in terms of this store's claim ids."""

from dataclasses import replace

from inforce.core.event_bodies import Said, Succession, Verdict, body_of
from inforce.core.events import EventKind
from inforce.core.identity import fingerprint
from inforce.core.rulings import Ruling, ruling_of
from inforce.store.store import Store


class VerdictLog:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._read: tuple[int, int, list[Ruling]] = (0, 0, [])
        self._twins: tuple[object, int, dict[str, str]] = (None, 0, {})  # with how many rulings they cover

    def history(self) -> list[Ruling]:
        log = self._store.log
        erased_at, read_to, rulings = self._read
        last_erasure = log.last(EventKind.ERASED)
        if erased_at != last_erasure:
            read_to, rulings = 0, []
        entries = list(log.entries(EventKind.RULED, read_to))
        rulings = rulings + [ruling_of(entry.event) for entry in entries]
        self._read = last_erasure, entries[-1].seq if entries else read_to, rulings
        twins = self._local_twins(rulings)
        return [replace(r, verdict=_translated(r.verdict, twins)) for r in rulings] if twins else rulings

    def _local_twins(self, rulings: list[Ruling]) -> dict[str, str]:
        """This store's id for each claim that has another: from an earlier reader, or another clone."""
        log = self._store.log
        key, covered, twins = self._twins
        now = log.last(EventKind.QUOTED), log.last(EventKind.READ)
        if key != now:
            covered, twins = 0, self._find_twins([body_of(entry.event) for entry in log.entries(EventKind.QUOTED)])
        ruled = sorted({claim for ruling in rulings[covered:] for claim in ruling.verdict.claims})
        if ruled:
            from inforce.ledger.rewordings import reworded

            twins = reworded(self._store.records, ruled) | twins
        self._twins = now, len(rulings), twins
        return twins

    def _find_twins(self, quoted: list[Said]) -> dict[str, str]:
        records = self._store.records
        read_here = {r.claim for r in records.readings([said.claim for said in quoted]) if r.origin is None}
        strangers = [said for said in quoted if said.path and said.claim not in read_here]
        paths = {said.path for said in strangers}
        local = {
            (version.path, fingerprint(reading.wording.quote), reading.wording.old): reading.claim
            for version in (records.versions().values() if paths else ())
            if version.path in paths
            for reading in reversed(records.readings_of_version(version.version))
        }
        keys = {said.claim: (said.path or "", fingerprint(said.wording.quote), said.wording.old) for said in strangers}
        return {claim: local[key] for claim, key in keys.items() if key in local}


def _translated(verdict: Verdict, twins: dict[str, str]) -> Verdict:
    def local(claim: str) -> str:
        return twins.get(claim, claim)

    def all_local(claims: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(map(local, claims))

    return replace(
        verdict,
        claims=all_local(verdict.claims),
        accepted=all_local(verdict.accepted),
        rejected=all_local(verdict.rejected),
        superseded=tuple(Succession(earlier=local(s.earlier), later=local(s.later)) for s in verdict.superseded),
        checks=verdict.checks and tuple(replace(check, claim=local(check.claim)) for check in verdict.checks),
        names=tuple(replace(names, claim=local(names.claim)) for names in verdict.names),
        not_renames=all_local(verdict.not_renames),
        not_conflicts=tuple(map(all_local, verdict.not_conflicts)),
    )
