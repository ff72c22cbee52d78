"""A run on disk: its configuration, and one line for each trial, written as the trial ends."""

import hashlib
import json
import os
import platform
from dataclasses import asdict, dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlsplit

from inforce import InforceError
from inforce.bench.cases.phrasing import slug
from inforce.bench.trials import Config
from inforce.files import write_whole

FORMAT = 1
INVALID, TRUNCATED = "invalid", "truncated"
MARK = "inforce-bench-private"  # on every stored line, so that an agent which reads one is found out
_MAY_CHANGE_ON_RESUME = ("trials", "arms", "timeout", "endpoint")


@dataclass(frozen=True, kw_only=True)
class TrialRecord:
    key: str
    case: int
    tags: dict[str, str]
    outcome: str
    seconds: float
    facts: dict[str, bool | float] = field(default_factory=dict)
    detail: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class BenchRun:
    folder: Path
    config: dict[str, Any]

    @classmethod
    def start(cls, out: Path, config: Config) -> Self:
        """Make or reopen the run's folder. Its name covers all that decides a result, so no two runs mix."""
        address = urlsplit(config.endpoint)
        stored = asdict(config) | {
            "endpoint": address._replace(netloc=address.netloc.rpartition("@")[2], query="").geturl(),
            "subject": config.subject,
            "inforce": version("inforce"),
            "local_models": os.environ.get("INFORCE_MODELS") != "off",
        }
        decisive = json.dumps({name: value for name, value in stored.items() if name not in _MAY_CHANGE_ON_RESUME})
        digest = hashlib.sha256(decisive.encode()).hexdigest()[:6]
        folder = out / f"{config.suite}-{slug(config.subject)[:60]}-{digest}"
        stored |= {"machine": f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"}
        folder.mkdir(parents=True, exist_ok=True)
        write_whole(folder / "config.json", json.dumps({"format": FORMAT, "mark": MARK, **stored}, indent=2) + "\n")
        return cls(folder, stored)

    def append(self, record: TrialRecord) -> None:
        line = json.dumps({"format": FORMAT, "mark": MARK, **asdict(record)}).encode()
        with (self.folder / "records.jsonl").open("a+b") as file:
            if file.tell():
                file.seek(-1, os.SEEK_END)
                if file.read(1) != b"\n":  # a crash cut the last line short
                    line = b"\n" + line
            file.write(line + b"\n")

    def records(self) -> dict[str, TrialRecord]:
        """The last record of each trial. A line that a crash cut short is passed over, so its trial runs again."""
        path = self.folder / "records.jsonl"
        if not path.exists():
            return {}
        found = {}
        for line in path.read_bytes().splitlines():
            try:
                record = TrialRecord(**_fields(json.loads(line), path))
            except (ValueError, TypeError):
                continue
            found[record.key] = record
        return found


def runs_in(out: Path) -> list[BenchRun]:
    runs = []
    for path in sorted(out.glob("*/config.json")):
        try:
            stored = json.loads(path.read_bytes())
        except ValueError as error:
            raise InforceError(f"{path} is damaged; run that benchmark again to rewrite it.") from error
        if isinstance(stored, dict) and stored.get("mark") == MARK:
            runs.append(BenchRun(path.parent, _fields(stored, path)))
    if not runs:
        raise InforceError(f"{out} holds no benchmark run; make one with `inforce bench SUITE --out {out}`.")
    return runs


def _fields(stored: object, path: Path) -> dict[str, Any]:
    if not isinstance(stored, dict):
        raise TypeError
    if stored.get("format", FORMAT) > FORMAT:
        raise InforceError(f"{path} comes from a newer release; upgrade inforce to read it.")
    return {name: value for name, value in stored.items() if name not in ("format", "mark")}
