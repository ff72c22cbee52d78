"""Write a file so that a reader, or a crash, sees all of the old text or all of the new."""

import os
import secrets
from pathlib import Path


def write_whole(path: Path, text: str, only_new: bool = False) -> None:
    """With ``only_new``, raise FileExistsError rather than replace a file."""
    if only_new and path.exists():
        raise FileExistsError(path)
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}")
    try:
        draft.write_bytes(text.encode("utf-8"))
        if not (only_new and _linked(draft, path)):
            os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def _linked(draft: Path, path: Path) -> bool:
    """A hard link fails if the name is taken, which a rename does not. Some file systems have none."""
    try:
        os.link(draft, path)
    except FileExistsError:
        raise
    except OSError:
        return False
    return True
