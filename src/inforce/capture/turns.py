"""A session's last few turns, which give "make it 16" its subject. They stay on this machine, and not for long."""

import json
import shutil
import time
from contextlib import suppress
from pathlib import Path

from inforce.core.identity import short_id
from inforce.files import write_whole
from inforce.ledger.checkout import Checkout

_KEPT = 6
_KEPT_CHARACTERS = 2000
_KEPT_SECONDS = 24 * 3600


def earlier(checkout: Checkout, session: str) -> list[str]:
    """The session's recent decisions, then its recent turns, oldest first."""
    kept = _load(_file(checkout, session)) if checkout.root else {}
    return [*kept.get("decisions", ()), *kept.get("turns", ())]


def remember(checkout: Checkout, session: str, texts: list[str], decided: bool = False) -> None:
    if checkout.root is None or not texts:
        return
    file, key = _file(checkout, session), "decisions" if decided else "turns"
    kept = _load(file)
    kept[key] = [*kept.get(key, ()), *(text[-_KEPT_CHARACTERS:] for text in texts)][-_KEPT:]
    with suppress(OSError):  # without them a later fragment is passed over, and nothing is lost
        if not file.parent.exists():
            file.parent.mkdir(parents=True)
            for stale in sorted(file.parent.parent.iterdir())[:-2]:
                shutil.rmtree(stale)
        write_whole(file, json.dumps(kept))


def forget_all(checkout: Checkout) -> None:
    shutil.rmtree(checkout.folder / "turns", ignore_errors=True)


def _file(checkout: Checkout, session: str) -> Path:
    return checkout.folder / "turns" / str(int(time.time() // _KEPT_SECONDS)) / f"{short_id(session)}.json"


def _load(file: Path) -> dict[str, list[str]]:
    yesterday = file.parent.with_name(str(int(file.parent.name) - 1)) / file.name
    for path in (file, yesterday):
        with suppress(OSError, ValueError):
            return dict(json.loads(path.read_bytes()))
    return {}
