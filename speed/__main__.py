import argparse
import compileall
import os
import sys
import tempfile
from pathlib import Path

import inforce
from speed import peers
from speed.generated import Generated
from speed.handbook import time_handbook
from speed.project import INFORCE
from speed.timing import Table, run

PARTS = ["ingest", "ask", "hooks", "guard", "holds", "check", "copies", "scale"]


def main():
    parser = argparse.ArgumentParser(
        "make bench ARGS=", description="Time inforce beside quilmem, mem0 and its last release."
    )
    parser.add_argument("--only", nargs="*", choices=PARTS, default=PARTS, help="with none, only the handbook")
    parser.add_argument("--size", type=int, default=10_000, help="how many decisions are stored")
    parser.add_argument("--handbook", type=Path, help="also time the work on these real documents")
    options = parser.parse_args()

    peers.install()
    run([INFORCE, "model", "--download"])
    compileall.compile_dir(Path(inforce.__file__).parent, quiet=1)  # as an install does
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["INFORCE_HOME"] = str(Path(scratch, "home"))
        os.environ["INFORCE_WAIT_SECONDS"] = "60"  # a slow worker then misses its target, and does not end the run
        speed = Generated(Path(scratch), Table(), options.size)
        try:
            for part in options.only:
                getattr(speed, part)()
                speed.stop_workers()  # so that none is busy during the next part
            if options.handbook:
                time_handbook(options.handbook, Path(scratch), speed.table)
        finally:
            speed.stop_workers()
    return not speed.table.all_met


if __name__ == "__main__":
    sys.exit(main())
