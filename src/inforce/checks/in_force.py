"""The renames and checks that people have put in force, from the store or from the rulings file alone."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from inforce.core.checks import Check, CheckKind
from inforce.core.claims import Claim, Kind, State
from inforce.core.rulings import Rulings
from inforce.ledger.view import View
from inforce.text.retired_names import same_name

_IN_TURN = re.compile(r"\b(?:then|later|subsequently|afterwards|in turn)\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class InForce:
    renames: list[Claim]  # oldest verdict first, as a matcher takes them
    checks: list[Check]
    claims: dict[str, Claim]  # those of the checks

    @property
    def name_checks(self) -> list[Check]:
        return [check for check in self.checks if check.kind is CheckKind.NAME]


def in_view(view: View) -> InForce:
    rulings = view.rulings
    accepted = [claim for claim in view.claims(rulings.accepted) if claim.state is State.ACCEPTED]
    return among(sorted(accepted, key=lambda claim: rulings.latest[claim.id].time), rulings)


def among(accepted: Sequence[Claim], rulings: Rulings) -> InForce:
    """The renames and checks of these accepted claims, which must come oldest verdict first."""
    checks = _latest_values(check for claim in accepted for check in rulings.checks.get(claim.id, ()))
    with_checks = {claim.id: claim for claim in accepted if claim.id in rulings.checks}
    with_name_check = {check.claim for check in checks if check.kind is CheckKind.NAME}
    renames = [
        claim
        for claim in accepted
        if claim.kind is Kind.RENAME and (claim.id in with_name_check or claim.id not in with_checks)
    ]
    return InForce(retiring(renames), checks, with_checks)


def retiring(renames: Sequence[Claim]) -> list[Claim]:
    """The renames that retire their old name. After "A to B, and B to C" in one sentence, B is still a name."""
    by_sentence: dict[tuple[str | None, str], list[Claim]] = {}
    for claim in renames:
        if not _IN_TURN.search(claim.quote):
            by_sentence.setdefault((claim.path, claim.quote), []).append(claim)

    def is_handed_on(claim: Claim) -> bool:
        others = (other for other in by_sentence.get((claim.path, claim.quote), ()) if other is not claim)
        return any(same_name(other.new or "", claim.old or "") for other in others)

    return [claim for claim in renames if not is_handed_on(claim)]


def _latest_values(checks: Iterable[Check]) -> list[Check]:
    """The checks, with only the latest value of each setting: two would between them deny every value."""

    def setting(check: Check) -> object:
        return (check.pattern.lower().rpartition("=")[0], check.paths) if check.kind is CheckKind.VALUE else check

    return list({setting(check): check for check in checks}.values())
