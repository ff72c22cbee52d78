"""One run of the hook: an event, in the workspace and the session that it belongs to."""

import os

from inforce import files
from inforce.hook.clients.base import Client
from inforce.hook.context import delivery, rules
from inforce.hook.events import AFTER_TOOL, BEFORE_TOOL, START, HookEvent
from inforce.hook.shared import catch_up, turn_queue
from inforce.hook.shared.journal import Journal, Memory
from inforce.hook.shared.snapshot import Note, Snapshot
from inforce.hook.shared.state import HookState

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


class HookRun:
    def __init__(self, client: Client, event: HookEvent, root: str, state: HookState) -> None:
        self.client, self.event, self.root, self.state = client, event, root, state
        self.journal = Journal(state, event.session)
        self.problem: str | None = None  # None until the snapshot has been looked at
        self._snapshot: Snapshot | None = None
        self._memory: Memory | None = None

    def begin(self) -> None:
        self.state.mark_active(self.root)
        if self.event.kind == START or not os.path.exists(self.journal.path):
            self.journal.add(("seen", self.client.name))

    def finish(self) -> None:
        """Start the worker, which watches the documents. Events other than a tool's have done so already."""
        has_documents = self._snapshot and self._snapshot.meta["has_documents"]
        if has_documents and self.event.kind in (BEFORE_TOOL, AFTER_TOOL):
            catch_up.start_worker(self.state)

    def memory(self) -> Memory:
        self._memory = Memory(self.journal, self.event.agent)
        return self._memory

    def snapshot(
        self, matters: "Callable[[turn_queue.QueuedTurn, float], bool]", *, guarding: bool = False
    ) -> Snapshot | None:
        self._snapshot, self.problem = catch_up.current_snapshot(self.state, self.root, matters, guarding=guarding)
        return self._snapshot

    def is_first_to_see(self, text: str) -> bool:
        """Whether this hook should take the event. If inforce is installed twice, the other may have."""
        turn = files.digest(f"{self.event.kind} {text}")
        mine = f"{turn} {self.event.installation}"
        with self.journal.lock():
            seen = [entry for entry in self.memory().turns if entry.startswith(turn)]
            self.journal.add(("turn", mine))
        return all(seen.count(entry) <= seen.count(mine) for entry in set(seen))

    def queue(self, role: str, text: str) -> None:
        if text:
            name = turn_queue.put(self.state, turn_queue.QueuedTurn(self.root, self.event.session, role, text))
            self.journal.add(("captured", name))
        catch_up.start_worker(self.state)

    def deliver(self, snapshot: Snapshot, notes: list[Note]) -> str:
        """The context for these notes and for the news, less what this session has heard. The brief, if that is due."""
        session = self.event.session
        with self.journal.lock():
            memory = self.memory()
            own = delivery.own_news(snapshot, memory, session)
            needs_brief = self.event.takes_context and (self.event.kind == START or memory.forgot)
            if needs_brief:
                context, told, left_out = self._brief(snapshot, memory, [*own, *notes])
            else:
                own = [note for note in own if note.subject not in memory.mentioned]
                notes = [*own, *notes, *delivery.due(snapshot, memory, session), *delivery.news(snapshot, memory)]
                notes = delivery.unheard(notes, memory)
                if any(note.quote for note in notes):
                    notes = rules.not_in(self.client.instructions(self.root, self.event), notes)
                if not self.event.takes_context:
                    self.journal.add(*[("due", f"{memory.own}{note.subject} {note.claims}") for note in notes])
                    return ""
                context, told, left_out = delivery.tell(notes, session, self.client.size)
            if memory.due or memory.forgot:
                self.journal.add(("caught_up", memory.own))
            if context:
                self.journal.add(*delivery.record(told, memory, context), *delivery.record_left_out(left_out, memory))
        return context

    def _brief(self, snapshot: Snapshot, memory: Memory, first: list[Note]) -> tuple[str, list[Note], list[Note]]:
        from inforce.hook.context.brief import Brief

        def wanted(notes: list[Note]) -> list[Note]:
            return [note for note in delivery.unheard(notes, memory) if not knows_its_own or note.session != session]

        session = self.event.session
        knows_its_own = not (memory.forgot or self.event.agent)  # a subagent never heard what was said in its session
        brief = Brief(snapshot, self.client.instructions(self.root, self.event), self.client.size)
        text = brief.text([*first, *delivery.due(snapshot, memory, session)], session, wanted)
        return text, brief.told, [note for note in brief.left_out if not note.session]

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
        if memory.fault:  # one outage shows itself in several ways, so nothing more is said until it is over
            return ""
        problem = " ".join(self.problem.split())
        self.journal.add(("fault", problem))
        return "" if ("fault", problem) in memory.marks else f"inforce is degraded. {problem}"

    def discard_snapshot(self) -> None:
        self.close()
        files.remove(self.state.snapshot(self.root))
        catch_up.start_worker(self.state)

    def close(self) -> None:
        if self._snapshot:
            self._snapshot.close()
