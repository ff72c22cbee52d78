"""One event, in the workspace and the session that it belongs to."""

import os

from inforce.hook.context import delivery
from inforce.hook.context.quoting import CONTEXT_CAP
from inforce.hook.events import Event
from inforce.hook.shared import catch_up, files, inbox
from inforce.hook.shared.journal import Journal, Memory
from inforce.hook.shared.snapshot import Note, Snapshot
from inforce.hook.shared.state import State

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


class Visit:
    def __init__(self, client: str, event: Event, root: str, state: State) -> None:
        self.client, self.event, self.root, self.state = client, event, root, state
        self.journal = Journal(state, event.session)
        self.problem: str | None = None  # None until the snapshot has been looked at
        self._snapshot: Snapshot | None = None
        self._memory: Memory | None = None

    def memory(self) -> Memory:
        self._memory = Memory(self.journal, self.event.agent)
        return self._memory

    def snapshot(self, matters: "Callable[[inbox.Turn, float], bool]", *, guarding: bool = False) -> Snapshot | None:
        self._snapshot, self.problem = catch_up.current_snapshot(self.state, self.root, matters, guarding=guarding)
        return self._snapshot

    def queue(self, role: str) -> None:
        if text := inbox.spoken(self.event.text):
            name = inbox.put(self.state, inbox.Turn(self.root, self.event.session, role, text))
            self.journal.add(("captured", name))
        catch_up.start_worker(self.state)

    def deliver(self, choose: "Callable[[Memory], list[Note]]", budget: int) -> str:
        """The context for the notes that this session has not heard."""
        with self.journal.lock():
            memory = self.memory()
            if notes := delivery.unheard(choose(memory), memory):
                from inforce.hook.context.instructions import not_yet_loaded

                notes = not_yet_loaded(notes, self.client, self.root, self.event.folder)
            if self.event.takes_context:
                if memory.due or memory.forgot:
                    self.journal.add(("caught_up", memory.own))
                return delivery.tell(notes, self.journal, memory, CONTEXT_CAP if memory.forgot else budget)
            if notes:
                self.journal.add(*[("due", f"{memory.own}{note.subject} {note.claims}") for note in notes])
        return ""

    def relative(self, path: str) -> str:
        return os.path.relpath(os.path.realpath(path), self.root).replace(os.sep, "/")

    def notice(self) -> str:
        """A problem, the first time that this session meets it."""
        if self.problem is None:
            return ""
        memory = self._memory or self.memory()
        if not self.problem:
            if memory.fault:
                self.journal.add(("recovered", ""))
            return ""
        # One outage shows itself in several ways, so nothing more is said until it is over.
        problem = " ".join(self.problem.split())
        if not memory.fault:
            self.journal.add(("fault", problem))
        return "" if memory.fault or ("fault", problem) in memory.marks else f"inforce is degraded. {problem}"

    def discard_snapshot(self) -> None:
        self.close()
        files.remove(self.state.snapshot(self.root))
        catch_up.start_worker(self.state)

    def close(self) -> None:
        if self._snapshot:
            self._snapshot.close()
