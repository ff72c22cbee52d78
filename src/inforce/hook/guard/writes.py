"""Before a tool runs: let it through, warn, or deny it and say how to go on."""

import os
from functools import partial

from inforce import files, home
from inforce.hook.context import delivery
from inforce.hook.context.quoting import CONTEXT_CAP, quoted, wrapped
from inforce.hook.events import HookOutput
from inforce.hook.guard import allow_once, changes, findings
from inforce.hook.guard.changes import Change
from inforce.hook.guard.findings import Breach, Checks
from inforce.hook.hook_run import HookRun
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

TYPE_CHECKING = False
if TYPE_CHECKING:
    from inforce.text.check_matcher.shell import Command

SEEN = "seen_breach"  # in the journal: places that the end of the turn need not report
_MOST_SHOWN = 5
_POWERSHELL_CUES = (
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


def on_tool_call(hook: HookRun) -> HookOutput:
    event = hook.event
    if event.tool.startswith("mcp_") and "_inforce_" in event.tool:
        files.write_private(hook.state.caller, event.session)  # MCP itself does not say which session is calling
        return HookOutput()
    commands: list[tuple[Command, str]] = []
    if event.tool in changes.SHELL_TOOLS:
        from inforce.hook.guard import person_only, shell_writes

        parsed = _parsed(event.tool, changes.script_of(event.arguments)[: changes.LARGEST_FILE])
        if verb := person_only.reserved_call(parsed):
            hook.journal.add(("denied", "reserved_command"))
            refusal = f"Denied: only a person may run `inforce {verb}`. Ask them to run it in their own terminal."
            return HookOutput(denial=wrapped([refusal, _STOP]))
        folder = changes.script_folder(event.arguments, event.folder)
        writes = shell_writes.of_script(parsed, folder) + shell_writes.overwritten(parsed, folder)
        commands = shell_writes.in_folders(parsed, folder)
    else:
        writes = changes.of_edit_tool(event.tool, event.arguments, event.folder)
    placed = [(change, path) for change in writes if (path := _place(hook, change.path))]
    snapshot = hook.snapshot(partial(_bears_on, placed), guarding=True) if placed or commands else None
    if snapshot is None:
        return HookOutput()
    checks = Checks(snapshot)
    found = [(path, breach) for change, path in placed for breach in _in_change(hook, snapshot, checks, change, path)]
    for command, folder in commands:
        found += [("", breach) for breach in checks.in_command(command, hook.relative(folder))]
    output = _judge(hook, snapshot, found)
    if not output.denial and any(change.is_cut for change, _ in placed):
        output.notice = "inforce checked only the first 2 MB of this write; `inforce check` reads all of it."
    elif checks.matcher.too_slow:
        output.notice = "inforce skipped a banned pattern that took too long; `inforce checks` lists the patterns."
    return output


def _parsed(tool: str, script: str) -> "list[Command]":
    from inforce.text.check_matcher import shell

    folded = script.lower()
    may_be_powershell = "<<" not in script and any(cue in folded for cue in _POWERSHELL_CUES)
    if tool == "PowerShell" or may_be_powershell:
        from inforce.hook.guard import powershell

        return powershell.parse(script) + ([] if tool == "PowerShell" else shell.parse(script))
    return shell.parse(script)


def _in_change(hook: HookRun, snapshot: Snapshot, checks: Checks, change: Change, path: str) -> list[Breach]:
    """The breaches in a write. A file that moves brings in whatever its old path allowed and its new one does not."""
    found = checks.on_edit(path, exists=os.path.exists(change.path)) + findings.breaches(snapshot, change, path, checks)
    old_path = _place(hook, change.moved_from) if change.moved_from else None
    if old_path:
        whole = Change(change.path, "", change.after)
        debt = {(breach.subject, breach.number) for breach in findings.breaches(snapshot, whole, old_path, checks)}
        found += [
            each for each in findings.breaches(snapshot, whole, path, checks) if (each.subject, each.number) not in debt
        ]
        found += checks.on_edit(old_path, exists=True)
    return found


def _place(hook: HookRun, file: str) -> str | None:
    """The path within whichever checkout of this workspace holds the file."""
    root = home.find_root(os.path.dirname(file))
    if root is None or (root != hook.root and home.workspace_id(root) != home.workspace_id(hook.root)):
        return None
    folder, name = os.path.split(file)
    return os.path.relpath(os.path.join(os.path.realpath(folder), name), root).replace(os.sep, "/")


def _bears_on(placed: list[tuple[Change, str]], turn: turn_queue.QueuedTurn, age: float) -> bool:
    """Whether a queued turn could hold these writes, which it cannot if it shares no word with them."""
    from inforce.text.words import STOP_WORDS, words

    if not placed or turn.only_asks():
        return False
    said = set(words(turn.text[:20_000])) - STOP_WORDS
    return any(said.intersection(words(change.after)) for change, _ in placed)


def _judge(hook: HookRun, snapshot: Snapshot, found: list[tuple[str, Breach]]) -> HookOutput:
    by_mode: dict[str, list[tuple[str, Breach]]] = {}
    for path, breach in found:
        if breach.rule in _WAY_FORWARD:
            by_mode.setdefault(findings.mode_of(snapshot, breach), []).append((path, breach))
    if observed := by_mode.get("observe"):
        hook.journal.add(("observed", _rules(observed)))
    if denied := by_mode.get("deny"):
        denial = allow_once.denial_id([f"{path} {breach.line.strip()}" for path, breach in denied])
        if not _is_allowed(hook, denial):
            allow_once.note_denial(hook.state, denial)
            hook.journal.add(("denied", f"{_rules(denied)} {denial}"))
            allow = f"A person can let this one write through with: inforce allow {denial}"
            return HookOutput(
                denial=wrapped([*explained(hook, snapshot, denied, "Denied"), allow, _STOP]), may_ask=True
            )
        hook.journal.add((SEEN, " ".join(mark_of(*each) for each in denied)))
    if warned := by_mode.get("warn"):
        hook.journal.add(("warned", _rules(warned)))
        if hook.event.takes_context:
            return HookOutput(context=wrapped(explained(hook, snapshot, warned, "Warning")))
        hook.journal.add(
            *[("due", f"{hook.event.agent}/{delivery.WARN}{breach.subject} ") for _, breach in warned[:_MOST_SHOWN]]
        )
        return HookOutput(notice=f"inforce: this write has {quoted(warned[0][1].found)}, which is not in force.")
    return HookOutput()


def _is_allowed(hook: HookRun, denial: str) -> bool:
    """Whether a person has let this call through. If inforce is hooked in twice, both hooks see the same call."""
    allowed = "allowed", f"{denial} {hook.event.call}"
    with hook.journal.lock():
        if allow_once.spend(hook.state, denial):
            hook.journal.add(allowed)
            return True
        return bool(hook.event.call) and hook.memory().has_just(*allowed)


def mark_of(path: str, breach: Breach) -> str:
    return files.digest(f"{path} {breach.subject} {breach.line.strip()}")[:12]


def explained(hook: HookRun, snapshot: Snapshot, found: list[tuple[str, Breach]], label: str) -> list[str]:
    """A line for each ruling, with the way forward. The session's journal records that it was told of them."""
    one_for_each_subject = {breach.subject: (path, breach) for path, breach in reversed(found)}
    shown = list(reversed(one_for_each_subject.values()))[:_MOST_SHOWN]
    notes = {note.subject: note for note in snapshot.notes(breach.subject for _, breach in shown)}
    lines, room = [], CONTEXT_CAP - 1500
    for path, breach in shown:
        where = f"this write to {quoted(path)}" if path else "this command"
        instead = f". Write {quoted(breach.replacement)} instead" if breach.replacement else ""
        act = f"editing {quoted(path)}," if breach.found == path else f"{where} has {quoted(breach.found[:200])},"
        line = f"{label}: {act} {_WAY_FORWARD[breach.rule]}{instead}."
        if note := notes.get(breach.subject):
            line += f"\n- {delivery.line_for(note, hook.event.session)}"
        room -= len(line)
        if room > 0:
            lines.append(line)
    hook.journal.add(*delivery.record(list(notes.values()), hook.memory(), wrapped(lines)))
    return lines


def _rules(found: list[tuple[str, Breach]]) -> str:
    return ",".join(sorted({breach.rule for _, breach in found}))
