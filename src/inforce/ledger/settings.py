"""``inforce.toml``: the committed workspace id and rules."""

import tomllib
import uuid
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Any, TypeVar

from inforce import home
from inforce.core.checks import GUARD_RULES
from inforce.core.errors import InforceError
from inforce.core.sources import Authority, Status
from inforce.files import write_whole

FORMAT = 1
GUARD_MODES = ("observe", "warn", "deny")
_LAPSE_DAYS = 14
_BRIEF_TOKENS, _FEWEST_BRIEF_TOKENS = 900, 100

_TEMPLATE = """\
# Commit this file. The id names the workspace and grants nothing.
version = {format}
id = "{id}"

# Say what a file does not say of itself. The last matching entry wins.
# [[sources]]
# glob = "docs/scratch/**"
# authority = "informal"  # policy, guidance or informal
# status = "proposed"     # standing, proposed or retired

# [sessions]
# lapse_days = {lapse_days}  # how long an unreviewed decision stands

# [brief]
# tokens = {brief_tokens}  # the budget for what an agent is told as its session starts

# What happens when an agent is about to write one of these: observe, warn or deny.
# [guard]
{guard}"""

Choice = TypeVar("Choice", bound=StrEnum)


@dataclass(frozen=True, slots=True)
class Override:
    matches: Callable[[str], bool]
    status: Status | None
    authority: Authority | None


@dataclass(frozen=True, slots=True)
class Settings:
    lapse_days: float = _LAPSE_DAYS
    guard: dict[str, str] = field(default_factory=lambda: dict.fromkeys(GUARD_RULES, "deny"))
    sources: tuple[Override, ...] = ()
    brief_tokens: int = _BRIEF_TOKENS

    def overrides(self, path: str) -> tuple[Status | None, Authority | None]:
        status = authority = None
        for entry in self.sources:
            if entry.matches(path):
                status, authority = entry.status or status, entry.authority or authority
        return status, authority


def write_new(root: Path) -> None:
    guard = "".join(f'# {rule} = "deny"\n' for rule in GUARD_RULES)
    text = _TEMPLATE.format(
        format=FORMAT, id=uuid.uuid4(), lapse_days=_LAPSE_DAYS, brief_tokens=_BRIEF_TOKENS, guard=guard
    )
    write_whole(root / home.SETTINGS_FILE, text, only_new=True)


def read(root: Path) -> Settings:
    return parse(home.settings_text(str(root)), str(root / home.SETTINGS_FILE))


def parse(text: str, name: str = home.SETTINGS_FILE) -> Settings:
    try:
        return _settings(tomllib.loads(text))
    except (TypeError, ValueError, RecursionError) as error:
        raise InforceError(f"{name} cannot be used: {error}. Correct it and try again.") from None


def _settings(data: dict[str, Any]) -> Settings:
    version = data.get("version", FORMAT)
    if version != FORMAT:
        raise ValueError(f"it has format {version!r} and this inforce reads {FORMAT}, so upgrade inforce")
    _table(data, "the file", "version", "id", "sessions", "guard", "sources", "brief")
    lapse_days = _table(data.get("sessions", {}), "[sessions]", "lapse_days").get("lapse_days", _LAPSE_DAYS)
    if not isinstance(lapse_days, int | float) or not 0 <= lapse_days <= 36500:
        raise ValueError("lapse_days must be a number of days from 0 to 36500")
    guard = _table(data.get("guard", {}), "[guard]", *GUARD_RULES)
    modes = {rule: _one_of(guard.get(rule, "deny"), rule, GUARD_MODES) for rule in GUARD_RULES}
    tokens = _table(data.get("brief", {}), "[brief]", "tokens").get("tokens", _BRIEF_TOKENS)
    if not isinstance(tokens, int) or tokens < _FEWEST_BRIEF_TOKENS:
        raise ValueError(f"the brief's tokens must be a whole number of {_FEWEST_BRIEF_TOKENS} or more")
    return Settings(lapse_days, modes, tuple(map(_override, data.get("sources", ()))), tokens)


def _override(entry: object) -> Override:
    from pathspec import GitIgnoreSpec

    table = _table(entry, "[[sources]]", "glob", "status", "authority")
    glob = table.get("glob")
    if not isinstance(glob, str):
        raise ValueError('each [[sources]] entry needs a glob, such as "notes/**"')
    matches = GitIgnoreSpec.from_lines([glob]).match_file
    return Override(matches, _choice(table, "status", Status), _choice(table, "authority", Authority))


def _table(value: object, name: str, *keys: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError(f"{name} must be a table")
    if unknown := sorted(value.keys() - set(keys)):
        raise ValueError(f"{name} has no setting {unknown[0]!r} (it has {', '.join(keys)})")
    return value


def _choice(table: dict[str, Any], key: str, choices: type[Choice]) -> Choice | None:
    return choices(_one_of(table[key], key, tuple(choices))) if key in table else None


def _one_of(value: object, key: str, choices: tuple[str, ...]) -> str:
    chosen = str(value).lower()
    if chosen not in choices:
        raise ValueError(f"{key} must be one of {', '.join(choices)}, not {value!r}")
    return chosen
