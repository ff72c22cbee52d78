"""The checks that a verdict attaches to the claims that it accepts."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from inforce.core.checks import Check, CheckKind
from inforce.core.claims import Claim, Kind, words_of
from inforce.core.event_bodies import Action, Verdict
from inforce.core.rulings import Rulings
from inforce.ledger.view import View
from inforce.text.check_matcher import EXISTING, NEW

if TYPE_CHECKING:  # the package compiles many patterns, so it loads only once there is a sentence to read
    from inforce.checks.deriving.drafts import Draft

_FORBIDS = re.compile(
    r"\W*(?:never|don'?ts?|do not|forbidden|prohibited|banned|what not to do)(?: do)?(?: this)?\W*", re.I
)
_SETS_A_CONDITION = re.compile(r"\W*(?:if|when|while|before|after|during|examples?|bad|wrong)\b", re.IGNORECASE)


def with_checks(view: View, verdict: Verdict) -> Verdict:
    """The verdict with the checks of what it accepts. One that has none to give stays in the first format."""
    all_hold = verdict.action is Action.RESOLVE and not verdict.rejected
    if verdict.checks is not None or all_hold or verdict.names:
        return verdict
    everything = view.everything()
    if verdict.amendment:
        claims = [Claim(id=verdict.amendment.claim, **words_of(verdict.amendment.wording))]
    else:
        claims = everything.claims(verdict.accepted)
    losers = []
    if verdict.action in (Action.RESOLVE, Action.SUPERSEDE, Action.AMEND):
        losers = everything.claims([*verdict.rejected, *(step.earlier for step in verdict.superseded)])
    checks = [check for claim in claims for check in checks_for(view.rulings, claim, losers)]
    says_nothing = all(check.kind is CheckKind.NAME for check in checks)
    return verdict if says_nothing else replace(verdict, checks=tuple(checks))


def checks_for(rulings: Rulings, claim: Claim, losers: Sequence[Claim] = ()) -> tuple[Check, ...]:
    """The checks that a person has given the claim, or else those of its sentence and its older bans.

    Each of the ``losers`` that names a rival tool adds a check against that tool.
    """
    checks = rulings.checks.get(claim.id)
    if checks is None:
        checks = (*derived(claim), *older_bans(rulings, claim.id))
    return tuple(dict.fromkeys([*checks, *(check for loser in losers for check in _against(loser, claim))]))


def _against(loser: Claim, winner: Claim) -> list[Check]:
    from inforce.checks.deriving.rival_tools import against_loser

    return [_placed(draft, winner) for draft in against_loser(winner.quote, loser.quote)]


def older_bans(rulings: Rulings, claim: str | None = None) -> list[Check]:
    """The bans that were given before there were checks, of one claim or of all."""
    return [
        Check(claim=ban.claim, kind=CheckKind.PATTERN, pattern=ban.pattern, paths=(ban.glob,) if ban.glob else ())
        for ban in rulings.bans
        if claim in (None, ban.claim)
    ]


def derived(claim: Claim, *, only_sure: bool = False) -> tuple[Check, ...]:
    """The checks that the claim's own words give. A rule with a condition or a stated scope gives none."""
    if claim.kind is Kind.RENAME:
        return (Check(claim=claim.id, kind=CheckKind.NAME, pattern=claim.old or ""),)
    heading = "".join(claim.headings[-1:])
    if _SETS_A_CONDITION.match(heading) or (claim.source and claim.source.scope):
        return ()
    from inforce.checks.deriving import derive

    drafts = next(filter(None, map(derive, _texts_to_try(claim, heading))), ())
    return tuple(_placed(draft, claim) for draft in drafts if not (only_sure and draft.is_guess))


def rule_of(claim: Claim) -> str:
    """The quote, after the lead-in or heading that turns it into a prohibition."""
    above = [each for each in (*claim.context, *claim.headings[-1:]) if each.endswith(":") or _FORBIDS.fullmatch(each)]
    return " ".join([*(f"{each.rstrip(':')}:" for each in above[:1]), *claim.quote.split()])


def _texts_to_try(claim: Claim, heading: str) -> list[str]:
    """The texts to derive checks from, best first.

    The quote comes before the statement, which has lost its code spans. A list item is read after its lead-in.
    """
    lead = next((each for each in claim.context if each.rstrip("*_ ").endswith(":")), "")
    if _FORBIDS.fullmatch(lead or heading):
        return [claim.quote, f"Never {claim.quote}"]
    if lead:
        return [f"{lead} {claim.quote}", f"{lead.rstrip('*_: ')} {claim.quote}"]
    return [claim.quote, claim.statement]


def _placed(draft: "Draft", claim: Claim) -> Check:
    """The draft as the claim's check. An instruction file's rule holds only where the file does, and starts there."""
    covered = claim.source.globs if claim.source else ()
    folder = covered[0].removesuffix("**") if len(covered) == 1 else ""
    is_one_folder = folder.endswith("/") and "*" not in folder

    def from_folder(glob: str) -> str:
        mark = next((mark for mark in ("!", EXISTING, NEW) if glob.startswith(mark)), "")
        path = glob.removeprefix(mark)
        exempts_at_any_depth = mark == "!" and "/" not in path[:-1]
        is_relative = is_one_folder and not path.startswith(folder) and not exempts_at_any_depth
        return f"{mark}{folder}**/{path}" if is_relative else glob

    paths = tuple(map(from_folder, draft.paths))
    if draft.kind is CheckKind.PATH:
        return Check(claim=claim.id, kind=draft.kind, pattern=from_folder(draft.pattern), paths=paths)
    if draft.kind is CheckKind.COMMAND:  # it is run in a folder, and not in a file
        covered = tuple(glob for glob in covered if glob.endswith("/**"))
    is_narrowed = any(not glob.startswith("!") for glob in paths)
    return Check(
        claim=claim.id, kind=draft.kind, pattern=draft.pattern, paths=paths if is_narrowed else covered + paths
    )
