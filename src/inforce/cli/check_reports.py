"""The formats in which `check` reports: for a person, as JSON, as GitHub annotations and as SARIF."""

import json
import os
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from urllib.parse import quote

from inforce import FileFinding
from inforce.cli.output import safe
from inforce.core.json_values import to_plain

_SARIF_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_MOST_RESULTS = 25_000  # GitHub refuses a run with more
_RULES = {
    "retired-name": (
        "Retired name",
        "An accepted rename has retired this name.",
        "Use the new name, run `inforce check --fix`",
    ),
    "failed-check": ("Against a rule", "This goes against a rule that a person accepted.", "Follow the rule"),
}
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def as_text(findings: Sequence[FileFinding]) -> str:
    return safe("\n".join(map(_line, findings)))


def as_json(findings: Sequence[FileFinding]) -> str:
    distinct = {each.claim.id: each.claim for each in findings}
    claims = to_plain(distinct)  # each is encoded once, however many findings it has
    plain = (
        {
            "path": each.path,
            "line": each.line,
            "column": each.column,
            "found": each.found,
            "replacement": each.replacement,
            "claim": claims[each.claim.id],
            "check": to_plain(each.check),
            "advice": each.advice,
        }
        for each in findings
    )
    return "[" + ",\n ".join(map(json.dumps, plain)) + "]"


def as_annotations(findings: Sequence[FileFinding]) -> str:
    return safe("\n".join(map(_annotation, findings)))


def as_sarif(findings: Sequence[FileFinding]) -> str:
    from importlib.metadata import version

    rules = [
        {
            "id": rule,
            "shortDescription": {"text": title},
            "fullDescription": {"text": meaning},
            "help": {"text": f"{cure}, or add `inforce: ignore` to the line."},
        }
        for rule, (title, meaning, cure) in _RULES.items()
    ]
    seen: Counter[tuple[str, str]] = Counter()
    results = []
    for finding in sorted(findings, key=lambda each: each.warns)[:_MOST_RESULTS]:
        seen[finding.path, finding.fingerprint] += 1
        results.append(_result(finding, seen[finding.path, finding.fingerprint]))
    run: dict[str, object] = {
        "tool": {"driver": {"name": "inforce", "version": version("inforce"), "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "results": results,
    }
    if len(findings) > _MOST_RESULTS:
        note = {
            "level": "warning",
            "message": {"text": f"Only {_MOST_RESULTS:,} of {len(findings):,} findings are listed."},
        }
        run["invocations"] = [{"executionSuccessful": True, "toolExecutionNotifications": [note]}]
    return json.dumps({"$schema": _SARIF_SCHEMA, "version": "2.1.0", "runs": [run]})


FORMATS = {"text": as_text, "json": as_json, "github": as_annotations, "sarif": as_sarif}


def _line(finding: FileFinding) -> str:
    advice = f"warning: {finding.advice}" if finding.warns else finding.advice
    return f"{_shown_path(finding)}:{finding.line}:{finding.column}: {advice}  [{finding.claim.id}]"


def _shown_path(finding: FileFinding) -> str:
    """The path relative to the current folder, so that a terminal can open it."""
    return finding.path if os.path.isabs(finding.path) else os.path.relpath(finding.file)


def _rule(finding: FileFinding) -> str:
    return "retired-name" if finding.replacement else "failed-check"


def _level(finding: FileFinding) -> str:
    return "warning" if finding.warns else "error"


def _annotation(finding: FileFinding) -> str:
    """A workflow command. Its message repeats the place, since past ten annotations GitHub logs only the message."""
    path, (end_line, end_column) = _in_repository(finding), _end(finding)
    columns = f",col={finding.column},endColumn={end_column - 1}" if end_line == finding.line else ""
    place = f"file={path.translate(_IN_PROPERTY)},line={finding.line},endLine={end_line}{columns}"
    message = f"{path}:{finding.line}: {_explained(finding)}".translate(_IN_MESSAGE)
    return f"::{_level(finding)} {place},title={_RULES[_rule(finding)][0]}::{message}"


def _result(finding: FileFinding, occurrence: int) -> dict[str, object]:
    end_line, end_column = _end(finding)
    uri = finding.file.as_uri() if os.path.isabs(finding.path) else quote(os.fsencode(_in_repository(finding)))
    region = {"startLine": finding.line, "startColumn": finding.column, "endLine": end_line, "endColumn": end_column}
    return {
        "ruleId": _rule(finding),
        "level": _level(finding),
        "message": {"text": _explained(finding)},
        "locations": [{"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}],
        "partialFingerprints": {
            "inforceLine/v1": finding.fingerprint,
            "primaryLocationLineHash": f"{finding.fingerprint}:{occurrence}",  # the only one that GitHub reads
        },
    }


def _in_repository(finding: FileFinding) -> str:
    """The path from the top of the repository, which may be above the workspace. GitHub places a result by it."""
    top = _repository_of(finding.file.parent)
    return finding.file.relative_to(top).as_posix() if top else finding.path


@cache
def _repository_of(folder: Path) -> Path | None:
    return next((above for above in (folder, *folder.parents) if (above / ".git").exists()), None)


def _end(finding: FileFinding) -> tuple[int, int]:
    """The line on which it ends, and the column just after it."""
    *earlier, last = finding.found.splitlines() or [""]
    return finding.line + len(earlier), len(last) + (1 if earlier else finding.column)


def _explained(finding: FileFinding) -> str:
    ruled = f"in {finding.claim.place} (claim {finding.claim.id})."
    if finding.replacement:
        return f"{finding.advice}. The rename was ruled {ruled}"
    return f"{finding.advice} Ruled {ruled}"
