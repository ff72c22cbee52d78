"""From verdicts and conflicts to what the hooks say, and what the write guard looks for."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import lru_cache
from typing import Any

from inforce import files
from inforce.checks.in_force import in_view
from inforce.checks.listing import FirmRules
from inforce.core.claims import Claim, Kind, State
from inforce.core.clashes import paired_ids
from inforce.core.conflicts import PAGES_DIFFER, conflict_id, is_live
from inforce.core.event_bodies import Action, Pair
from inforce.core.results import Conflict
from inforce.core.rulings import Ruling
from inforce.core.sources import Status
from inforce.hook.shared.snapshot import (
    ACCEPTED_VALUE,
    DETAIL,
    DOUBTED_VALUE,
    HELD_VALUE,
    HOLD,
    OVERRULED_VALUE,
    RELEASE,
    RESOLUTION,
    RULING,
    SUPERSEDED_VALUE,
)
from inforce.language.index_text import sentence_of
from inforce.ledger.checkout import Checkout
from inforce.ledger.supersession import CHANGED, SAME_PERSON
from inforce.ledger.view import View
from inforce.text.check_matcher.values.sides import describe
from inforce.text.quantities import differing_amounts
from inforce.text.words import cue
from inforce.worker.snapshot import messages
from inforce.worker.snapshot.check_rows import CheckRows

_RECENT_EDITS = 500
_description = lru_cache(maxsize=50_000)(describe)


class Notes:
    """Later steps win where two speak of one claim: a hold says more than an old verdict does."""

    def __init__(self, checkout: Checkout, view: View, firm: FirmRules) -> None:
        self._view = view
        self._pairs = view.conflicting_pairs()
        self.disputed = sorted(paired_ids(self._pairs))
        edits = list(view.listing.edits.items())[-_RECENT_EDITS:]
        wanted = [*self.disputed, *view.rulings.states, *view.rulings.pinned, *(side for e in edits for side in e)]
        self._claims = {claim.id: claim for claim in view.claims(wanted)}
        self._pairs_of: dict[str, list[Pair]] = defaultdict(list)
        for pair in self._pairs:
            self._pairs_of[pair.a].append(pair)
            self._pairs_of[pair.b].append(pair)
        self.guarded: dict[str, tuple[str, str, str]] = {}
        self._notes: dict[str, tuple[Any, ...]] = {}
        self._explained: dict[str, str] = {}
        self._involved: set[tuple[str, str]] = set()
        in_force = in_view(view)
        self._renames, self._checks = in_force.renames, CheckRows(view, in_force, firm)
        for subject, text, claim in self._checks.notes():
            self._note(subject, DETAIL, None, text, [claim])
        self._add_sources()
        self._add_replacements(edits)
        self._add_pins_renames_and_bans()
        for ruling in view.rulings.in_effect:
            self._add_verdict(ruling)
            self._add_dismissal(ruling)
        for conflict in view.conflicts():
            if any(claim.held for claim in conflict.claims):
                self._add_hold(conflict)
            else:
                self._add_listed(conflict)
        self._add_accepted_values()

    def tables(self) -> dict[str, list[tuple[Any, ...]]]:
        subjects = {claim: json.loads(value)["subject"] for claim, (_, value, _) in self.guarded.items()}
        cues = {claim: set(map(cue, terms)) for claim, terms in subjects.items()}
        return {
            "notes": [(subject, *note) for subject, note in self._notes.items()],
            "explained": list(self._explained.items()),
            "involved": list(self._involved),
            "renames": [(index, c.old, c.new, f"ruling:{c.id}") for index, c in enumerate(self._renames)],
            "checks": list(self._checks.rows()),
            "guarded": [(claim, *rule) for claim, rule in self.guarded.items()],
            "cues": [(each, claim, (len(cues[claim]) + 1) // 2) for claim in cues for each in cues[claim]],
        }

    def _add_sources(self) -> None:
        for path, source in self._view.sources.items():
            if source.status is Status.RETIRED or source.rejected:
                self._note(f"source:{files.digest(path)}", DETAIL, None, messages.retired_source(source), [])

    def _add_replacements(self, edits: list[tuple[str, str]]) -> None:
        """Values that documents have replaced, and holds that ended with no verdict."""
        for pair in self._pairs:
            both = self._known([pair.a, pair.b])
            live = [claim for claim in both if self._is_live(claim)]
            gone = [claim for claim in both if claim not in live]
            if gone and any(claim.session is not None for claim in both):
                self._add_release(conflict_id(pair), live, gone)
            elif live and gone and gone[0].state is State.SUPERSEDED:
                self._add_replacement(gone[0], live[0])
        for old in self._known(old for old, _ in edits):
            for new in self._known([old.replaced_by or ""]):
                if old.state is State.SUPERSEDED and all(differing_amounts(sentence_of(old), [sentence_of(new)])):
                    self._add_replacement(old, new)

    def _add_release(self, conflict: str, live: list[Claim], gone: list[Claim]) -> None:
        """Note the end of a hold. A person who changed their own decision knew of none, and is told all the same."""
        is_from_another_session = bool(live) and live[0].session != gone[0].session
        is_own_change = is_from_another_session and gone[0].caveat in (SAME_PERSON, CHANGED)
        kind, time = (RESOLUTION, live[0].recorded) if is_own_change else (RELEASE, None)
        text = messages.replacement(gone[0], live[0]) if is_own_change else messages.release(conflict, live, gone)
        self._note(conflict, kind, time, text, [*live, *gone])

    def _add_replacement(self, old: Claim, new: Claim) -> None:
        self._note(f"replaced:{old.id}", DETAIL, None, messages.replacement(old, new), [new])
        self._guard(SUPERSEDED_VALUE, old, [new], f"replaced:{old.id}")

    def _add_pins_renames_and_bans(self) -> None:
        rulings = self._view.rulings
        times = {claim: ruling.time for ruling in rulings.in_effect for claim in ruling.verdict.claims}
        renames = {claim.id for claim in self._renames}
        for claim in self._known({*rulings.pinned, *renames, *(ban.claim for ban in rulings.bans)}):
            quote = ""
            bans = [ban for ban in rulings.bans if ban.claim == claim.id]
            if bans:
                text = messages.ban(claim, bans)
            elif claim.id in renames:
                text = messages.rename(claim)
            elif self._is_live(claim) and not claim.held:
                text, quote = messages.claim_line(claim), claim.quote
            else:
                continue
            self._note(f"ruling:{claim.id}", RULING, times.get(claim.id), text, [claim], quote)
            self._explained[claim.id] = f"ruling:{claim.id}"

    def _add_verdict(self, ruling: Ruling) -> None:
        verdict, latest = ruling.verdict, self._view.rulings.latest
        against = [*verdict.rejected, *(step.earlier for step in verdict.superseded)]
        losers = self._known(claim for claim in against if latest.get(claim) is ruling)
        keeps_every_side = verdict.action is Action.RESOLVE and not against
        if not (losers or keeps_every_side):
            return
        pairs = [pair for loser in losers for pair in self._pairs_of[loser.id]]
        rivals = self._known(
            [*verdict.accepted, *(step.later for step in verdict.superseded), *sorted(paired_ids(pairs))]
        )
        live = [claim for claim in rivals if self._is_live(claim) and not claim.held]
        winners = [claim for claim in live if claim.state is State.ACCEPTED] or live
        released = (conflict_id(pair) for pair in pairs if self._notes.get(conflict_id(pair), "")[:1] == (RELEASE,))
        subject = verdict.conflict or next(released, f"verdict:{ruling.id}")
        self._note(
            subject, RESOLUTION, ruling.time, messages.resolution(ruling, subject, winners, losers), [*winners, *losers]
        )
        self._explained |= {claim.id: subject for claim in [*winners, *losers] if claim.kind is not Kind.RENAME}
        for loser in losers:
            others = winners or self._rivals(loser, self._known(verdict.claims))
            self._guard(OVERRULED_VALUE, loser, others, subject)

    def _add_dismissal(self, ruling: Ruling) -> None:
        verdict = ruling.verdict
        if verdict.action is Action.DISMISS and verdict.conflict:
            live = [claim for claim in self._view.claims(verdict.claims) if self._is_live(claim) and not claim.held]
            self._note(verdict.conflict, RELEASE, None, messages.release(verdict.conflict, live, []), live)

    def _add_hold(self, conflict: Conflict) -> None:
        self._note(conflict.id, HOLD, conflict.opened, messages.hold(conflict), conflict.claims)
        for claim in conflict.claims:
            self._explained[claim.id] = conflict.id
            if claim.held:
                rivals = self._rivals(claim, conflict.claims)
                is_doubted = all(rival.session is None and rival.state is not State.ACCEPTED for rival in rivals)
                self._guard(DOUBTED_VALUE if is_doubted else HELD_VALUE, claim, rivals, conflict.id)

    def _add_listed(self, conflict: Conflict) -> None:
        """Documents that disagree. A prompt is told of the claim that it is about, and of that claim's own rivals."""
        winner = conflict.governing
        losers = self._rivals(winner, conflict.claims) if winner else []
        for claim in conflict.claims:
            rivals = self._rivals(claim, conflict.claims)
            if winner and (winner in rivals or {rival.id for rival in rivals} <= {loser.id for loser in losers}):
                subject, named = f"listed:{conflict.id}", [winner, *losers]
                text = messages.outranking(winner, losers)
            else:
                named = sorted([claim, *rivals[:2]], key=lambda side: side.id)
                subject = f"listed:{files.digest(' '.join(side.id for side in named))}"
                text = messages.contested(conflict, named)
            self._note(subject, DETAIL, None, text, named)
            self._explained[claim.id] = subject
            is_about_rules = not conflict.reason.startswith(PAGES_DIFFER)  # of two stated facts, either may be stale
            is_ruled_on = claim.id in self._view.rulings.states
            if winner and winner in rivals and is_about_rules and not is_ruled_on:
                self._guard(SUPERSEDED_VALUE, claim, [winner], subject)
                self._notes.pop(f"ruling:{claim.id}", None)  # a pin does not put an outranked claim in force

    def _add_accepted_values(self) -> None:
        if any(rule not in (HELD_VALUE, DOUBTED_VALUE) for rule, _, _ in self.guarded.values()):
            for claim in self._claims.values():
                if claim.state is State.ACCEPTED:
                    rivals = self._known(sorted(set(paired_ids(self._pairs_of[claim.id])) - {claim.id}))
                    self._guard(ACCEPTED_VALUE, claim, rivals, "")

    def _note(
        self, subject: str, kind: str, time: datetime | None, text: str, claims: Sequence[Claim], quote: str = ""
    ) -> None:
        ids = " ".join(claim.id for claim in claims)
        self._notes[subject] = (kind, time.timestamp() if time else 0.0, text, ids, quote)
        if kind in (HOLD, RESOLUTION):
            self._involved |= {(claim.session, subject) for claim in claims if claim.session}

    def _guard(self, rule: str, claim: Claim, rivals: Sequence[Claim], subject: str) -> None:
        value = _description(sentence_of(claim), tuple(dict.fromkeys(map(sentence_of, rivals))))
        if value and claim.kind is not Kind.RENAME and claim.id not in self._view.rulings.not_decisions:
            self.guarded[claim.id] = rule, json.dumps(value), subject

    def _known(self, ids: Iterable[str]) -> list[Claim]:
        return [self._claims[claim] for claim in dict.fromkeys(ids) if claim in self._claims]

    def _is_live(self, claim: Claim) -> bool:
        return is_live(claim, self._view.as_of)

    def _rivals(self, claim: Claim, among: Iterable[Claim]) -> list[Claim]:
        opposed = set(paired_ids(self._pairs_of[claim.id])) - {claim.id}
        return [other for other in among if other.id in opposed]
