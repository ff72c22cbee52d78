"""A check in plain words."""

from inforce.core.checks import Check, CheckKind
from inforce.text.check_matcher import DIRECTLY, EXISTING, NEW, glob_of
from inforce.text.globs import PIPELINES, TESTS

_AGAINST = {"<=": "above", ">=": "below", "=": "to anything but"}


def described(check: Check) -> str:
    """One sentence, such as "Denies running `npm`, in web/."."""
    wanted = [_place(glob) for glob in check.paths if not glob.startswith("!")]
    exempt = [_place(glob[1:]) for glob in check.paths if glob.startswith("!")]
    parts = [f"{'Warns of' if check.warns else 'Denies'} {_act(check)}"]
    if wanted:
        parts.append(f"in {' or '.join(wanted)}")
    if exempt:
        parts.append(f"except in {' or '.join(exempt)}")
    return ", ".join(parts) + "."


def _act(check: Check) -> str:
    pattern = check.pattern
    match check.kind:
        case CheckKind.COMMAND if pattern.startswith("-"):
            return f"any command with `{pattern}`"
        case CheckKind.COMMAND if pattern.startswith(DIRECTLY):
            return f"running `{pattern.removeprefix(DIRECTLY)}` directly"
        case CheckKind.COMMAND:
            return f"running `{pattern}`"
        case CheckKind.DEPENDENCY:
            return f"importing, declaring or installing `{pattern}`"
        case CheckKind.CALL:
            return f"`{pattern}` in code"
        case CheckKind.PATH if pattern.startswith(NEW):
            return f"an agent's new files that match `{glob_of(pattern)}`"
        case CheckKind.PATH if pattern.startswith(EXISTING):
            return f"an agent's edits to existing files in `{glob_of(pattern)}`"
        case CheckKind.PATH:
            return f"an agent's edits to `{glob_of(pattern)}`"
        case CheckKind.VALUE:
            relation = next((relation for relation in _AGAINST if relation in pattern), "=")
            subject, _, value = pattern.partition(relation)
            return f"setting the {subject.strip()} {_AGAINST[relation]} {value.strip()}"
        case CheckKind.NAME:
            return f"the name “{pattern}”"
        case _:
            return f"lines that match `{pattern}`"


def _place(glob: str) -> str:
    if glob.endswith(f"**/{TESTS}"):
        return f"the tests in {glob.removesuffix(f'**/{TESTS}')}"
    return {TESTS: "tests", PIPELINES: "CI jobs"}.get(glob, glob)
