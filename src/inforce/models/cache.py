"""Where models lie once they are ready to run: among the Hugging Face cache's assets, each with a seal of checksums."""

import os
import zlib
from pathlib import Path

from inforce.models.catalogue import Model

GRAPH = "graph.onnx"
WORDS = "words.bin"
TOKENIZER = "tokenizer.json"
SEAL = "seal"
_FORMAT = 6  # raise it whenever the graph builders change


def folder(model: Model) -> Path:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache")
    hub_home = Path(os.environ.get("HF_HOME") or cache / "huggingface")
    assets = Path(os.environ.get("HF_ASSETS_CACHE") or hub_home / "assets")
    return Path(os.path.expanduser(assets)) / "inforce" / f"v{_FORMAT}" / model.name


def is_ready(model: Model) -> bool:
    place = folder(model)
    try:
        return (place / SEAL).read_bytes() == seal_of(place)
    except OSError:
        return False


def seal_of(place: Path) -> bytes:
    return " ".join(f"{_checksum(place / name):08x}" for name in (GRAPH, WORDS, TOKENIZER)).encode()


def _checksum(path: Path) -> int:
    total = 0
    with path.open("rb") as file:
        while chunk := file.read(1 << 18):
            total = zlib.crc32(chunk, total)
    return total
