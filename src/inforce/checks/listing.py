"""Claims with their checks in plain words: those in force, and those that review offers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice

from inforce.checks.attaching import checks_for, derived, older_bans, rule_of
from inforce.checks.in_force import InForce, in_view
from inforce.core.checks import Check, CheckKind
from inforce.core.claims import Claim, Kind, State
from inforce.core.conflicts import is_live
from inforce.core.rulings import Rulings
from inforce.core.sources import Authority, Source, Status
from inforce.documents.folder_names import is_among_records, is_instruction_file
from inforce.ledger.check_descriptions import described
from inforce.ledger.checkout import Checkout
from inforce.ledger.lookup import find_claim
from inforce.ledger.view import View

_MOST_UNREVIEWED = 100  # at a time, since deriving from every rule of a large workspace takes seconds
_MOST_REMEMBERED = 5_000

FirmRules = dict[str, dict[str, tuple[Check, ...]]]  # for each version of a source, the sure checks of each claim
_firm_rules: FirmRules = {}


@dataclass(frozen=True, slots=True)
class Enforced:
    """A claim with its checks, whether they are in force or only on offer."""

    claim: Claim
    checks: tuple[Check, ...]
    descriptions: list[str]  # one for each check
    places: int | None = None  # how many go against them today, if they were counted

    @property
    def rule(self) -> str:
        """The claim's quote, with a lead-in such as "Never:" that it cannot be read without."""
        return rule_of(self.claim)


def in_force(checkout: Checkout) -> list[Enforced]:
    view = checkout.view()
    current = in_view(view)
    claims = {claim.id: claim for claim in current.renames} | current.claims
    listed = (enforced(claim, checks_for(view.rulings, claim)) for claim in claims.values())
    return [each for each in listed if each.checks]


def of_claim(checkout: Checkout, claim_id: str, count: bool = True) -> Enforced:
    """The claim with its checks, or those that accepting it would attach."""
    claim = find_claim(checkout, claim_id)
    checks = checks_for(checkout.view().rulings, claim)
    return enforced(claim, checks, _places(checkout, claim, checks) if count and checks else None)


def offers(view: View) -> list[Enforced]:
    """The claims with checks that no verdict has given or declined: accepted claims first, then unreviewed rules."""
    rulings = view.rulings
    asked = {*rulings.checks, *rulings.only_compatible}
    unasked = view.claims(claim for claim in rulings.accepted if claim not in asked)
    offered = [enforced(claim, checks_for(rulings, claim)) for claim in unasked if _is_worth_offering(claim, rulings)]
    ruled_on = [check for claim in view.claims(rulings.states) for check in checks_for(rulings, claim)]
    ruled_on += [check for claim in view.claims(rulings.checks) for check in derived(claim)]
    seen = {(check.kind, check.pattern, check.paths) for check in ruled_on}
    most = len(offered) + _MOST_UNREVIEWED
    if len(_firm_rules) > _MOST_REMEMBERED:
        _firm_rules.clear()
    for claim, _ in _standing_rules(view, _firm_rules):
        checks = derived(claim)
        fresh = {(check.kind, check.pattern, check.paths) for check in checks} - seen
        if fresh:
            seen |= fresh
            offered.append(enforced(claim, checks))
        if len(offered) == most:
            break
    return offered


def _is_worth_offering(claim: Claim, rulings: Rulings) -> bool:
    """Whether the claim is still accepted, and has an older ban or a sentence that surely gives a check."""
    if claim.state is not State.ACCEPTED:
        return False
    if older_bans(rulings, claim.id):
        return True
    return claim.kind is not Kind.RENAME and bool(derived(claim, only_sure=True))


def unreviewed_rules(view: View, known: FirmRules) -> list[tuple[Claim, tuple[Check, ...]]]:
    """The first firm rules of instruction files and records that are in force, in no conflict, and not yet ruled on.

    Each comes with its sure checks. What has to be derived is added to ``known``.
    """
    return list(islice(_standing_rules(view, known), _MOST_UNREVIEWED))


def _standing_rules(view: View, known: FirmRules) -> Iterator[tuple[Claim, tuple[Check, ...]]]:
    """Each unreviewed firm rule with its checks, instruction files first. A source is read when its turn comes."""
    disputed = cache(lambda: {claim.id for conflict in view.conflicts() for claim in conflict.claims})
    for path, source in sorted(view.sources.items(), key=lambda each: (not is_instruction_file(each[0]), each[0])):
        if _lays_down_rules(source):
            version = view.listing.versions[path]
            firm = known.get(version)
            if firm is None:
                sure = {claim.id: _sure_checks(claim) for claim in view.claims_in(path)}
                firm = known[version] = {claim: checks for claim, checks in sure.items() if checks}
            for claim in view.claims(list(firm)) if firm else ():
                if claim.state is State.STANDING and is_live(claim, view.as_of) and claim.id not in disputed():
                    yield claim, firm[claim.id]


def enforced(claim: Claim, checks: Sequence[Check], places: int | None = None) -> Enforced:
    return Enforced(claim, tuple(checks), [described(check) for check in checks], places)


def _lays_down_rules(source: Source) -> bool:
    is_record = source.authority is Authority.POLICY or is_among_records(source.path)
    is_guide = source.path.rpartition("/")[2].lower().startswith(("contributing.", "conventions."))
    return source.status is Status.STANDING and (is_record or is_guide or is_instruction_file(source.path))


def _sure_checks(claim: Claim) -> tuple[Check, ...]:
    """A rule's sure checks. In an instruction file a remark counts too, since all of it is addressed to the agent."""
    is_instruction = claim.kind is Kind.REMARK and is_instruction_file(claim.path or "")
    return derived(claim, only_sure=True) if claim.kind is Kind.DECISION or is_instruction else ()


def _places(checkout: Checkout, claim: Claim, checks: Sequence[Check]) -> int | None:
    """How many places go against the checks. None if there are no files, or no file can go against them."""
    if checkout.root is None or all(check.kind is CheckKind.PATH for check in checks):
        return None
    from inforce.checks.checker import Checker
    from inforce.checks.files import check_files

    renames = [claim] if claim.kind is Kind.RENAME else []
    checker = Checker.of(InForce(renames, list(checks), {claim.id: claim}))
    return sum(len(file.marks) for file in check_files(checkout.root, [checkout.root], checker))
