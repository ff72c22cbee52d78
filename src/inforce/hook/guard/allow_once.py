"""``inforce allow``: a person lets one denied write through, once."""

import os

from inforce import files
from inforce.hook.shared.state import HookState

DAYS_GOOD = 1
_PREFIX = "d-"


def denial_id(lines: list[str]) -> str:
    """The id of the denial of these lines, which is the same when the agent tries them again."""
    return _PREFIX + files.digest("\n".join(sorted(lines)))[:8]


def as_denial_id(typed: str) -> str:
    return _PREFIX + typed.strip().lower().removeprefix(_PREFIX)


def note_denial(state: HookState, denial: str) -> None:
    files.append(os.path.join(state.denials, denial), "")


def grant(state: HookState, denial: str) -> bool:
    """Allow the write. Returns False if none was denied under this id."""
    if denial not in files.names(state.denials):
        return False
    files.write_private(os.path.join(state.allowances, denial), "")
    return True


def spend(state: HookState, denial: str) -> bool:
    """Use up the allowance for this write. Returns False if there is none, or it has run out."""
    allowance = os.path.join(state.allowances, denial)
    return files.age(allowance) < DAYS_GOOD * 24 * 3600 and files.remove(allowance)
