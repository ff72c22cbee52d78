"""What ``sed`` or ``perl -pi`` would make of a file. Addresses are ignored, so a substitution applies to every line."""

import os
import re

from inforce import files
from inforce.hook.guard.changes import LARGEST_FILE, Change, edited, locate
from inforce.text.check_matcher.shell import Command, unescape

_MOST_EXPRESSIONS = 50
_MOST_LINES = 200
_LONGEST_LINE = 500
_CLASSES = {"digit": r"\d", "space": r"\s", "blank": r" \t", "alpha": "a-zA-Z", "alnum": r"a-zA-Z\d"}
_LITERAL_UNLESS_ESCAPED = "+?(){}|"  # in a basic regular expression


def edits_in_place(word: str) -> bool:
    is_short_option = word.startswith("-") and not word.startswith("--")
    return word.startswith("--in-place") or (is_short_option and "i" in word.partition(".")[0])


def changes(command: Command, operands: list[str], folder: str) -> list[Change]:
    located = [locate(folder, word) for word in operands]
    paths = list(filter(os.path.isfile, located)) or located[-1:]
    edits = [edit for word in operands for edit in _edits(word)]
    options = "".join(word.partition(".")[0] for word in command.words if word[:1] == "-")
    extended = command.program == "perl" or "E" in options or "r" in options
    found = []
    for path in paths if edits else ():
        text = files.read(path, LARGEST_FILE)
        replaced = [pair for old, new in edits for pair in _replaced(text, old, new, extended) or [("", new)]]
        found.append(edited(path, replaced, everywhere=True))
    return found


def _replaced(text: str, old: str, new: str, extended: bool) -> list[tuple[str, str]]:
    """Each text of the file that the substitution changes, and what it becomes. Nothing if that is not known."""
    if not old or (old in text and "&" not in new):
        return [(old, new)]
    import warnings

    template = re.sub(r"\\&|&|[\\$](\d)", lambda m: "&" if m[0] == r"\&" else rf"\g<{m[1] or 0}>", new)
    try:
        with warnings.catch_warnings(action="ignore"):
            pattern = re.compile(_for_python(old, extended))
        lines = [line for line in dict.fromkeys(text.splitlines()) if line and pattern.search(line[:_LONGEST_LINE])]
        return [
            (line, pattern.sub(template, line[:_LONGEST_LINE]) + line[_LONGEST_LINE:]) for line in lines[:_MOST_LINES]
        ]
    except (re.error, IndexError, OverflowError, RecursionError):
        return []


def _for_python(pattern: str, extended: bool) -> str:
    for name, characters in _CLASSES.items():
        pattern = pattern.replace(f"[:{name}:]", characters)
    if extended:
        return pattern
    swapped = {mark: f"\\{mark}" for mark in _LITERAL_UNLESS_ESCAPED}
    swapped |= {escaped: mark for mark, escaped in swapped.items()}
    return "".join(swapped.get(part, part) for part in re.findall(r"\\.|.", pattern))


def _edits(script: str) -> list[tuple[str, str]]:
    edits: list[tuple[str, str]] = []
    while script and len(edits) < _MOST_EXPRESSIONS and (found := _first_edit(script)):
        old, new, script = found
        edits.append((old, new))
    return edits


def _first_edit(expression: str) -> tuple[str, str, str] | None:
    """What the first expression takes out and puts in, and the expressions after it."""
    expression = expression.lstrip()
    if expression.startswith("/"):
        expression = expression[1:].partition("/")[2]
    expression = expression.lstrip("0123456789,$ ")
    verb, mark = expression[:1], expression[1:2]
    if verb in ("a", "i", "c") and mark in (" ", "\\"):
        return "", unescape(expression[2:].strip()), ""
    if verb == "s" and mark and not mark.isalnum():
        parts = expression.replace(f"\\{mark}", "\0").split(mark, 3)
        if len(parts) > 3:
            rest = parts[3].lstrip("gpIe0123456789; \n").replace("\0", f"\\{mark}")
            return parts[1].replace("\0", mark), unescape(parts[2]).replace("\0", mark), rest
    return None
