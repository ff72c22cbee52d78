"""The rows of the speed table that use generated decisions."""

import itertools
import os
import random
import time
from functools import cached_property
from statistics import median

from inforce import Action, Check, CheckKind, Kind, Motion, Workspace
from speed import peers
from speed.project import INFORCE, Project
from speed.timing import BARE_PYTHON, interleaved, run, seconds
from tests import load

SCAN_CUT_OFF = 120
WARM_UP_SECONDS = 5  # a new worker loads its models meanwhile
DRAFT = "# Runbook\n\nPage the on-call engineer, wait 5 minutes, then restart the service.\n" * 10
CODE = "import json\n\n\ndef load(path, retries=3):\n    return json.loads(open(path).read())\n" * 20
CHECKS = {  # a rule, and its check's pattern
    CheckKind.CALL: ("Never call `{}.send()`.", "{}.send"),
    CheckKind.COMMAND: ("Never run `{} push`.", "{} push"),
    CheckKind.DEPENDENCY: ("Never depend on `{}`.", "{}"),
    CheckKind.PATH: ("Never edit `{}/`.", "{}/**"),
    CheckKind.VALUE: ("The {} upload size must be at most 10 MB.", "{} upload size <= 10 MB"),
}
THINGS = ["Memo", "Board", "Ticket", "Ledger", "Digest", "Queue", "Panel", "Report", "Folder", "Bundle"]


class Generated:
    def __init__(self, scratch, table, size):
        self.scratch, self.table, self.size = scratch, table, size
        self.questions = [question for question, _ in load.questions(size, count=min(50, size // 30))]
        self.projects, self._with_guard = [], set()

    def ingest(self):
        project, first = self._stored
        self.table.ratio("Ingest, embed and scan", first.seconds, "quilmem's load and scan", self._quilmem[1], 0.5)
        again = median(project.run("ingest").seconds for _ in range(3))
        self.table.ratio("Ingest with nothing changed", again, "the first time", first.seconds, 0.03)

    def ask(self):
        project, mem0 = self._stored[0], peers.Peer("mem0", self.scratch)
        mem0.seconds("load", load.statements(self.size))
        workspace = Workspace.open(project.root)
        contenders = {"ours": lambda q: seconds(workspace.ask, q), "mem0": lambda q: mem0.seconds("search", q)}
        interleaved([question for question, _ in load.questions(self.size, seed=1, count=5)], **contenders)
        warm = interleaved(self.questions, **contenders)
        self.table.ratio("Warm `ask`", warm["ours"], "mem0's search", warm["mem0"], 0.5)
        mem0.close()
        cold = interleaved(
            self.questions[:7],
            ours=lambda question: project.run("ask", question).seconds,
            mem0=lambda question: run([*mem0.command, question], env=mem0.environment).seconds,
        )
        self.table.ratio("`inforce ask`, whole process", cold["ours"], "mem0's cold search", cold["mem0"], 0.4)
        bare = interleaved(self.questions, ours=lambda _: run([INFORCE, "--help"]).seconds, python=_bare_python)
        self.table.ratio("`inforce --help`", bare["ours"], "`python -c pass`", bare["python"], 8)

    def hooks(self):
        project, quilmem = self._guarded(self._stored[0]), self._quilmem[0]
        search = [peers.ENVIRONMENT / "bin/agentmem", "--db", quilmem.folder / "memory.db", "search", "--limit", "5"]
        took = interleaved(
            self.questions,
            **_hook_contenders(project),
            python=_bare_python,
            quilmem=lambda question: run([*search, question], env=quilmem.environment).seconds,
        )
        for hook in _hook_contenders(project):
            self.table.ratio(hook, took[hook], "`python -c pass`", took["python"], 3.5)
            self.table.ratio(hook, took[hook], "quilmem's cold search", took["quilmem"], 1)

    def guard(self):
        project = self._project("guard")
        names = [a + b for a, b in itertools.product(load.SYLLABLES, repeat=2)][::35][:200]
        checks = {
            CHECKS[kind][0].format(name): (kind, CHECKS[kind][1].format(name))
            for name, kind in zip(names, itertools.cycle(CHECKS))
        }
        workspace, motions = _ingested(project, checks), []
        for claim in workspace.claims():
            kind, pattern = checks[claim.quote]
            motions.append(Motion(Action.ACCEPT, claim.id, checks=(Check(claim=claim.id, kind=kind, pattern=pattern),)))
        workspace.rule(motions)
        project.run("sync")
        if "deny" not in project.write(f"{names[0]}.send(1)\n", name="app.py").output:
            raise RuntimeError("The checks are not enforced, so their time would mean nothing.")
        time.sleep(WARM_UP_SECONDS)
        calls = {
            "code": lambda: project.write(CODE, name="app.py"),
            "prose": lambda: project.write(DRAFT),
            "a command": lambda: project.shell("git add -A && pytest -q tests/ | tail -5"),
        }
        contenders = {what: lambda _, call=call: _after_a_pause(call) for what, call in calls.items()}
        took = interleaved(self.questions, **contenders, python=_bare_python)
        for what in calls:
            work = f"Write guard with {len(motions)} checks, on {what}"
            self.table.ratio(work, took[what], "`python -c pass`", took["python"], 3.5)

    def holds(self):
        project = self._stored[0]
        project.run("sync")
        clashes = iter(load.contradictions(self.size, count=16))
        cold = []
        for _ in range(5):
            project.stop_worker()
            cold.append(project.seconds_to_hold(next(clashes)[0]))
        warm = [project.seconds_to_hold(decision) for decision, _ in clashes]
        self.table.limit("Decision to hold, warm worker", median(warm), 1, "s")
        self.table.limit("Decision to hold, from cold", median(cold), 3, "s")
        self.table.limit("Worker's memory, warm", project.worker_megabytes(), 500, "MB")

    def check(self):
        project, rng = self._project("check"), random.Random(0)
        names = [
            f"{(a + b).title()} {rng.choice(THINGS)}" for a, b in itertools.pairwise(rng.choices(load.SYLLABLES, k=401))
        ]
        retired = names[::2]
        renames = [f'We renamed "{old}" to "{new}".' for old, new in zip(retired, names[1::2], strict=True)]
        workspace = _ingested(project, renames)
        accepted = workspace.claims(kind=Kind.RENAME)
        workspace.rule([Motion(Action.ACCEPT, claim.id) for claim in accepted])
        (self.scratch / "names").write_text("\n".join(retired), "utf-8")
        sentences = load.statements(self.size)
        (project.root / "text").mkdir()
        files = self.size // 10
        for number in range(files):  # 100 kB each, with one use of a retired name
            text = "\n".join(rng.choices(sentences, k=2400))[:100_000]
            (project.root / f"text/{number}.md").write_text(f"{text}\nOpen the {rng.choice(retired)}.\n", "utf-8")
        grep = ["grep", "-riF", "-f", self.scratch / "names", project.root / "text"]
        took = interleaved(
            range(3),
            ours=lambda _: project.run("check", "text", statuses=[1]).seconds,
            grep=lambda _: run(grep, env=os.environ | {"LC_ALL": "C.UTF-8"}).seconds,
        )
        work = f"`check`, {files // 10} MB and {len(accepted)} renames"
        self.table.ratio(work, took["ours"], "`grep -riF`", took["grep"], 5)

    def scale(self):
        (small, first), large = self._stored, self._project("large", 10 * self.size)
        ingested = large.run("ingest", "notes")
        self.table.ratio("Ingest, ten times the data", ingested.seconds, "the usual size", first.seconds, 12)
        self.table.limit("Its peak memory", ingested.megabytes, 1024, "MB")
        usual, tenfold = _hook_contenders(self._guarded(small)), _hook_contenders(self._guarded(large))
        for hook in usual:
            took = interleaved(self.questions, usual=usual[hook], tenfold=tenfold[hook], python=_bare_python)
            self.table.ratio(f"{hook}, ten times the data", took["tenfold"], "`python -c pass`", took["python"], 3.5)
            self.table.ratio(f"{hook}, ten times the data", took["tenfold"], "the usual size", took["usual"], 1.3)

    def copies(self):
        def ingested(files):
            project = self._project(f"copies-{files}")
            for number in range(files):
                rule = f"Application logs are kept for {(30, 90)[number % 2]} days."
                (project.root / f"{number}.md").write_text(f"# Note {number}\n\n{rule}\n", "utf-8")
            return project.run("ingest", ".").seconds, project.store_bytes()

        (few, small), (many, large) = ingested(self.size // 100), ingested(self.size // 10)
        self.table.ratio("Ingest ten times the copies of two sentences", many, f"{self.size // 100} copies", few, 12)
        self.table.limit("Their store, against that of a tenth", large / small, 12, "times")

    def stop_workers(self):
        for project in self.projects:
            project.stop_worker()

    def _project(self, name, decisions=0):
        self.projects.append(Project(self.scratch / name, decisions))
        return self.projects[-1]

    @cached_property
    def _stored(self):
        project = self._project("usual", self.size)
        return project, project.run("ingest", "notes")

    @cached_property
    def _quilmem(self):
        peer = peers.Peer("quilmem", self.scratch)
        took = peer.seconds("load", load.statements(self.size)) + peer.seconds("scan", cut_off=SCAN_CUT_OFF)
        peer.close()
        return peer, took

    def _guarded(self, project):
        """Give the write guard a rename and a hold to look for, and let the worker warm up."""
        if project not in self._with_guard:
            self._with_guard.add(project)
            workspace = Workspace.open(project.root)
            workspace.accept(workspace.decide("Shift Memo has been renamed to Activity Brief.").id)
            for minutes in (43, 16):
                workspace.decide(f"The production rollback window is {minutes} minutes.", session=str(minutes))
        project.run("sync")
        project.hook("SessionStart", source="startup")
        time.sleep(WARM_UP_SECONDS)
        if "deny" not in project.write("File a Shift Memo.").output:
            raise RuntimeError("The write guard is not working, so its time would mean nothing.")
        return project


def _bare_python(_):
    return run(BARE_PYTHON).seconds


def _ingested(project, rules):
    (project.root / "rules.md").write_text("".join(f"{rule}\n\n" for rule in rules), "utf-8")
    project.run("ingest", "rules.md")
    return Workspace.open(project.root)


def _after_a_pause(call):
    time.sleep(0.1)  # as between real turns, the worker has dealt with the one before
    return call().seconds


def _hook_contenders(project):
    return {
        "Prompt hook": lambda question: _after_a_pause(lambda: project.prompt(question)),
        "Session start": lambda _: _after_a_pause(lambda: project.hook("SessionStart", source="startup")),
        "Write guard": lambda _: _after_a_pause(lambda: project.write(DRAFT)),
    }
