"""Rules with actions that go against them and look-alikes that do not, run in this process."""

import os
from pathlib import Path

from inforce.checks.deriving import derive
from inforce.hook.guard import shell_writes
from inforce.text.check_matcher import Matcher, Target, shell
from inforce.text.check_matcher.lines import Added

NOWHERE = "/no-such-project"


def written_rules():
    """Each rule, with its actions: whether it goes against the rule, and its command or its path and text."""
    for block in Path(__file__).with_name("rules.txt").read_text("utf-8").strip().split("\n\n")[1:]:
        rule, *lines = block.split("\n")
        yield rule, [(line[0] == "-", _action(line[2:].replace("\\n", "\n").replace("\\t", "\t"))) for line in lines]


def _action(line):
    path, _, text = line.partition(": ")
    return {"command": line[2:]} if line.startswith("$ ") else {"path": path, "text": text}


def is_stopped(rule, action):
    matcher = Matcher([Target(draft.kind, draft.pattern, draft.paths) for draft in derive(rule)])
    commands = shell.parse(action.get("command", ""))
    changes = shell_writes.of_script(commands, NOWHERE) + shell_writes.overwritten(commands, NOWHERE)
    writes = [(os.path.relpath(change.path, NOWHERE), change.after) for change in changes]
    writes += [(action["path"], action["text"])] if "path" in action else []
    in_files = (
        matcher.on_edit(path, exists=False) + matcher.in_file(text, path, Added("", text)) for path, text in writes
    )
    return any(map(matcher.in_command, commands)) or any(in_files)
