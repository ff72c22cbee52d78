"""Find and fix uses of the names that accepted renames have retired."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from inforce.core.claims import Claim, Kind, State
from inforce.core.results import Finding
from inforce.text.names import NameMatcher, rewrite

if TYPE_CHECKING:
    from inforce.text.names_uses import Use
    from inforce.workspace.checkout import Checkout


def accepted_renames(checkout: "Checkout") -> list[Claim]:
    """Oldest first, as a matcher takes them."""
    accepted = (claim for claim in checkout.view().all_claims(Kind.RENAME) if claim.state is State.ACCEPTED)
    return sorted(accepted, key=lambda claim: claim.recorded or datetime.min.replace(tzinfo=UTC))


def matcher_for(renames: Sequence[Claim]) -> NameMatcher:
    return NameMatcher([(claim.old or "", claim.new or "") for claim in renames])


def finding_of(use: "Use", renames: Sequence[Claim]) -> Finding:
    return Finding(
        line=use.line, column=use.column, found=use.found, replacement=use.replacement, claim=renames[use.pair]
    )


def check(checkout: "Checkout", text: str, path: str = "") -> list[Finding]:
    renames = accepted_renames(checkout)
    return [finding_of(use, renames) for use in matcher_for(renames).find(text, path)]


def fix(checkout: "Checkout", text: str, identifiers: bool = False) -> str:
    uses = matcher_for(accepted_renames(checkout)).find(text)
    return rewrite(text, [use for use in uses if identifiers or not use.code])


def remaining_uses(checkout: "Checkout", claim: Claim) -> int:
    """How many uses of this rename's old name `check` would report."""
    from inforce.workspace.check_files import check_files

    if checkout.root is None:
        return 0
    renames = [*(other for other in accepted_renames(checkout) if other.id != claim.id), claim]
    files = check_files(checkout.root, [checkout.root], renames)
    return sum(use.pair == len(renames) - 1 for file in files for use in file.uses)
