"""Check and fix a text, and count the uses of the names that accepted renames have retired."""

from inforce.checks import fixing
from inforce.checks.checker import Checker
from inforce.checks.files import check_files
from inforce.checks.in_force import in_view, retiring
from inforce.core.claims import Claim
from inforce.core.results import Finding
from inforce.ledger.checkout import Checkout


def accepted_renames(checkout: Checkout) -> list[Claim]:
    """The renames in force, oldest verdict first, as a matcher takes them."""
    return in_view(checkout.view()).renames


def check(checkout: Checkout, text: str, path: str = "") -> list[Finding]:
    """The findings in a text. With no path, only retired names are found."""
    checker = Checker.of(in_view(checkout.view()))
    return [checker.finding(mark) for mark in checker.marks(text, path)]


def fix(checkout: Checkout, text: str, identifiers: bool = False) -> str:
    return fixing.fix(text, "", Checker(accepted_renames(checkout)).uses(text), identifiers).text


def remaining_uses(checkout: Checkout, claim: Claim) -> int:
    """How many uses of this rename's old name the checkout's files hold, baseline or no baseline."""
    if checkout.root is None:
        return 0
    in_force = in_view(checkout.view())
    renames = [*(other for other in in_force.renames if other.id != claim.id), claim]
    checker = Checker(retiring(renames), in_force.name_checks)
    files = check_files(checkout.root, [checkout.root], checker)
    return sum(checker.renames[use.pair] is claim for file in files for use in file.uses)
