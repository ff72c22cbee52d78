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
from inforce.install.clients import LAST_INSTRUCTION, NO_HOOKS, edits_for
from inforce.install.edits import JsonSettings, hook_commands


@dataclass(frozen=True, slots=True)
class InstallReport:
    changed: list[Path]
    advice: str  # when it takes effect, and what is left for the user to do


@dataclass(frozen=True, slots=True)
class _HookFile:
    """A settings file that has our hooks."""

    client: Client
    command: str  # that installs them
    edit: JsonSettings
    text: str


def install(client: str, root: Path, *, project: bool = False) -> InstallReport:
    """Add inforce to a client's settings. If one of its files cannot be read, none is touched."""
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
    """Take inforce out of a client's settings, and return the files that changed.

    Whatever the user has changed since stays. Files and folders that the install made go, if they are empty.
    """
    changed, made_folders = [], set()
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
        changed.append(edit.file)
        if "folder" not in kept:
            made_folders.add(edit.file.parent)
        if "no outer folder" in kept:
            made_folders.add(edit.file.parent.parent)
    for folder in sorted(made_folders, reverse=True):
        with suppress(OSError):
            folder.rmdir()
    return changed


def installed_clients(root: Path) -> list[str]:
    """The clients that have inforce's hooks here."""
    return list(dict.fromkeys(found.client.name for found in _hook_files(root)))


def hook_problem(root: Path) -> str | None:
    """Why hooks that are installed would not all run, with the cure."""
    for found in _hook_files(root):
        client, file = found.client, found.edit.file
        switch = client.switched_off(str(root), _settings)
        if client.off_switch and json_text.load(found.text).get(client.off_switch) is True:
            switch = str(file), client.off_switch
        if switch:
            path, setting = switch
            return f"{path} turns the hooks off; remove its {setting} setting."
        missing = [event for event in found.edit.missing_events(found.text) if event not in client.optional_events]
        if missing:
            return f"{file} has lost its hook for {', '.join(missing)}; run `{found.command}` again."
        program = shlex.split(hook_commands(found.text)[0].removeprefix("& "))[0]
        if not shutil.which(program):
            return f"{file} runs {program}, which is not there; run `{found.command}` again."
    return None


def outdated_installs(root: Path) -> list[str]:
    """The command that renews each install whose hooks work, but are not the ones that this release writes."""
    found = list(_hook_files(root))
    current = {each.edit.file for each in found if each.edit.has_our_hooks(each.text)}
    commands: dict[Path, str] = {}
    for each in found:
        if each.edit.file not in current:
            commands.setdefault(each.edit.file, each.command)
    return sorted(set(commands.values()))


def _reach_of_block(root: Path) -> str:
    """Advice that names the clients that would not give their model the whole block in AGENTS.md."""
    start = HookEvent(START, "", "", str(root))
    missed = [
        client
        for client in clients.every()
        if LAST_INSTRUCTION not in unwrapped_text(client.instructions(str(root), start))
    ]
    reached = "A client that loads AGENTS.md has the block from its next session."
    if not missed:
        return reached
    cures = [f"for {client.title}, {client.to_load_agents_md}" for client in missed if client.to_load_agents_md]
    titles = ", ".join(client.title for client in missed)
    return f"{reached} Here it will not reach {titles}. {'; or '.join(['Install their hooks instead', *cures])}."


def _hook_files(root: Path) -> Iterator[_HookFile]:
    for client, project in product(clients.every(), (False, True)):
        command = f"inforce install {client.name}{' --project' if project else ''}"
        for edit in edits_for(client.name, root, project=project):
            if not (isinstance(edit, JsonSettings) and edit.hooks):
                continue
            text, _ = _read(edit.file)
            try:
                is_ours = "inforce" in text and bool(hook_commands(text))
            except ValueError as error:
                raise _unusable(edit.file, error) from None
            if is_ours:
                yield _HookFile(client, command, edit, text)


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
    """The path of the note of what a file was like before the install. It is no copy: the file may hold keys."""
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
