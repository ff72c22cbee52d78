"""Before a tool runs: let it through, warn, or deny it and say how to go on."""

import os
from functools import partial

from inforce import files, home
from inforce.hook.context import delivery
from inforce.hook.context.quoting import CONTEXT_CAP, quoted, wrapped
from inforce.hook.events import Reply
from inforce.hook.guard import allow_once, changes, findings
from inforce.hook.guard.changes import Change
from inforce.hook.guard.findings import Breach, Checks
from inforce.hook.shared import turn_queue
from inforce.hook.shared.snapshot import (
    BANNED_PATTERN,
    DOUBTED_VALUE,
    FAILED_CHECK,
    HELD_VALUE,
    OVERRULED_VALUE,
    RETIRED_NAME,
    Snapshot,
)
from inforce.hook.visit import Visit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from inforce.text.check_matcher.shell import Command

SEEN = "seen_breach"  # in the journal: places that the end of the turn need not report
_MOST_SHOWN = 5
_SIGNS_OF_POWERSHELL = (
    "set-content",
    "add-content",
    "out-file",
    "new-item",
    "tee-object",
    "io.file]::",
    "pwsh",
    "powershell",
)
_STOP = "If no person is there, stop and report this. Do not retry, and do not write it another way."
_WAY_FORWARD = {
    RETIRED_NAME: "a retired name",
    HELD_VALUE: "a value that is on hold. Leave it out, or ask a person to resolve the conflict",
    OVERRULED_VALUE: "a value that a person ruled against. Write what is in force",
    BANNED_PATTERN: "which is banned here. Follow the ruling",
    FAILED_CHECK: "which goes against a rule. Follow it",
    DOUBTED_VALUE: "a value that is on hold, since a document says otherwise. Tell the user",
}


def on_tool_call(visit: Visit) -> Reply:
    event = visit.event
    if event.tool.startswith("mcp_") and "_inforce_" in event.tool:
        files.write_private(visit.state.caller, event.session)  # MCP itself does not say which session is calling
        return Reply()
    commands: list[tuple[Command, str]] = []
    if event.tool in changes.SHELL_TOOLS:
        from inforce.hook.guard import person_only, shell_writes

        parsed = _parsed(event.tool, changes.script_of(event.arguments)[: changes.LARGEST_FILE])
        if verb := person_only.reserved_call(parsed):
            visit.journal.add(("denied", "reserved_command"))
            refusal = f"Denied: only a person may run `inforce {verb}`. Ask them to run it in their own terminal."
            return Reply(denial=wrapped([refusal, _STOP]))
        folder = changes.script_folder(event.arguments, event.folder)
        writes = shell_writes.of_script(parsed, folder) + shell_writes.overwritten(parsed, folder)
        commands = shell_writes.in_folders(parsed, folder)
    else:
        writes = changes.of_edit_tool(event.tool, event.arguments, event.folder)
    placed = [(change, path) for change in writes if (path := _place(visit, change.path))]
    if not (placed or commands) or not (snapshot := visit.snapshot(partial(_bears_on, placed), guarding=True)):
        return Reply()
    checks = Checks(snapshot)
    found = [(path, breach) for change, path in placed for breach in _in_change(visit, snapshot, checks, change, path)]
    for command, folder in commands:
        found += [("", breach) for breach in checks.in_command(command, visit.relative(folder))]
    reply = _judge(visit, snapshot, found)
    if not reply.denial and any(change.is_cut for change, _ in placed):
        reply.notice = "inforce checked only the first 2 MB of this write; `inforce check` reads all of it."
    elif checks.matcher.too_slow:
        reply.notice = "inforce skipped a banned pattern that took too long; `inforce checks` lists the patterns."
    return reply


def _parsed(tool: str, script: str) -> "list[Command]":
    from inforce.text.check_matcher import shell

    folded = script.lower()
    if tool == "PowerShell" or ("<<" not in script and any(sign in folded for sign in _SIGNS_OF_POWERSHELL)):
        from inforce.hook.guard import powershell

        return powershell.parse(script) + ([] if tool == "PowerShell" else shell.parse(script))
    return shell.parse(script)


def _in_change(visit: Visit, snapshot: Snapshot, checks: Checks, change: Change, path: str) -> list[Breach]:
    """A file that moves brings in whatever its old path allowed and its new one does not."""
    found = checks.on_edit(path, exists=os.path.exists(change.path)) + findings.breaches(snapshot, change, path, checks)
    if change.moved_from and (old_path := _place(visit, change.moved_from)):
        whole = Change(change.path, "", change.after)
        debt = {(breach.subject, breach.number) for breach in findings.breaches(snapshot, whole, old_path, checks)}
        found += [
            each for each in findings.breaches(snapshot, whole, path, checks) if (each.subject, each.number) not in debt
        ]
        found += checks.on_edit(old_path, exists=True)
    return found


def _place(visit: Visit, file: str) -> str | None:
    """The path within whichever checkout of this workspace holds the file."""
    root = home.find_root(os.path.dirname(file))
    if root is None or (root != visit.root and home.workspace_id(root) != home.workspace_id(visit.root)):
        return None
    folder, name = os.path.split(file)
    return os.path.relpath(os.path.join(os.path.realpath(folder), name), root).replace(os.sep, "/")


def _bears_on(placed: list[tuple[Change, str]], turn: turn_queue.Turn, age: float) -> bool:
    """A decision that shares no word with a write cannot hold it."""
    from inforce.text.words import STOP_WORDS, words

    if not placed or turn.only_asks():
        return False
    said = set(words(turn.text[:20_000])) - STOP_WORDS
    return any(said.intersection(words(change.after)) for change, _ in placed)


def _judge(visit: Visit, snapshot: Snapshot, found: list[tuple[str, Breach]]) -> Reply:
    by_mode: dict[str, list[tuple[str, Breach]]] = {}
    for path, breach in found:
        if breach.rule in _WAY_FORWARD:
            by_mode.setdefault(findings.mode_of(snapshot, breach), []).append((path, breach))
    if observed := by_mode.get("observe"):
        visit.journal.add(("observed", _rules(observed)))
    if denied := by_mode.get("deny"):
        denial = allow_once.denial_id([f"{path} {breach.line.strip()}" for path, breach in denied])
        if not _is_allowed(visit, denial):
            allow_once.note_denial(visit.state, denial)
            visit.journal.add(("denied", f"{_rules(denied)} {denial}"))
            allow = f"A person can let this one write through with: inforce allow {denial}"
            return Reply(denial=wrapped([*explained(visit, snapshot, denied, "Denied"), allow, _STOP]), may_ask=True)
        visit.journal.add((SEEN, " ".join(mark_of(*each) for each in denied)))
    if warned := by_mode.get("warn"):
        visit.journal.add(("warned", _rules(warned)))
        if visit.event.takes_context:
            return Reply(context=wrapped(explained(visit, snapshot, warned, "Warning")))
        visit.journal.add(
            *[("due", f"{visit.event.agent}/{delivery.WARN}{breach.subject} ") for _, breach in warned[:_MOST_SHOWN]]
        )
        return Reply(notice=f"inforce: this write has {quoted(warned[0][1].found)}, which is not in force.")
    return Reply()


def _is_allowed(visit: Visit, denial: str) -> bool:
    """Whether a person has let this call through. If inforce is hooked in twice, both hooks see the same call."""
    allowed = "allowed", f"{denial} {visit.event.call}"
    with visit.journal.lock():
        if allow_once.spend(visit.state, denial):
            visit.journal.add(allowed)
            return True
        return bool(visit.event.call) and visit.memory().has_just(*allowed)


def mark_of(path: str, breach: Breach) -> str:
    return files.digest(f"{path} {breach.subject} {breach.line.strip()}")[:12]


def explained(visit: Visit, snapshot: Snapshot, found: list[tuple[str, Breach]], verdict: str) -> list[str]:
    """A line for each ruling, with the way forward. The session's journal records that it was told of them."""
    shown = list({breach.subject: (path, breach) for path, breach in reversed(found)}.values())[::-1][:_MOST_SHOWN]
    notes = {note.subject: note for note in snapshot.notes(breach.subject for _, breach in shown)}
    lines, room = [], CONTEXT_CAP - 1500
    for path, breach in shown:
        where = f"this write to {quoted(path)}" if path else "this command"
        instead = f". Write {quoted(breach.replacement)} instead" if breach.replacement else ""
        act = f"editing {quoted(path)}," if breach.found == path else f"{where} has {quoted(breach.found[:200])},"
        line = f"{verdict}: {act} {_WAY_FORWARD[breach.rule]}{instead}."
        if note := notes.get(breach.subject):
            line += f"\n- {delivery.line_for(note, visit.event.session)}"
        room -= len(line)
        if room > 0:
            lines.append(line)
    visit.journal.add(*delivery.record(list(notes.values()), visit.memory(), wrapped(lines)))
    return lines


def _rules(found: list[tuple[str, Breach]]) -> str:
    return ",".join(sorted({breach.rule for _, breach in found}))
