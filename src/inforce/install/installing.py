"""Adds inforce to a client's settings, and takes it out again."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from pathlib import Path

from inforce import home
from inforce.core.errors import InforceError
from inforce.hook.clients import CLIENTS
from inforce.hook.shared import files
from inforce.install import json_text
from inforce.install.clients import edits_for
from inforce.install.edits import Edit, JsonSettings, hook_commands


def install(client: str, root: Path, *, project: bool = False) -> list[Path]:
    """Returns the files that changed. If one cannot be read, none is touched."""
    planned = []
    for edit in edits_for(client, root, project=project):
        before, encoding = _read(edit.file)
        try:
            after = edit.add(before)
            is_first = edit.remove(before, []) == before
            kept = [*edit.empty_parts(before), *_existing(edit.file)] if is_first else None
        except (ValueError, TypeError, RecursionError) as error:
            raise _unusable(edit, error) from None
        if after != before:
            planned.append((edit.file, after.encode(encoding), kept))
    for file, data, kept in planned:
        if kept is not None:
            files.write(_receipt(file), json.dumps({"version": 1, "kept": kept}))
        _write(file, data)
    return [file for file, _, _ in planned]


def uninstall(client: str, root: Path, *, project: bool = False) -> list[Path]:
    """Whatever the user has changed since stays. Files and folders that the install made go, if they are empty."""
    changed = []
    for edit in edits_for(client, root, project=project):
        before, encoding = _read(edit.file)
        kept = json.loads(files.read(_receipt(edit.file)) or "{}").get("kept", ["folder"])
        try:
            after = edit.remove(before, kept)
        except (ValueError, RecursionError) as error:
            raise _unusable(edit, error) from None
        if after == before:
            continue
        if after or "file" in kept:
            _write(edit.file, after.encode(encoding))
        else:
            edit.file.unlink()
        files.remove(_receipt(edit.file))
        changed.append((edit.file, "folder" in kept))
    for file, had_folder in changed:
        if not had_folder:
            with suppress(OSError):
                file.parent.rmdir()
    return [file for file, _ in changed]


def installed_hooks(root: Path) -> list[tuple[str, Path, str]]:
    """Each client that has inforce's hooks here, with the settings file and the command."""
    found = ((client, edit.file, hook_commands(text)[0]) for client, _, edit, text in _with_our_hooks(root))
    return list(dict.fromkeys(found))


def hook_problem(root: Path) -> str | None:
    """Why hooks that are installed would not all run, with the cure."""
    for client, project, edit, text in _with_our_hooks(root):
        if json_text.load(text).get("disableAllHooks") is True:
            return f"{edit.file} turns all hooks off; remove its disableAllHooks setting."
        if missing := edit.missing_events(text):
            again = f"inforce install {client}{' --project' * project}"
            return f"{edit.file} has lost its hook for {', '.join(missing)}; run `{again}` again."
    return None


def _with_our_hooks(root: Path) -> Iterator[tuple[str, bool, JsonSettings, str]]:
    for client, project in product(CLIENTS, (False, True)):
        for edit in edits_for(client, root, project=project):
            if isinstance(edit, JsonSettings) and edit.hooks and "inforce" in (text := _read(edit.file)[0]):
                try:
                    if hook_commands(text):
                        yield client, project, edit, text
                except ValueError as error:
                    raise _unusable(edit, error) from None


def _existing(file: Path) -> list[str]:
    return ["file"] * os.path.lexists(file) + ["folder"] * file.parent.exists()


def _receipt(file: Path) -> str:
    """It holds no copy of the file, which may have keys in it."""
    return os.path.join(home.data_folder(), "installs", f"{files.digest(str(file))}.json")


def _read(file: Path) -> tuple[str, str]:
    from inforce.documents.encodings import decode

    try:
        data = file.read_bytes()
        return decode(data) if data.strip() else (data.decode(), "utf-8")
    except FileNotFoundError:
        return "", "utf-8"
    except (OSError, InforceError) as error:
        raise InforceError(f"Cannot read {file} ({error}); repair or remove it, then try again.") from None


def _write(file: Path, data: bytes) -> None:
    target = Path(os.path.realpath(file))  # a link into someone's dotfiles stays a link
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.name}.inforce")
    draft.touch()
    with suppress(FileNotFoundError):
        shutil.copymode(target, draft)
    draft.write_bytes(data)
    draft.replace(target)


def _unusable(edit: Edit, error: Exception) -> InforceError:
    return InforceError(f"{edit.file} was left as it is: {error}. Correct it and try again.")
