"""The checks that the write guard runs, as rows of the snapshot, and what an agent is told of each."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from inforce.checks.attaching import older_bans
from inforce.checks.in_force import InForce
from inforce.checks.listing import FirmRules, unreviewed_rules
from inforce.core.checks import Check, CheckKind
from inforce.core.claims import Claim, State
from inforce.hook.context.quoting import inert, quoted
from inforce.hook.shared.snapshot import DENY, GUARD_ONLY, UNREVIEWED, WARN
from inforce.ledger.check_descriptions import described
from inforce.ledger.view import View
from inforce.text.check_matcher import Target
from inforce.worker.snapshot import messages

_target = lru_cache(maxsize=20_000)(Target)


class CheckRows:
    def __init__(self, view: View, in_force: InForce, firm: FirmRules) -> None:
        unreviewed = unreviewed_rules(view, firm)
        self.claims: dict[str, Claim] = in_force.claims | {claim.id: claim for claim, _ in unreviewed}
        self._checks = [(check, WARN if check.warns else DENY) for check in in_force.checks]
        self._checks += [(check, GUARD_ONLY) for check in older_bans(view.rulings)]
        self._checks += [(check, UNREVIEWED) for _, checks in unreviewed for check in checks]

    def rows(self) -> Iterator[tuple[int, str, str, str, str, str, str]]:
        for position, (check, mode) in enumerate(self._checks):
            with suppress(ValueError):  # one that this release cannot read must not stop the snapshot
                cue = _target(check.kind, check.pattern).cue
                yield (
                    position,
                    check.kind.value,
                    cue,
                    check.pattern,
                    "\n".join(check.paths),
                    mode,
                    _subject(check, mode),
                )

    def notes(self) -> Iterator[tuple[str, str, Claim]]:
        """The subject, text and claim of each note that explains a check."""
        checks: dict[str, list[Check]] = {}
        for check, mode in self._checks:
            checks.setdefault(_subject(check, mode), []).append(check)
        for subject, (first, *rest) in checks.items():
            if subject.startswith("check:"):
                claim = self.claims[first.claim]
                enforced = inert(" ".join(map(described, [first, *rest])), 300) if claim.state is State.ACCEPTED else ""
                yield subject, f"{messages.claim_line(claim)} {enforced and quoted(enforced)}".strip(), claim


def _subject(check: Check, mode: str) -> str:
    """The subject of the note that explains a check. A rename or an older ban has a ruling's, which all are told."""
    has_a_ruling = check.kind is CheckKind.NAME or mode == GUARD_ONLY
    return f"{'ruling' if has_a_ruling else 'check'}:{check.claim}"
