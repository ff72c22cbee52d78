"""The entry point."""

import os
import sys


def main() -> int:
    # An argument parser is slow to load, and its exit status 2 would swallow the user's prompt.
    if sys.argv[1:2] == ["hook"] and "--help" not in sys.argv:
        from inforce.hook.main import run

        return run(sys.argv[2:])
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin, and our matrices are small
    from inforce.cli.app import run as run_command

    return run_command(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
