"""A session's last few turns, which give "make it 16" its subject. They stay on this machine, and not for long."""

import json
import shutil
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from inforce.core.identity import short_id
from inforce.core.json_values import from_plain, to_plain
from inforce.files import write_whole
from inforce.ledger.checkout import Checkout
from inforce.ledger.erasure.traces import TURNS_FOLDER

# Gives the statements of the speaker's unreviewed decisions in every session, by id. Few turns need them.
Proposals = Callable[[], Mapping[str, str]]

_KEPT = 12
_KEPT_CHARACTERS = 4000
_KEPT_SECONDS = 24 * 3600


@dataclass(frozen=True, slots=True)
class Turn:
    text: str
    by_agent: bool = False
    decisions: dict[str, str] = field(default_factory=dict)  # each one's statement, by its claim's id
    closing: str | None = None  # the id of the decision that the turn ends on, which "scrap that" would mean


def no_proposals() -> Mapping[str, str]:
    return {}


def earlier(checkout: Checkout, session: str) -> list[Turn]:
    """The session's remembered turns, oldest first."""
    if checkout.root is None:
        return []
    file = _file(checkout, session)
    yesterday = file.parent.with_name(str(int(file.parent.name) - 1)) / file.name
    for path in (file, yesterday):
        with suppress(OSError, TypeError, ValueError):
            return from_plain(list[Turn], json.loads(path.read_bytes()))
    return []


def remember(checkout: Checkout, session: str, turn: Turn) -> None:
    if checkout.root is None:
        return
    file = _file(checkout, session)
    latest = replace(turn, text=turn.text[-_KEPT_CHARACTERS:])
    kept = [*earlier(checkout, session), latest][-_KEPT:]
    with suppress(OSError):  # without them a later fragment is passed over, and nothing is lost
        if not file.parent.exists():
            file.parent.mkdir(parents=True)
            for stale in sorted(file.parent.parent.iterdir())[:-2]:
                shutil.rmtree(stale)
        write_whole(file, json.dumps(to_plain(kept)))


def _file(checkout: Checkout, session: str) -> Path:
    # The name differs from earlier releases', whose files have another shape and may be read by a worker of theirs.
    return checkout.folder / TURNS_FOLDER / str(int(time.time() // _KEPT_SECONDS)) / f"{short_id(session)}.turns.json"
