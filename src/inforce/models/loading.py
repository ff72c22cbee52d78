"""Load each model once in a process, fetching it first if need be."""

import logging
import os
import sys
import threading
import time
import zlib
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from inforce.core.errors import InforceError
from inforce.models import cache
from inforce.models.catalogue import Model

if TYPE_CHECKING:
    from inforce.models.inference import Network

_RETRY_AFTER_SECONDS = 600
_NETWORK_SETTINGS = ("HF_ENDPOINT", "HF_HUB_OFFLINE", "HF_HUB_CACHE", "HTTPS_PROXY", "https_proxy", "SSL_CERT_FILE")

_log = logging.getLogger("inforce")
_lock = threading.Lock()
_loaded: "dict[Model, Network]" = {}
_failed_at: dict[Model, float] = {}
_noticed = threading.Event()


def switched_off() -> bool:
    return os.environ.get("INFORCE_MODELS", "").strip().lower() in ("off", "0", "no", "false", "none")


def load(model: Model) -> "Network | None":
    if switched_off():
        _notice("Local models are off (INFORCE_MODELS), so only rules and full-text search are used.")
        return None
    if model in _loaded:
        return _loaded[model]
    with _lock:
        if model not in _loaded and not _is_recent(_failed_at.get(model, 0)):
            try:
                _loaded[model] = _open(model)
            except InforceError as error:
                _failed_at[model] = time.time()
                _notice(f"{error} Until then, rules and full-text search stand in for it.")
        return _loaded.get(model)


def fetch(model: Model) -> None:
    """Download and prepare a model in a child process, so that its imports and its peak of memory go with it."""
    import subprocess

    command = [sys.executable, "-P", "-m", "inforce.models.prepare", model.use]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    environment |= {"PYTHONUTF8": "1", "HF_HUB_DISABLE_TELEMETRY": "1"}
    try:
        child = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, env=environment, check=False)
    except OSError as error:
        raise _unavailable(model, str(error)) from error
    if child.returncode:
        cause = child.stdout.decode(errors="replace").strip() or "its preparation was interrupted"
        with suppress(OSError):
            _failure_note(model).write_text(cause, encoding="utf-8")
        raise _unavailable(model, cause)


def _open(model: Model) -> "Network":
    if not cache.is_ready(model):
        # Without the note, every command on an offline machine would wait for the network again.
        note = _failure_note(model)
        with suppress(OSError):
            if _is_recent(note.stat().st_mtime):
                raise _unavailable(model, note.read_text(encoding="utf-8", errors="replace"))
        fetch(model)
    try:
        from inforce.models.inference import Network

        return Network(model)
    except Exception as error:  # the runtime's errors share no narrower base
        raise _unavailable(model, f"it does not load: {' '.join(str(error).split())[:200]}") from error


def _failure_note(model: Model) -> Path:
    settings = repr([os.environ.get(name) for name in _NETWORK_SETTINGS]).encode()
    return cache.folder(model) / f"failed-{zlib.crc32(settings):08x}"


def _is_recent(moment: float) -> bool:
    return abs(time.time() - moment) < _RETRY_AFTER_SECONDS


def _unavailable(model: Model, cause: str) -> InforceError:
    return InforceError(f"The {model.use} model is unavailable ({cause}); `inforce model --download` tries again.")


def _notice(message: str) -> None:
    if not _noticed.is_set():
        _noticed.set()
        _log.warning(message)
