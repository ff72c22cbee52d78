"""After a tool has run: the rules for the files that it touched, and what replaced the names and values it read."""

import os
from itertools import pairwise

from inforce import files
from inforce.hook.context import rules
from inforce.hook.context.delivery import READ, on_occasion
from inforce.hook.events import HookEvent, HookOutput
from inforce.hook.guard import changes, findings
from inforce.hook.hook_run import HookRun
from inforce.hook.shared import turn_queue
from inforce.hook.shared.snapshot import DOUBTED_VALUE, HELD_VALUE, Note, Snapshot

_READ_TOOLS = ("Read", "Grep")
_CUES_OF_A_CLAIM = ("In force", "accepted", "standing", '"settled"')
_UNDECIDED = (HELD_VALUE, DOUBTED_VALUE)
_LONGEST_READ = 200_000
_MOST_WORDS = 50


def on_tool_done(hook: HookRun) -> HookOutput:
    for question, answer in hook.event.picks:
        pick = f"{' '.join(question.split())}\n{turn_queue.spoken(answer)}"
        if turn_queue.spoken(answer) and hook.is_first_to_see(pick):
            hook.queue("pick", pick)
    snapshot = hook.snapshot(lambda turn, age: False)
    return HookOutput(context=hook.deliver(snapshot, _notes(hook, snapshot)) if snapshot else "")


def _notes(hook: HookRun, snapshot: Snapshot) -> list[Note]:
    event = hook.event
    if event.tool in changes.SHELL_TOOLS:
        words = changes.script_of(event.arguments).split()[:_MOST_WORDS]
        if "inforce" in words:
            if {"ask", "show"} & set(words) and any(cue in event.text for cue in _CUES_OF_A_CLAIM):
                hook.journal.add(("fetched", ""))
            return []
        folder = changes.script_folder(event.arguments, event.folder)
        paths, text = _arguments_as_paths(words, folder), event.text
    elif event.tool in _READ_TOOLS:
        paths = [changes.named_file(event.arguments, event.folder) or event.folder]
        text = event.text or files.read(paths[0], _LONGEST_READ)
    else:
        return rules.for_paths(snapshot, _in_workspace(hook, _written(event)))
    touched = _in_workspace(hook, list(filter(os.path.isfile, paths)))
    return [*_corrections(snapshot, list(map(hook.relative, paths)), text), *rules.for_paths(snapshot, touched)]


def _arguments_as_paths(words: list[str], folder: str) -> list[str]:
    paths = []
    for before, word in pairwise(words):
        paths.append(changes.locate(folder, word.strip("'\";<>")))
        if before == "cd" and os.path.isdir(paths[-1]):  # some clients report the folder that the script ended in
            folder = paths[-1]
    return paths


def _corrections(snapshot: Snapshot, sources: list[str], text: str) -> list[Note]:
    read = sources[-1] if sources else ""
    found = findings.breaches(snapshot, changes.Change(read, "", text[:_LONGEST_READ]), read, None)
    notes = snapshot.notes(f"source:{files.digest(source)}" for source in sources)
    for note in snapshot.notes(breach.subject for breach in found if breach.rule not in _UNDECIDED):
        notes.append(on_occasion(READ, note))
    return notes


def _written(event: HookEvent) -> list[str]:
    return [change.path for change in changes.of_edit_tool(event.tool, event.arguments, event.folder)]


def _in_workspace(hook: HookRun, paths: list[str]) -> list[str]:
    return [path for path in dict.fromkeys(map(hook.relative, paths)) if not path.startswith("../")]
