"""Clocks, and the table of results."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from statistics import median

BARE_PYTHON = [sys.executable, "-c", "pass"]


def seconds(call, *arguments):
    start = time.perf_counter()
    call(*arguments)
    return time.perf_counter() - start


@dataclass
class Run:
    seconds: float
    megabytes: float
    output: str


def run(command, stdin="", statuses=(0,), **options):
    """One whole process, from its start to its exit."""
    start = time.perf_counter()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, text=True, **pipes, **options) as process:
        process.stdin.write(stdin)
        process.stdin.close()
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in statuses:
        raise RuntimeError(f"{command} ended with status {process.returncode}")
    return Run(time.perf_counter() - start, usage.ru_maxrss / 1024, output)


def interleaved(inputs, **contenders):
    """Median seconds of each. They take turns, so a busy spell slows all of them alike."""
    laps = [[contender(each) for contender in contenders.values()] for each in inputs]
    return dict(zip(contenders, map(median, zip(*laps, strict=True)), strict=True))


def duration(taken):
    return f"{taken * 1000:.1f} ms" if taken < 1 else f"{taken:.1f} s"


class Table:
    """Prints Markdown rows as they are measured."""

    def __init__(self):
        self.all_met = True
        print("| Work | inforce | Beside | Ratio | Target | Met |\n|---|---|---|---|---|---|", flush=True)

    def ratio(self, work, ours, beside, theirs, most):
        cells = duration(ours), f"{beside}: {duration(theirs)}", f"{ours / theirs:.2f}", f"≤ {most:g}"
        self._row(work, *cells, met=ours <= most * theirs)

    def limit(self, work, ours, most, unit):
        self._row(work, f"{ours:.{0 if ours >= 100 else 2}f} {unit}", "", "", f"≤ {most:g} {unit}", met=ours <= most)

    def _row(self, *cells, met):
        self.all_met &= met
        print("|", " | ".join([*cells, "yes" if met else "no"]), "|", flush=True)
