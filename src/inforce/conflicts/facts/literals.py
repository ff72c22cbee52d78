"""Ports, labels, branches, defaults, limits and counts."""

import re
from collections.abc import Iterator

from inforce.conflicts.facts.fact import Fact, FactKind, Line
from inforce.text.negation_words import DENIALS
from inforce.text.words import terms

# "localhost:3000/admin", "port 8080"
_PORT = re.compile(r"(?i)(?:localhost:|127\.0\.0\.1:|\bport (?:is )?)(\d{4,5})\b((?:/[\w-]+)*)")
_QUOTED = r"\**[`\"“'](\w[\w:/ -]{1,40})[`\"”']\**"
# 'the "needs review" label', "label it as `bug`"
_LABEL = re.compile(rf"(?i){_QUOTED} label\b|\blabel(?:l?ed)?(?: it| the \w+| your \w+)?(?: with| as)? {_QUOTED}")
_ABOUT_CHANGES = re.compile(r"(?i)\b(?:pull requests?|PRs?|branch(?:es)? (?:off|from))\b")
_TRUNKS = "main|master|develop|trunk"
# "against `main`", "off the develop branch"
_BASE_BRANCH = re.compile(
    r"(?i)\b(?:against|target(?:s|ing)?|into|off(?: of)?|from|to) (?:the )?"
    rf"(?:`(?:origin/)?({_TRUNKS}|dev)`|({_TRUNKS})(?= branch|[.,]|$))"
)
_OTHER_CHANGES = re.compile(rf"(?i)\b(?:{'|'.join(sorted(DENIALS))}|releas\w+|hotfix\w*|backport\w*)\b")
_VARIABLE = re.compile(r"\b[A-Z][A-Z\d]++(?:_[A-Z\d]++)+\b")  # LOG_LEVEL
# "defaults to `30s`", "default: true"
_DEFAULT = re.compile(r"(?i)\bdefaults?(?: value)?(?: to| is|:| of)? \(?[`\"]*([\w./:-]*\w)")
# The defaults that can be compared: "30s", "true", "redis:6379".
_SETTING = re.compile(r"(?i)(?P<number>\d+) ?(?:s|ms)?|true|false|[a-z][\w./:-]*\d[\w./:-]*")
# For each limit: the words that name it, those that show that another is meant, and its number.
_LIMITS = {
    subject: [re.compile(pattern, re.IGNORECASE) for pattern in patterns]
    for subject, patterns in {
        "the length of a commit's subject": (
            r"\bsubject line|\bcommit.*\b(?:subject|first line|summary|title|header)\b",
            r"\bbody\b|\bwrap",
            r"\b([1-9]\d\d?)[ -]char",
        ),
        "the length of a line": (
            r"\bline[ -](?:length|width|limit)|\bchar\w* per line",
            r"\b(?:commit|markdown|body|comments?|docstrings?|exceed)\b",
            r"\b([7-9]\d|1\d\d)\b",
        ),
        "the length of a file": (
            r"\bfiles?\b(?! changed)",
            r"\b(?:PRs?|pull requests?|diffs?|tests?|docs?|skills?|read\w*|split\w*|md)\b",
            r"(?:\b(?:under|below|max|maximum|exceed|at most|limit)\W+(?:of )?|[<≤] ?)([1-9]\d{2,3}) (?:lines|LOC)",
        ),
        "the least test coverage": (
            r"(?=.*\b(?:tests?|code|line|unit) coverage)"
            r".*(?:\b(?:minimum|at least|must|requir|threshold|maintain)|[>≥]|%\+)",
            r"\b(?:critical|new|for|branch\w*|achieved|current\w*)\b",
            r"\b([5-9]\d) ?%",
        ),
        "the number of approvals for a change": (
            r"\b(?:pull requests?|PRs?|merg\w+)\b",
            r"\b(?:if|for|when|that|which)\b",
            r"\b(?:at least|requires?|needs?|minimum of) (one|two|three|[123]) (?:\w+ ){0,2}approv",
        ),
    }.items()
}
_UNIT_OF_A_LIMIT = re.compile(r"char|line|loc\b|%|approv")
# A number from 4 to 999 and a plural: "12 lint rules".
_COUNT = re.compile(r"(?<![^\s(])([4-9]|[1-9]\d\d?) ((?:[A-Za-z][A-Za-z-]+ ){0,2}?[a-z]{2,}[^\Wsui]s)\b(?!-)")
_ESTIMATE = re.compile(r"(?i)\b(?:than|to|about|around|over|under|least|most|first|last|top|next|with|in|for|\w+\d) $")
# Amounts have their own comparison, and the size of a code base changes by the day.
_NOT_COUNTED = frozenset(
    terms("second minute hour day week month year time byte bit character char token line file test commit step point")
)
_NUMBERS = {"one": "1", "two": "2", "three": "3"}


def ports(line: Line) -> Iterator[Fact]:
    found = _PORT.findall(line.text)
    if len(set(found)) == 1 and not line.is_code:
        port, route = found[0]
        yield Fact(FactKind.PORT, f"the port of {route}" if route else "a port", port, port, line.about)


def labels(line: Line) -> Iterator[Fact]:
    found = ["".join(groups) for groups in _LABEL.findall(line.quote)] if "abel" in line.text else []
    if len(found) == 1:
        yield Fact(FactKind.LABEL, "a label", found[0].lower(), found[0], line.about)


def base_branch(line: Line) -> Iterator[Fact]:
    if _ABOUT_CHANGES.search(line.text) and not _OTHER_CHANGES.search(f"{line.text} {line.heading}"):
        for name in map("".join, _BASE_BRANCH.findall(line.quote)):
            yield Fact(FactKind.BRANCH, "the branch that changes go into", name.lower(), name)


def defaults(line: Line) -> Iterator[Fact]:
    """The default of an environment variable, from a sentence or from a table's column."""
    names = set(_VARIABLE.findall(line.text))
    if len(names) != 1:
        return
    row = zip(_cells(line.lead), _cells(line.text), strict=False) if "|" in line.lead else ()
    values = [cell for column, cell in row if column.lower().startswith("default")] or _DEFAULT.findall(line.text)
    if len(values) == 1 and (setting := _SETTING.fullmatch(values[0])):
        yield Fact(FactKind.DEFAULT, f"the default of {names.pop()}", setting["number"] or values[0].lower(), values[0])


def limits(line: Line) -> Iterator[Fact]:
    with_heading = f"{line.heading} {line.text}"
    if not _UNIT_OF_A_LIMIT.search(with_heading.lower()):
        return
    for subject, (name, another, number) in _LIMITS.items():
        found = number.search(line.text)
        if found and name.search(with_heading) and not another.search(with_heading):
            yield Fact(FactKind.LIMIT, subject, _NUMBERS.get(found[1].lower(), found[1]), found[1])


def counts(line: Line) -> Iterator[Fact]:
    """How many there are of something, as in "12 lint rules"."""
    if line.is_code:
        return
    for count in _COUNT.finditer(line.text):
        things, written = terms(count[2]), count[2].split()
        has_stop_words = len(things) < len(written)
        is_a_name = len(written) > 1 and not has_stop_words and _NOT_COUNTED.isdisjoint(things)
        if is_a_name and not _ESTIMATE.search(line.text[: count.start()]):
            yield Fact(FactKind.COUNT, f"the number of {count[2].lower()}", count[1], count[1])


def _cells(row: str) -> list[str]:
    return [cell.strip('" ') for cell in row.strip("| ").split("|")]
