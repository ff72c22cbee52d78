"""Keeps the hooks' snapshots in step with the log."""

from __future__ import annotations

import shutil
from pathlib import Path
from typing import Any


def changed(checkout: Any) -> None:
    """Mark every checkout's snapshot stale."""
    folder = Path(checkout.folder, "hooks")
    if folder.is_dir():
        (folder / "changed").touch()


def purge(checkout: Any) -> None:
    """Drop every copy of a claim's text that the hooks keep."""
    shutil.rmtree(Path(checkout.folder, "hooks"), ignore_errors=True)
