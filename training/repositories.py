"""Other people's files, which labels refer to by repository, commit and path. None of their text is committed."""

import json
import os
import subprocess
from collections.abc import Iterable
from pathlib import Path

CACHE = Path(os.environ.get("INFORCE_TRAINING_CACHE") or Path(__file__).with_name(".cache"))
LABELS = Path(__file__).with_name("labels")


def read_file(repository: str, commit: str, path: str) -> bytes:
    """The file's bytes, from a bare clone in the cache that is made on first use."""
    clone = CACHE / "repositories" / repository.replace("/", "+")
    if not clone.exists():
        address = f"https://github.com/{repository}.git"
        subprocess.run(["git", "clone", "--quiet", "--bare", "--filter=blob:none", address, clone], check=True)
    return subprocess.check_output(["git", "--git-dir", clone, "show", f"{commit}:{path}"])


def rows_of(file: Path) -> list[dict]:
    return list(map(json.loads, file.read_bytes().splitlines()))


def text_of(data: bytes) -> str:
    """The text in which a label's offsets count."""
    return data.decode("utf-8", "replace")


def write_files(folder: Path, files: Iterable[tuple[str, bytes]]) -> None:
    for path, data in files:
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)
