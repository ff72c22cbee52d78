"""What a tool call would write."""

import os

from inforce import files, home
from inforce.hook.shared import quick_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

LARGEST_FILE = 2_000_000
SHELL_TOOLS = ("Bash", "PowerShell")


class Change:
    """A file, or the part of it that is known, before and after a write."""

    def __init__(self, path: str, before: str, after: str) -> None:
        self.path, self.before, self.after = path, before, after
        self.is_cut = False
        self.moved_from = ""


def written(path: str, text: str, *, append: bool = False) -> Change:
    before = files.read(path, LARGEST_FILE)
    kept = before.removesuffix("\n") + "\n" if append and before else ""
    change = Change(path, before, kept + text[:LARGEST_FILE])
    change.is_cut = len(text) > LARGEST_FILE
    return change


def edited(path: str, edits: list[tuple[str, str]], *, everywhere: bool = False) -> Change:
    """The whole file after these replacements, since a heading or a key above an edit may name its subject."""
    before = after = files.read(path, LARGEST_FILE).replace("\r\n", "\n")
    for old, new in edits:
        if old and old in after:
            after = after.replace(old, new, -1 if everywhere else 1)
        else:
            before, after = f"{before}\n\n{old}", f"{after}\n\n{new}"
    return Change(path, before, after)


def locate(folder: str, path: str) -> str:
    return os.path.normpath(os.path.join(folder, os.path.expanduser(home.native_path(path.replace("\0", "")))))


def named_file(arguments: "dict[str, Any]", folder: str) -> str:
    path = _first(arguments, "file_path", "notebook_path", "path")
    return locate(folder, path) if path else ""


def script_of(arguments: "dict[str, Any]") -> str:
    command = arguments.get("command")
    if isinstance(command, list):
        import shlex

        return shlex.join(map(str, command))
    return command if isinstance(command, str) else ""


def script_folder(arguments: "dict[str, Any]", folder: str) -> str:
    return locate(folder, _first(arguments, "workdir") or ".")


def touched(path: str) -> Change:
    """A file that is written with text that is not known."""
    return Change(path, "", "")


def of_patch(patch: str, folder: str) -> list[Change]:
    from inforce.hook.guard.patches import sections_of

    changes = []
    for section in sections_of(patch):
        path = locate(folder, section.path)
        change = edited(path, section.edits) if section.whole_text is None else written(path, section.whole_text)
        if section.moves_to:
            change.moved_from, change.path = path, locate(folder, section.moves_to)
        changes.append(change)
    return changes


def of_edit_tool(tool: str, arguments: "dict[str, Any]", folder: str) -> list[Change]:
    if tool.replace("_", "").lower() == "applypatch":
        return of_patch(_first(arguments, "command", "input", "patch"), folder)
    if in_several_files := _objects(arguments.get("replacements")):
        return [change for each in in_several_files for change in of_edit_tool("Edit", each, folder)]
    path = named_file(arguments, folder)
    if not path:
        return []
    listed = arguments.get("edits")
    edits = _objects(listed) if isinstance(listed, list) else [arguments]
    pairs = [(_first(edit, "old_string"), _first(edit, "new_string")) for edit in edits if "new_string" in edit]
    if pairs:
        return [edited(path, pairs, everywhere=bool(arguments.get("replace_all")))]
    if cell := _first(arguments, "new_source"):
        return [Change(path, _notebook_text(path), cell)]
    return [written(path, _first(arguments, "content"))] if "content" in arguments else []


def _objects(value: object) -> "list[dict[str, Any]]":
    """The JSON objects in a list. A model may have written anything in its place."""
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def _notebook_text(path: str) -> str:
    try:
        return "\n".join("".join(cell["source"]) for cell in quick_json.loads(files.read(path, LARGEST_FILE))["cells"])
    except (ValueError, LookupError, TypeError):
        return ""


def _first(arguments: "dict[str, Any]", *fields: str) -> str:
    """The first of these arguments that is a text, and not empty."""
    values = map(arguments.get, fields)
    return next((value for value in values if value and isinstance(value, str)), "")
