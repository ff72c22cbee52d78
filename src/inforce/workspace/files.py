"""Write a file so that a reader, or a crash, sees all of the old text or all of the new."""

import os
import secrets
from pathlib import Path


def write_whole(path: Path, text: str) -> None:
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}")
    try:
        draft.write_bytes(text.encode("utf-8"))
        os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)
