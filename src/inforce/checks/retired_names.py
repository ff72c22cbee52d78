"""Find and fix uses of the names that accepted renames have retired."""

from typing import TYPE_CHECKING

from inforce.checks.checker import Checker, fixed
from inforce.core.claims import Claim, Kind, State
from inforce.core.results import Finding

if TYPE_CHECKING:
    from inforce.ledger.checkout import Checkout


def accepted_renames(checkout: "Checkout") -> list[Claim]:
    """In the order in which they were accepted, as a matcher takes them."""
    view = checkout.view()
    accepted = (claim for claim in view.all_claims(Kind.RENAME) if claim.state is State.ACCEPTED)
    return sorted(accepted, key=lambda claim: view.rulings.latest[claim.id].time)


def check(checkout: "Checkout", text: str, path: str = "") -> list[Finding]:
    checker = Checker(accepted_renames(checkout))
    return [checker.finding(use) for use in checker.uses(text, path)]


def fix(checkout: "Checkout", text: str, identifiers: bool = False) -> str:
    return fixed(text, Checker(accepted_renames(checkout)).uses(text), identifiers)


def remaining_uses(checkout: "Checkout", claim: Claim) -> int:
    """How many uses of this rename's old name the checkout's files hold, baseline or no baseline."""
    from inforce.checks.files import check_files

    if checkout.root is None:
        return 0
    renames = [*(other for other in accepted_renames(checkout) if other.id != claim.id), claim]
    files = check_files(checkout.root, [checkout.root], Checker(renames))
    return sum(use.pair == len(renames) - 1 for file in files for use in file.uses)


def files_with_uses(checkout: "Checkout") -> dict[str, int]:
    from inforce.checks.files import check_files

    if checkout.root is None:
        return {}
    files = check_files(checkout.root, [checkout.root], Checker(accepted_renames(checkout)))
    return {file.path: len(file.uses) for file in files}
