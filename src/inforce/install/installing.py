"""Adds inforce to a client's settings, and takes it out again."""

import json
import os
import shlex
import shutil
import stat
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

from inforce import files, home
from inforce.core.errors import InforceError
from inforce.hook import clients
from inforce.hook.clients.base import Client
from inforce.hook.context.instructions import unwrapped_text
from inforce.hook.events import START, HookEvent
from inforce.install import json_text
from inforce.install.clients import AGENTS_MD, NO_HOOKS, edits_for
from inforce.install.edits import JsonSettings, hook_commands


@dataclass(frozen=True, slots=True)
class InstallReport:
    changed: list[Path]
    advice: str  # when it takes effect, and what is left for the user to do


def install(client: str, root: Path, *, project: bool = False) -> InstallReport:
    """If one of the client's files cannot be read, none is touched."""
    planned = []
    for edit in edits_for(client, root, project=project):
        before, encoding = _read(edit.file)
        try:
            after = edit.add(before)
            is_first = edit.remove(before, []) == before
            kept = [*edit.empty_parts(before), *_existing(edit.file)] if is_first else None
        except (ValueError, TypeError, RecursionError) as error:
            raise _unusable(edit.file, error) from None
        if after != before:
            planned.append((edit.file, after.encode(encoding), kept))
    for file, data, kept in planned:
        if kept is not None:
            files.write_private(_receipt(file), json.dumps({"version": 1, "kept": kept}))
        _write(file, data)
    changed = [file for file, _, _ in planned]
    if client == NO_HOOKS:
        return InstallReport(changed, _reach_of_block(root))
    return InstallReport(changed, clients.named(client).after_install if changed else "It is installed already.")


def uninstall(client: str, root: Path, *, project: bool = False) -> list[Path]:
    """Whatever the user has changed since stays. Files and folders that the install made go, if they are empty."""
    changed = []
    for edit in edits_for(client, root, project=project):
        before, encoding = _read(edit.file)
        kept = json.loads(files.read(_receipt(edit.file)) or "{}").get("kept", ["folder"])
        try:
            after = edit.remove(before, kept)
        except (ValueError, RecursionError) as error:
            raise _unusable(edit.file, error) from None
        if after == before:
            continue
        if after or "file" in kept:
            _write(edit.file, after.encode(encoding))
        else:
            edit.file.unlink()
        files.remove(_receipt(edit.file))
        made = [] if "folder" in kept else [edit.file.parent]
        changed.append((edit.file, made + [edit.file.parent.parent] * ("no outer folder" in kept)))
    for folder in sorted({folder for _, made in changed for folder in made}, reverse=True):
        with suppress(OSError):
            folder.rmdir()
    return [file for file, _ in changed]


def installed_clients(root: Path) -> list[str]:
    """The clients that have inforce's hooks here."""
    return list(dict.fromkeys(client.name for client, _, _, _ in _with_our_hooks(root)))


def hook_problem(root: Path) -> str | None:
    """Why hooks that are installed would not all run, with the cure."""
    for client, again, edit, text in _with_our_hooks(root):
        switch = client.switched_off(str(root), _settings)
        if json_text.load(text).get("disableAllHooks") is True:
            switch = str(edit.file), "disableAllHooks"
        if switch:
            return f"{switch[0]} turns the hooks off; remove its {switch[1]} setting."
        if missing := [event for event in edit.missing_events(text) if event not in client.optional_events]:
            return f"{edit.file} has lost its hook for {', '.join(missing)}; run `{again}` again."
        program = shlex.split(hook_commands(text)[0].removeprefix("& "))[0]
        if not shutil.which(program):
            return f"{edit.file} runs {program}, which is not there; run `{again}` again."
    return None


def outdated_installs(root: Path) -> list[str]:
    """The command that renews each install whose hooks work, but are not the ones that this release writes."""
    by_file: dict[Path, list[tuple[str, bool]]] = {}
    for _, again, edit, text in _with_our_hooks(root):
        by_file.setdefault(edit.file, []).append((again, edit.has_our_hooks(text)))
    return sorted({found[0][0] for found in by_file.values() if not any(current for _, current in found)})


def _reach_of_block(root: Path) -> str:
    """Says which clients would not give their model the block in AGENTS.md."""
    start, last_line = HookEvent(START, "", "", str(root)), AGENTS_MD.splitlines()[-2]
    every = map(clients.named, clients.NAMES)
    missing = [each.title for each in every if last_line not in unwrapped_text(each.instructions(str(root), start))]
    reached = "A client that loads AGENTS.md has the block from its next session."
    if not missing:
        return reached
    return (
        f"{reached} Here it will not reach {', '.join(missing)}. Install their hooks instead; or add the line "
        "`@AGENTS.md` to CLAUDE.md or GEMINI.md, and for Codex keep AGENTS.md under 32 KiB, with no AGENTS.override.md."
    )


def _with_our_hooks(root: Path) -> Iterator[tuple[Client, str, JsonSettings, str]]:
    """Each file that has our hooks: its client, the command that installs it, the edit, and its text."""
    for name, project in product(clients.NAMES, (False, True)):
        for edit in edits_for(name, root, project=project):
            if isinstance(edit, JsonSettings) and edit.hooks and "inforce" in (text := _read(edit.file)[0]):
                try:
                    if hook_commands(text):
                        yield clients.named(name), f"inforce install {name}{' --project' * project}", edit, text
                except ValueError as error:
                    raise _unusable(edit.file, error) from None


def _settings(path: str) -> Any:
    text = _read(Path(path))[0].removeprefix("\ufeff")
    try:
        return tomllib.loads(text) if path.endswith(".toml") else json_text.load(text.strip() or "{}")
    except ValueError as error:
        raise _unusable(Path(path), error) from None


def _existing(file: Path) -> list[str]:
    """What the receipt records of a file's place before the install."""
    facts = {
        "file": os.path.lexists(file),
        "folder": file.parent.exists(),
        "no outer folder": not file.parent.parent.exists(),
    }
    return [fact for fact, holds in facts.items() if holds]


def _receipt(file: Path) -> str:
    """It holds no copy of the file, which may have keys in it."""
    return os.path.join(home.data_folder(), "installs", f"{files.digest(str(file))}.json")


def _read(file: Path) -> tuple[str, str]:
    """The text and its encoding. A file that is not there is empty."""
    from inforce.decoding import decode

    try:
        return decode(file.read_bytes())
    except FileNotFoundError:
        return "", "utf-8"
    except (OSError, InforceError) as error:
        raise InforceError(f"Cannot read {file} ({error}); repair or remove it, then try again.") from None


def _write(file: Path, data: bytes) -> None:
    target = Path(os.path.realpath(file))  # a link into someone's dotfiles stays a link
    target.parent.mkdir(parents=True, exist_ok=True)
    if target.exists():
        mode = stat.S_IMODE(target.stat().st_mode)
        files.write_whole(target, data, mode=mode)
        target.chmod(mode)  # the umask may have narrowed it
    else:
        files.write_whole(target, data)


def _unusable(file: Path, error: Exception) -> InforceError:
    return InforceError(f"{file} was left as it is: {error}. Correct it and try again.")
