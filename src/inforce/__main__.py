"""The entry point."""

import gc
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn


def main() -> int:
    # An argument parser is slow to load, and its exit status 2 would swallow the user's prompt.
    if sys.argv[1:2] == ["hook"] and "--help" not in sys.argv:
        _run_hook(sys.argv[2:])
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin, and our matrices are small
    if sys.argv[1:2] == ["ingest"]:
        gc.set_threshold(50_000)  # it makes many objects and few cycles
    from inforce.cli.app import run as run_command

    return run_command(sys.argv[1:])


def _run_hook(argv: list[str]) -> "NoReturn":
    """Collecting garbage and taking the interpreter down in good order would be a sixth of a hook's short life."""
    if "--wake" not in argv:  # that one waits for minutes
        gc.disable()
    from inforce.hook.main import run

    status = run(argv)  # it has closed its files and flushed its answer
    if sys.stderr:
        sys.stderr.flush()
    os._exit(status)


if __name__ == "__main__":
    sys.exit(main())
