"""The rows of the speed table that use real documents, with the last release as a contender."""

import random
import shutil
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from inforce import Workspace
from speed import peers
from speed.project import Project
from speed.timing import interleaved, run, seconds

RELEASE = "e2a42de"
REPOSITORY = Path(__file__).parents[1]
QUESTIONS = [
    f"{opening} {topic}?"
    for opening in ("Who approves", "What is the deadline for", "Where do I ask about")
    for topic in ("travel expenses", "sick leave", "a new laptop", "training", "overtime", "a security incident")
]
EDITS = {
    "How often must the aquarium be cleaned?": "The aquarium must be cleaned every 11 days.",
    "How many kayaks may a team borrow?": "A team may borrow at most 3 kayaks.",
    "How long must sourdough be proofed?": "Sourdough must be proofed for 14 hours.",
    "What is the maximum weight of a telescope?": "The maximum weight of a telescope is 9 kg.",
    "How long are piano lessons?": "Piano lessons are 45 minutes long.",
}


def time_handbook(folder, scratch, table):
    ours = Project(_copy(folder, scratch / "handbook"))
    released = Project(_copy(folder, scratch / "handbook-released"), command=_released_command())
    before, now = (project.run("ingest", ".").seconds for project in (released, ours))
    table.ratio("Ingest a handbook", now, f"inforce {RELEASE}", before, 0.7)
    workspace = Workspace.open(ours.root)
    try:
        _time_asking(workspace, scratch, table)
        _time_editing(workspace, table)
        _time_holding(ours, table)
    finally:
        ours.stop_worker()


def _time_asking(workspace, scratch, table):
    (scratch / "handbook-peer").mkdir()
    mem0 = peers.Peer("mem0", scratch / "handbook-peer")
    mem0.seconds("load", [claim.statement for claim in workspace.claims()])
    contenders = {"ours": lambda q: seconds(workspace.ask, q), "mem0": lambda q: mem0.seconds("search", q)}
    interleaved(QUESTIONS[:3], **contenders)
    warm = interleaved(QUESTIONS[3:], **contenders)
    mem0.close()
    table.ratio("Warm `ask` on it", warm["ours"], "mem0's search", warm["mem0"], 1)


def _time_editing(workspace, table):
    pages, laps = [page for page in workspace.sources() if page.status == "standing" and page.path.endswith(".md")], []
    for (question, rule), source in zip(EDITS.items(), random.Random(0).sample(pages, len(EDITS)), strict=True):
        with open(workspace.root / source.path, "a", encoding="utf-8") as page:
            page.write(f"\n\n{rule}\n")
        start = time.perf_counter()
        answer = workspace.ask(question)
        is_new = answer.governing is not None and answer.governing.quote == rule
        laps.append(time.perf_counter() - start if is_new else float("inf"))
    table.limit("From saving a page to the new answer", median(laps), 2, "s")


def _time_holding(project, table):
    workspace, laps = Workspace.open(project.root), []
    for number, setting in enumerate(("drain", "retry", "bake", "freeze", "grace", "lease", "flush", "sweep")):
        workspace.decide(f"The Quillon {setting} window is 43 minutes.", session=setting)
        project.run("sync")
        if number < 3:
            project.stop_worker()
        laps.append(project.seconds_to_hold(f"The Quillon {setting} window is 16 minutes."))
    table.limit("Decision to hold with it loaded, warm", median(laps[3:]), 1, "s")
    table.limit("The same, from cold", median(laps[:3]), 3, "s")
    table.limit("Worker's memory with it loaded", project.worker_megabytes(), 500, "MB")


def _copy(folder, target):
    shutil.copytree(folder, target, copy_function=shutil.copyfile)
    for inner in (target, *filter(Path.is_dir, target.rglob("*"))):
        inner.chmod(0o755)
    return target


def _released_command():
    environment = REPOSITORY / ".tools" / f"release-{RELEASE}"
    command = environment / "bin" / "inforce"
    if not command.exists():
        subprocess.run([sys.executable, "-m", "venv", environment], check=True)
        archive = environment / "inforce.tar.gz"
        subprocess.run(["git", "archive", "--prefix=inforce/", "-o", archive, RELEASE], cwd=REPOSITORY, check=True)
        subprocess.run([environment / "bin" / "pip", "install", "--quiet", archive], check=True)
    run([command, "model", "--download"])
    return command
