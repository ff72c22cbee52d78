"""Ports, labels, branches, defaults, limits and counts."""

import re
from collections.abc import Iterator

from inforce.conflicts.facts.fact import Fact, Line, Sort
from inforce.text.negation_words import DENIALS
from inforce.text.words import terms

_PORT = re.compile(r"(?i)(?:localhost:|127\.0\.0\.1:|\bport (?:is )?)(\d{4,5})\b((?:/[\w-]+)*)")
_QUOTED = r"\**[`\"“'](\w[\w:/ -]{1,40})[`\"”']\**"
_LABEL = re.compile(rf"(?i){_QUOTED} label\b|\blabel(?:l?ed)?(?: it| the \w+| your \w+)?(?: with| as)? {_QUOTED}")
_ABOUT_CHANGES = re.compile(r"(?i)\b(?:pull requests?|PRs?|branch(?:es)? (?:off|from))\b")
_TRUNKS = "main|master|develop|trunk"
_BASE_BRANCH = re.compile(
    r"(?i)\b(?:against|target(?:s|ing)?|into|off(?: of)?|from|to) (?:the )?"
    rf"(?:`(?:origin/)?({_TRUNKS}|dev)`|({_TRUNKS})(?= branch|[.,]|$))"
)
_OTHER_CHANGES = re.compile(rf"(?i)\b(?:{'|'.join(sorted(DENIALS))}|releas\w+|hotfix\w*|backport\w*)\b")
_VARIABLE = re.compile(r"\b[A-Z][A-Z\d]++(?:_[A-Z\d]++)+\b")
_DEFAULT = re.compile(r"(?i)\bdefaults?(?: value)?(?: to| is|:| of)? \(?[`\"]*([\w./:-]*\w)")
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
        yield Fact(Sort.PORT, f"the port of {route}" if route else "a port", port, port, line.about)


def labels(line: Line) -> Iterator[Fact]:
    found = ["".join(groups) for groups in _LABEL.findall(line.quote)] if "abel" in line.text else []
    if len(found) == 1:
        yield Fact(Sort.LABEL, "a label", found[0].lower(), found[0], line.about)


def base_branch(line: Line) -> Iterator[Fact]:
    if _ABOUT_CHANGES.search(line.text) and not _OTHER_CHANGES.search(f"{line.text} {line.heading}"):
        for name in map("".join, _BASE_BRANCH.findall(line.quote)):
            yield Fact(Sort.BRANCH, "the branch that changes go into", name.lower(), name)


def defaults(line: Line) -> Iterator[Fact]:
    """That of an environment variable, from a sentence or from a table's column."""
    names = set(_VARIABLE.findall(line.text))
    if len(names) != 1:
        return
    row = zip(_cells(line.lead), _cells(line.text), strict=False) if "|" in line.lead else ()
    values = [cell for column, cell in row if column.lower().startswith("default")] or _DEFAULT.findall(line.text)
    if len(values) == 1 and (setting := _SETTING.fullmatch(values[0])):
        yield Fact(Sort.DEFAULT, f"the default of {names.pop()}", setting["number"] or values[0].lower(), values[0])


def limits(line: Line) -> Iterator[Fact]:
    in_place = f"{line.heading} {line.text}"
    if not _UNIT_OF_A_LIMIT.search(in_place.lower()):
        return
    for subject, (name, another, number) in _LIMITS.items():
        if (found := number.search(line.text)) and name.search(in_place) and not another.search(in_place):
            yield Fact(Sort.LIMIT, subject, _NUMBERS.get(found[1].lower(), found[1]), found[1])


def counts(line: Line) -> Iterator[Fact]:
    """How many there are of something, as in "12 lint rules"."""
    for count in _COUNT.finditer(line.text) if not line.is_code else ():
        things = terms(count[2])
        is_a_name = len(things) >= len(count[2].split()) > 1 and _NOT_COUNTED.isdisjoint(things)
        if is_a_name and not _ESTIMATE.search(line.text[: count.start()]):
            yield Fact(Sort.COUNT, f"the number of {count[2].lower()}", count[1], count[1])


def _cells(row: str) -> list[str]:
    return [cell.strip('" ') for cell in row.strip("| ").split("|")]
