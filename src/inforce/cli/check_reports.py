"""The formats in which `check` reports: for a person, as JSON, as GitHub annotations and as SARIF."""

import json
import os
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from urllib.parse import quote

from inforce.checks.baseline import fingerprint
from inforce.checks.files import CheckedFile
from inforce.cli.output import safe
from inforce.core.claims import Claim
from inforce.core.plain import to_plain
from inforce.text.names.uses import Use

_SARIF_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_RULE = "retired-name"
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def as_text(files: Sequence[CheckedFile], renames: Sequence[Claim]) -> str:
    lines = []
    for file in files:
        path = shown_path(file)
        lines += [f"{path}:{use.line}:{use.column}: {_advice(use)}  [{renames[use.pair].id}]" for use in file.uses]
    return safe("\n".join(lines))


def as_json(files: Sequence[CheckedFile], renames: Sequence[Claim]) -> str:
    claims = [to_plain(claim) for claim in renames]
    findings = (
        {
            "path": file.path,
            "line": use.line,
            "column": use.column,
            "found": use.found,
            "replacement": use.replacement,
            "claim": claims[use.pair],
        }
        for file in files
        for use in file.uses
    )
    return "[" + ",\n ".join(map(json.dumps, findings)) + "]"


def as_annotations(files: Sequence[CheckedFile], renames: Sequence[Claim]) -> str:
    return safe("\n".join(line for file in files for line in _annotations(file, renames)))


def as_sarif(files: Sequence[CheckedFile], renames: Sequence[Claim]) -> str:
    from importlib.metadata import version

    rule = {
        "id": _RULE,
        "shortDescription": {"text": "Retired name"},
        "fullDescription": {"text": "An accepted rename has retired this name."},
        "help": {"text": "Use the new name, run `inforce check --fix`, or add `inforce: ignore` to the line."},
    }
    run = {
        "tool": {"driver": {"name": "inforce", "version": version("inforce"), "rules": [rule]}},
        "columnKind": "unicodeCodePoints",
        "results": [_result(file, use, renames[use.pair]) for file in files for use in file.uses],
    }
    return json.dumps({"$schema": _SARIF_SCHEMA, "version": "2.1.0", "runs": [run]})


FORMATS = {"text": as_text, "json": as_json, "github": as_annotations, "sarif": as_sarif}


def shown_path(file: CheckedFile) -> str:
    """Relative to the current folder, so that a terminal can open it."""
    return file.path if os.path.isabs(file.path) else os.path.relpath(file.file)


def _annotations(file: CheckedFile, renames: Sequence[Claim]) -> Iterator[str]:
    path = _in_repository(file).translate(_IN_PROPERTY)
    for use in file.uses:
        end_line, end_column = _end(use)
        columns = f",col={use.column},endColumn={end_column - 1}" if end_line == use.line else ""
        message = _explained(use, renames[use.pair]).translate(_IN_MESSAGE)
        yield f"::error file={path},line={use.line},endLine={end_line}{columns},title=Retired name::{message}"


def _result(file: CheckedFile, use: Use, claim: Claim) -> dict[str, object]:
    end_line, end_column = _end(use)
    uri = file.file.as_uri() if os.path.isabs(file.path) else quote(os.fsencode(_in_repository(file)))
    region = {"startLine": use.line, "startColumn": use.column, "endLine": end_line, "endColumn": end_column}
    return {
        "ruleId": _RULE,
        "level": "error",
        "message": {"text": _explained(use, claim)},
        "locations": [{"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}],
        "partialFingerprints": {"inforceLine/v1": fingerprint(file.text, use)},
    }


def _in_repository(file: CheckedFile) -> str:
    """GitHub places a result by its path from the top of the repository, which may be above the workspace."""
    top = _repository_of(file.file.parent)
    return file.file.relative_to(top).as_posix() if top else file.path


@cache
def _repository_of(folder: Path) -> Path | None:
    return next((above for above in (folder, *folder.parents) if (above / ".git").exists()), None)


def _end(use: Use) -> tuple[int, int]:
    """The line on which the use ends, and the column just after it."""
    *earlier, last = use.found.splitlines()
    return use.line + len(earlier), len(last) + (1 if earlier else use.column)


def _advice(use: Use) -> str:
    return f'"{_one_line(use.found)}" is now "{_one_line(use.replacement)}"'


def _explained(use: Use, claim: Claim) -> str:
    return f"{_advice(use)}. The rename was ruled in {claim.place} (claim {claim.id})."


def _one_line(name: str) -> str:
    return name if name.isprintable() else " ".join(line.lstrip(" \t>#/*;") for line in name.splitlines())
