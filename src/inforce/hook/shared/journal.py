"""What happened in one session: a line for each step, with its time. It holds ids and counts, never text."""

import os
import time

from inforce import files
from inforce.hook.shared.state import HookState

_MOMENT = 2.0
_MARKS = {"fault", "allowed", "woke", "opened"}
_REMEMBERED = _MARKS | {"session", "heard", "mentioned", "due", "caught_up", "forgot", "recovered", "turn"}


class Journal:
    def __init__(self, state: HookState, session: str) -> None:
        self.session = session
        self.path = os.path.join(state.sessions, files.digest(session))
        self.memory_path = os.path.join(state.memories, files.digest(session))

    def add(self, *entries: tuple[str, str], at: float | None = None) -> None:
        if not os.path.exists(self.path):
            entries = (("session", self.session), *entries)
        if not entries:
            return
        now = at or time.time()
        lines = [(step, f"{now:.3f}\t{step}\t{detail}\n") for step, detail in entries]
        files.append(self.path, "".join(line for _, line in lines))
        remembered = "".join(line for step, line in lines if step in _REMEMBERED)
        if remembered:
            files.append(self.memory_path, remembered)

    def lock(self) -> files.Lock:
        """The lock that keeps hooks that run side by side from saying the same thing."""
        return files.Lock(os.path.join(os.path.dirname(self.path), ".lock"), patience=0.5)


def entries(path: str) -> list[list[str]]:
    """The time, step and detail of each line. One that a crash cut short is left out."""
    rows = (line.split("\t") for line in files.read(path).split("\n")[:-1])
    return [row for row in rows if len(row) == 3 and row[0].replace(".", "", 1).isdecimal()]


class Memory:
    """What the model in one session, or one of its subagents, has been told."""

    def __init__(self, journal: Journal, agent: str = "") -> None:
        rows = entries(journal.memory_path)
        self.began = float(rows[0][0]) if rows else time.time()
        self.heard: dict[str, str] = {}  # subject of a note -> digest of its text when last delivered
        self.mentioned: dict[str, str] = {}  # the same, for notes that were only counted, for lack of room
        self.due: list[str] = []  # subjects that wait for an event that can carry context
        self.forgot = False
        self.fault = ""
        self.marks: dict[tuple[str, str], float] = {}
        self.turns: list[str] = []  # the digest of each turn, with the installation that saw it
        self.own = f"{agent}/"
        for moment, step, detail in rows:
            if detail.startswith(self.own):
                self._recall(step, detail[len(self.own) :])
            elif step in ("fault", "recovered"):
                self.fault = detail
            elif step == "turn":
                self.turns.append(detail)
            if step in _MARKS:
                self.marks[step, detail] = float(moment)

    def has_just(self, step: str, detail: str) -> bool:
        return abs(time.time() - self.marks.get((step, detail), 0)) < _MOMENT

    def _recall(self, step: str, detail: str) -> None:
        subject, _, digest = detail.rpartition(" ")
        if step == "heard":
            self.heard[subject] = digest
        elif step == "mentioned":
            self.mentioned[subject] = digest
        elif step == "due":
            self.due.append(detail)
        elif step == "caught_up":
            self.due, self.forgot = [], False
        elif step == "forgot":
            # The subjects stay, so that the end of a hold is still news.
            self.heard, self.mentioned, self.forgot = dict.fromkeys(self.heard, ""), {}, True
