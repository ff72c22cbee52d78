"""The instruction files that a client loads by itself. Saying their rules again would only cost tokens."""

import os

from inforce.hook.shared import files
from inforce.hook.shared.snapshot import Note
from inforce.text.words import words

# In each folder, the client takes the first group of which any file exists.
_LOADED = {
    "claude-code": (("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"), ("AGENTS.md",)),
    "codex": (("AGENTS.override.md",), ("AGENTS.md",)),
    "gemini": (("GEMINI.md",),),
    "cursor": (("AGENTS.md", "CLAUDE.md", ".cursorrules"),),
}
_RULE_FOLDERS = {"claude-code": ".claude/rules", "cursor": ".cursor/rules"}
_FOLLOWS_IMPORTS = ("claude-code", "gemini")
_LARGEST_FILE = 100_000
_MOST_FILES = 50


def not_yet_loaded(notes: list[Note], client: str, root: str, folder: str) -> list[Note]:
    if not any(note.quote for note in notes):
        return notes
    texts = _loaded(client, root, folder).values()
    known = " ".join(["", *words("\n".join(texts)), ""])
    return [note for note in notes if not note.quote or " ".join(["", *words(note.quote), ""]) not in known]


def _loaded(client: str, root: str, folder: str) -> dict[str, str]:
    paths, folder = [], os.path.realpath(folder)
    while folder.startswith(root):
        groups = ([os.path.join(folder, name) for name in group] for group in _LOADED[client])
        paths += next((group for group in groups if any(map(os.path.isfile, group))), [])
        if folder == (folder := os.path.dirname(folder)):
            break
    texts = _unconditional_rules(client, root)
    while paths and len(texts) < _MOST_FILES:
        if (path := os.path.normpath(paths.pop())) not in texts and (text := files.read(path, _LARGEST_FILE)):
            texts[path] = text
            imports = [word[1:].rstrip(".,;)") for word in text.split() if word[0] == "@"]
            paths += [os.path.join(os.path.dirname(path), name) for name in imports if client in _FOLLOWS_IMPORTS]
    return texts


def _unconditional_rules(client: str, root: str) -> dict[str, str]:
    if client not in _RULE_FOLDERS:
        return {}
    walk = os.walk(os.path.join(root, _RULE_FOLDERS[client]))
    paths = [os.path.join(folder, name) for folder, _, names in walk for name in names][:_MOST_FILES]
    texts = {path: files.read(path, _LARGEST_FILE) for path in paths}
    if client == "cursor":
        return {path: text for path, text in texts.items() if "alwaysApply: true" in text}
    return {path: text for path, text in texts.items() if not (text.startswith("---") and "\npaths:" in text)}
