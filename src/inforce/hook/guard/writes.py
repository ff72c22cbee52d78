"""Before a tool runs: let it through, warn, or deny it and say how to go on."""

import os
from functools import partial

from inforce import home
from inforce.hook.context import delivery
from inforce.hook.context.quoting import CONTEXT_CAP, quoted, wrapped
from inforce.hook.events import Reply
from inforce.hook.guard import changes, findings
from inforce.hook.guard.changes import Change
from inforce.hook.guard.findings import Breach
from inforce.hook.shared import files, inbox
from inforce.hook.shared.snapshot import Snapshot
from inforce.hook.visit import Visit

_MOST_SHOWN = 5
_ALLOWED_FOR = 24 * 3600
_STOP = "If no person is there, stop and report this. Do not retry, and do not write it another way."
_WAY_FORWARD = {
    findings.RETIRED_NAME: "a retired name",
    findings.HELD_VALUE: "a value that is on hold. Leave it out, or ask a person to resolve the conflict",
    findings.OVERRULED_VALUE: "a value that a person ruled against. Write what is in force",
    findings.BANNED_PATTERN: "which is banned here. Follow the ruling",
}


def on_tool_call(visit: Visit) -> Reply:
    event, commands = visit.event, []
    if event.tool.startswith("mcp_") and "_inforce_" in event.tool:
        files.write(visit.state.caller, event.session)  # MCP itself does not say which session is calling
        return Reply()
    if event.tool in changes.SHELL_TOOLS:
        from inforce.hook.guard import reserved, shell, shell_writes

        parsed = shell.parse(changes.script_of(event.arguments)[: changes.LARGEST_FILE])
        if verb := reserved.reserved_call(parsed):
            visit.journal.add(("denied", "reserved_command"))
            refusal = f"Denied: only a person may run `inforce {verb}`. Ask them to run it in their own terminal."
            return Reply(denial=wrapped([refusal, _STOP]))
        writes = shell_writes.of_script(parsed, changes.script_folder(event.arguments, event.folder))
        commands = [" ".join(command.words) for command in parsed]
        commands += [" ".join(c.words[2:]) for c in parsed if c.words[1:2] == ["-m"] and shell.is_python(c.program)]
    else:
        writes = changes.of_edit_tool(event.tool, event.arguments, event.folder)
    placed = [(change, path) for change in writes if (path := _place(visit, change))]
    if not (placed or commands) or not (snapshot := visit.snapshot(partial(_bears_on, placed), guarding=True)):
        return Reply()
    found = [
        (path, breach) for change, path in placed for breach in findings.breaches(snapshot, change, path, visit.root)
    ]
    found += [("", breach) for breach in findings.banned_commands(snapshot, commands)]
    reply = _judge(visit, snapshot, found)
    if not reply.denial and any(change.is_cut for change, _ in placed):
        reply.notice = "inforce checked only the first 2 MB of this write; `inforce check` reads all of it."
    return reply


def _place(visit: Visit, change: Change) -> str | None:
    """The path within whichever checkout of this workspace holds the file."""
    root = home.find_root(os.path.dirname(change.path))
    if root is None or (root != visit.root and home.workspace_id(root) != home.workspace_id(visit.root)):
        return None
    folder, name = os.path.split(change.path)
    return os.path.relpath(os.path.join(os.path.realpath(folder), name), root).replace(os.sep, "/")


def _bears_on(placed: list[tuple[Change, str]], turn: inbox.Turn, age: float) -> bool:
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
            by_mode.setdefault(snapshot.meta[breach.rule], []).append((path, breach))
    if observed := by_mode.get("observe"):
        visit.journal.add(("observed", _rules(observed)))
    if denied := by_mode.get("deny"):
        denial = "d-" + files.digest("\n".join(sorted(f"{path} {breach.line.strip()}" for path, breach in denied)))[:8]
        if not _is_allowed(visit, denial):
            files.append(os.path.join(visit.state.denials, denial), "")
            visit.journal.add(("denied", f"{_rules(denied)} {denial}"))
            allow = f"A person can let this one write through with: inforce allow {denial}"
            return Reply(denial=_explain(visit, snapshot, denied, "Denied", [allow, _STOP]))
    if warned := by_mode.get("warn"):
        visit.journal.add(("warned", _rules(warned)))
        if visit.event.takes_context:
            return Reply(context=_explain(visit, snapshot, warned, "Warning", []))
        visit.journal.add(
            *[("due", f"{visit.event.agent}/{delivery.WARN}{breach.subject} ") for _, breach in warned[:_MOST_SHOWN]]
        )
        return Reply(notice=f"inforce: this write has {quoted(warned[0][1].found)}, which is not in force.")
    return Reply()


def _is_allowed(visit: Visit, denial: str) -> bool:
    """Once. If inforce is hooked in twice, both hooks see the same call."""
    allowance, allowed = os.path.join(visit.state.allowances, denial), ("allowed", f"{denial} {visit.event.call}")
    with visit.journal.lock():
        if files.age(allowance) < _ALLOWED_FOR and files.remove(allowance):
            visit.journal.add(allowed)
            return True
        return bool(visit.event.call) and visit.memory().has_just(*allowed)


def _explain(visit: Visit, snapshot: Snapshot, found: list[tuple[str, Breach]], verdict: str, ending: list[str]) -> str:
    shown = list({breach.subject: (path, breach) for path, breach in reversed(found)}.values())[::-1][:_MOST_SHOWN]
    notes = {note.subject: note for note in snapshot.notes(breach.subject for _, breach in shown)}
    lines, room = [], CONTEXT_CAP - 500
    for path, breach in shown:
        where = f"this write to {quoted(path)}" if path else "this command"
        instead = f". Write {quoted(breach.replacement)} instead" if breach.replacement else ""
        line = f"{verdict}: {where} has {quoted(breach.found)}, {_WAY_FORWARD[breach.rule]}{instead}."
        if note := notes.get(breach.subject):
            line += f"\n- {delivery.line_for(note, visit.event.session)}"
        if (room := room - len(line)) > 0:
            lines.append(line)
    text = wrapped([*lines, *ending])
    visit.journal.add(*delivery.record(list(notes.values()), visit.memory(), text))
    return text


def _rules(found: list[tuple[str, Breach]]) -> str:
    return ",".join(sorted({breach.rule for _, breach in found}))
