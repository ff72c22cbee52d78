import argparse
import compileall
import os
import sys
import tempfile
from pathlib import Path

import inforce
from benchmarks import peers
from benchmarks.project import INFORCE
from benchmarks.speed import Speed
from benchmarks.timing import Table, run

PARTS = ["ingest", "ask", "hooks", "holds", "check", "scale"]


def main():
    parser = argparse.ArgumentParser("make bench ARGS=", description="Time inforce beside quilmem and mem0.")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--size", type=int, default=10_000, help="how many decisions are stored")
    parser.add_argument("--handbook", type=Path, help="also time the ingest of this folder")
    options = parser.parse_args()

    peers.install()
    run([INFORCE, "model", "--download"])
    compileall.compile_dir(Path(inforce.__file__).parent, quiet=1)  # as an install does
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["INFORCE_HOME"] = str(Path(scratch, "home"))
        speed = Speed(Path(scratch), Table(), options.size)
        try:
            for part in options.only:
                getattr(speed, part)()
            if options.handbook:
                speed.handbook(options.handbook)
        finally:
            speed.close()
    return not speed.table.all_met


if __name__ == "__main__":
    sys.exit(main())
