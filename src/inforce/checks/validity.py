"""Refuse a bad pattern or glob when it is given, since it would otherwise fail for the whole team later."""

import re
import subprocess
import sys
from dataclasses import replace

from inforce.core.checks import Check, CheckKind
from inforce.core.errors import InforceError
from inforce.text.check_matcher import DIRECTLY, PACKAGE_NAME, glob_of
from inforce.text.globs import MOST_CHOICES

_LONGEST = 200
_MOST_PATHS = 50
_TRIAL_SECONDS = 20


def usable(check: Check) -> Check:
    """The check, tidied. Raises InforceError with what is wrong."""
    if check.kind not in list(CheckKind):
        raise InforceError(f"There is no kind of check {check.kind!r}; use one of {', '.join(CheckKind)}.")
    kind = CheckKind(check.kind)
    pattern = check.pattern if kind is CheckKind.PATTERN else " ".join(check.pattern.split())
    if not pattern or len(pattern) > _LONGEST or not pattern.replace("\t", "").isprintable():
        raise InforceError(f"A pattern must be one line of 1 to {_LONGEST} characters.")
    if len(check.paths) > _MOST_PATHS:
        raise InforceError(f"A check takes at most {_MOST_PATHS} globs.")
    for glob in check.paths:
        _check_glob(glob.removeprefix("!"))
    _check_pattern(kind, pattern)
    return replace(check, kind=kind, pattern=pattern, paths=tuple(check.paths))


def _check_pattern(kind: CheckKind, pattern: str) -> None:
    if kind is CheckKind.PATTERN:
        _check_expression(pattern)
    elif kind is CheckKind.PATH:
        _check_glob(glob_of(pattern))
    elif kind is CheckKind.VALUE:
        from inforce.text.check_matcher.values.bounds import Bound

        try:
            Bound(pattern)
        except ValueError as error:
            raise InforceError(f'That is no value: {error}, as in "upload size <= 10 MB".') from None
    elif kind is CheckKind.DEPENDENCY and not re.fullmatch(PACKAGE_NAME, pattern):
        raise InforceError("A dependency is one package's name, such as lodash or github.com/pkg/errors.")
    elif not all(re.search(r"\w|!!", part.removeprefix(DIRECTLY)) for part in pattern.split("|")):
        raise InforceError(f"A {kind} needs a name, such as {'npm' if kind is CheckKind.COMMAND else 'console.log'}.")


def _check_glob(glob: str) -> None:
    if not glob.strip("/") or glob != glob.strip() or len(glob) > _LONGEST or not glob.isprintable():
        problem = f"it must be one line of 1 to {_LONGEST} characters, with no space at either end"
    elif "\\" in glob:
        problem = "part folders with /"
    elif glob.startswith("!") or ".." in glob.split("/"):
        problem = "it must name paths inside the workspace"
    elif glob.count("{") != glob.count("}") or glob.count("[") != glob.count("]"):
        problem = "a bracket is not closed"
    elif (glob.count(",") + 1) ** glob.count("{") > MOST_CHOICES:
        problem = "it has too many choices"
    else:
        return
    raise InforceError(f"The glob {glob!r} cannot be used: {problem}.")


def _check_expression(pattern: str) -> None:
    try:
        matches_anything = re.compile(pattern).match("")
    except (re.error, OverflowError, RecursionError) as error:
        raise InforceError(
            f"The pattern is not a regular expression ({error}); escape its special characters."
        ) from None
    if matches_anything:
        raise InforceError("A pattern must match something: this one also matches an empty line.")
    if _can_backtrack(pattern) and not _is_quick(pattern):
        raise InforceError("That pattern can take very long on some lines; remove its nested or overlapping repeats.")


def _can_backtrack(pattern: str) -> bool:
    """Whether the pattern has two repeats or a repeated group, not counting escaped signs and character classes."""
    marks = re.sub(r"\\.|\[[^\]]*\]", "x", pattern)
    return len(re.findall(r"[*+{]", marks)) > 1 or bool(re.search(r"\)[*+{]", marks))


def _is_quick(pattern: str) -> bool:
    try:
        trial = subprocess.run(
            [sys.executable, "-P", "-m", "inforce.checks.pattern_trial"],
            input=pattern.encode(),
            capture_output=True,
            timeout=_TRIAL_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        return False
    return trial.returncode == 0
