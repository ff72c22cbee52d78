"""Turns that wait for the worker: one file each, so that no writer ever waits for another."""

import os
import time

from inforce import files
from inforce.hook.shared import quick_json
from inforce.hook.shared.state import HookState

LONGEST_TURN = 100_000
# What inforce, a client or a tool puts into a prompt or a reply, and what a person keeps off the record.
_UNREAD_TAGS = (
    "inforce",
    "hook_context",
    "hook_prompt",
    "task-notification",
    "subagent_notification",
    "teammate-message",
    "system-reminder",
    "environment_context",
    "untrusted_context",
    "turn_aborted",
    "local-command-stdout",
    "local-command-stderr",
    "local-command-caveat",
    "bash-stdout",
    "bash-stderr",
    "ide_selection",
    "ide_opened_file",
    "tool_result",
    "function_results",
    "private",
)
_ATTACHED_FILES = "--- Content from referenced files ---"  # Gemini CLI expands @path in place


class QueuedTurn:
    def __init__(self, root: str, session: str, role: str, text: str) -> None:
        self.root, self.session, self.role, self.text = root, session, role, text

    def only_asks(self) -> bool:
        return self.text.endswith("?") and ". " not in self.text and "\n" not in self.text


def spoken(text: str) -> str:
    """What a person typed or the model said, without all that was wrapped around it."""
    text = text.partition(_ATTACHED_FILES)[0]
    if "<" in text or "&lt;" in text:
        for tag in _UNREAD_TAGS:
            text = _without(_without(text, f"<{tag}", f"</{tag}>"), f"&lt;{tag}", f"&lt;/{tag}&gt;")
    return text.strip()[:LONGEST_TURN]


def put(state: HookState, turn: QueuedTurn) -> str:
    """Queue a turn without its secrets, and return its name."""
    from inforce.text.redact import redact

    # After every turn that still waits, even if the clock has been set back.
    after = [int(name[:20]) + 1 for name in waiting(state) if name[:20].isdecimal()]
    name = f"{max([time.time_ns(), *after]):020d}-{os.getpid()}"
    write(os.path.join(state.queue, name), QueuedTurn(turn.root, turn.session, turn.role, redact(turn.text)))
    return name


def write(path: str, turn: QueuedTurn) -> None:
    files.write_private(path, quick_json.dumps(vars(turn)))


def get(state: HookState, name: str) -> QueuedTurn | None:
    return read(os.path.join(state.queue, name))


def read(path: str) -> QueuedTurn | None:
    """The turn in a file. None if it has been taken meanwhile, or is damaged."""
    try:
        turn = QueuedTurn(**quick_json.loads(files.read(path)))
    except (ValueError, TypeError):
        return None
    return turn if all(isinstance(value, str) for value in vars(turn).values()) else None


def waiting(state: HookState) -> list[str]:
    """The names of the queued turns, oldest first."""
    return files.names(state.queue)


def _without(text: str, opening: str, closing: str) -> str:
    kept, position = [], 0
    while (start := text.find(opening, position)) >= 0:
        after = start + len(opening)
        if text[after : after + 1] not in (">", " ", "\n", "&"):
            kept.append(text[position:after])
            position = after
            continue
        kept.append(text[position:start] + "\n")
        end = text.find(closing, after)
        position = len(text) if end < 0 else end + len(closing)
    return "".join(kept) + text[position:]
