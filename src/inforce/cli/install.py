"""``install`` and ``uninstall``."""

from pathlib import Path

import click

from inforce import Workspace
from inforce.cli.output import emit, json_option, safe, workspace

_client_argument = click.argument("client", type=click.Choice(Workspace.installable()))
_project_option = click.option("--project", is_flag=True, help="Use the project's own settings files, to commit.")


@click.command()
@_client_argument
@_project_option
@json_option
def install(client: str, project: bool, as_json: bool) -> None:
    """Add the hooks and the MCP server to a client's settings.

    `agents-md` adds a block to AGENTS.md instead, for clients that have no hooks.
    """
    opened = workspace()
    report = opened.install(client, project=project)
    lines = [*_changed_lines(report.changed, opened.root), report.advice]
    emit({"changed": list(map(str, report.changed))}, as_json, lambda: lines)


@click.command()
@_client_argument
@_project_option
@json_option
def uninstall(client: str, project: bool, as_json: bool) -> None:
    """Take out what `install` added, and nothing else."""
    changed = Workspace.uninstall(client, project=project)
    lines = _changed_lines(changed, Workspace.find_root() or Path.cwd()) or ["It was not installed."]
    emit({"changed": list(map(str, changed))}, as_json, lambda: lines)


def _changed_lines(changed: list[Path], root: Path) -> list[str]:
    shared = " (your own settings, so for every workspace on this machine)"
    return [f"Changed {safe(str(file))}{shared if _is_the_users(file, root) else ''}" for file in changed]


def _is_the_users(file: Path, root: Path) -> bool:
    """Whether it is in a hidden folder of the user's home, where clients keep their settings, and not the project's."""
    is_hidden = any(folder.parent == Path.home() and folder.name.startswith(".") for folder in file.parents)
    return is_hidden and not file.is_relative_to(root)
