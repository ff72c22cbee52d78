"""Which server this machine has joined for a workspace, and with what token. It is never in a committed file."""

import json
from dataclasses import dataclass, field
from pathlib import Path

from inforce.core.errors import InforceError
from inforce.core.json_values import from_plain, to_plain
from inforce.files import PRIVATE, write_whole
from inforce.store.roles import Role

FILE = "team.json"
_FORMAT = 1


class TeamError(InforceError):
    """The team server cannot be reached, or will not do this."""


@dataclass(frozen=True, slots=True)
class Membership:
    url: str
    token: str = field(repr=False)
    name: str
    role: Role


def read(folder: Path) -> Membership | None:
    try:
        stored = json.loads((folder / FILE).read_bytes())
        if stored["version"] != _FORMAT:
            raise TeamError(f"{folder / FILE} was written by a newer inforce; upgrade inforce.")
        return from_plain(Membership, stored)
    except FileNotFoundError:
        return None
    except (OSError, ValueError, TypeError, KeyError):
        raise TeamError(f"{folder / FILE} cannot be read; run `inforce join URL` again.") from None


def write(folder: Path, membership: Membership) -> None:
    folder.chmod(0o700)
    write_whole(folder / FILE, json.dumps({"version": _FORMAT, **to_plain(membership)}), mode=PRIVATE)


def remove(folder: Path) -> None:
    (folder / FILE).unlink(missing_ok=True)
