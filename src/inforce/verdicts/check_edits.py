"""Changes to the checks that claims have, or would get, as the motions of one verdict."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from inforce.checks.listing import of_claim
from inforce.core.checks import Check, CheckKind
from inforce.core.errors import InforceError, NotFoundError
from inforce.core.event_bodies import Action
from inforce.core.motions import Motion
from inforce.ledger.checkout import Checkout


@dataclass(frozen=True, slots=True, kw_only=True)
class CheckEdit:
    """The arguments of ``Workspace.edit_checks``."""

    add: tuple[tuple[CheckKind, str], ...]
    remove: tuple[str, ...]
    drop: bool
    paths: tuple[str, ...]
    everywhere: bool
    warns: bool | None


def motions_for(checkout: Checkout, claim_ids: Iterable[str], edit: CheckEdit) -> list[Motion]:
    """One acceptance for each claim, with its checks as the edit leaves them."""
    listed = (of_claim(checkout, id, count=False) for id in claim_ids)
    present = {each.claim.id: each.checks for each in listed}
    unknown = set(edit.remove).difference(check.pattern for checks in present.values() for check in checks)
    if present and unknown:
        first = next(iter(present))
        raise NotFoundError(f"It has no check {min(unknown)!r}; `inforce checks {first} --json` gives the patterns.")
    if not all(present.values()) and not (edit.add or edit.drop):
        raise InforceError("Its sentence gives no check; write one with `inforce enforce ID --add KIND PATTERN`.")
    return [Motion(Action.ACCEPT, claim, checks=_edited(claim, checks, edit)) for claim, checks in present.items()]


def _edited(claim: str, checks: tuple[Check, ...], edit: CheckEdit) -> tuple[Check, ...]:
    kept = [] if edit.drop else [check for check in checks if check.pattern not in edit.remove]
    added = [Check(claim=claim, kind=kind, pattern=pattern) for kind, pattern in edit.add]
    if added:
        return (*kept, *(_adjusted(check, edit) for check in added))
    return tuple(_adjusted(check, edit) for check in kept)


def _adjusted(check: Check, edit: CheckEdit) -> Check:
    """The check with the edit's paths and severity. New paths replace the old ones, but exemptions add up."""
    if edit.everywhere:
        kept: tuple[str, ...] = ()
    elif all(map(_exempts, edit.paths)):
        kept = check.paths
    else:
        kept = tuple(filter(_exempts, check.paths))
    warns = check.warns if edit.warns is None else edit.warns
    return replace(check, paths=tuple(dict.fromkeys([*kept, *edit.paths])), warns=warns)


def _exempts(glob: str) -> bool:
    return glob.startswith("!")
