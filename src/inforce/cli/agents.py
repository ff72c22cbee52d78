"""The commands for coding agents: install, watch and steer the hooks, and serve MCP."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from inforce.cli.output import bold, counted, dim, emit, json_option, open_workspace, safe
from inforce.hook.clients import CLIENTS
from inforce.worker import controls

if TYPE_CHECKING:
    from inforce.ledger.sessions import Session

_client_argument = click.argument("client", type=click.Choice([*CLIENTS, "agents-md"]))
_project_option = click.option("--project", is_flag=True, help="Use the project's own settings files, to commit.")
_NEXT_STEP = {
    "codex": "Codex runs no hook until you trust it: start Codex and approve them with /hooks.",
    "gemini": "Gemini CLI runs hooks only in folders that you have trusted.",
}
_HEALTH_COLOURS = {"grounded": "green", "degraded": "red"}


@click.command()
@_client_argument
@_project_option
@json_option
def install(client: str, project: bool, as_json: bool) -> None:
    """Add the hooks and the MCP server to a client's settings.

    `agents-md` adds a block to AGENTS.md instead, for clients that have no hooks.
    """
    from inforce.install import installing as installer
    from inforce.worker.snapshot.refresh import refresh_fully

    checkout = open_workspace()
    assert checkout.root
    changed = installer.install(client, checkout.root, project=project)
    if client in CLIENTS:
        refresh_fully(checkout)
    ending = _NEXT_STEP.get(client, "It takes effect in the next session.") if changed else "It is installed already."
    emit({"changed": list(map(str, changed))}, as_json, lambda: [*_changed_lines(changed, checkout.root), ending])


@click.command()
@_client_argument
@_project_option
@json_option
def uninstall(client: str, project: bool, as_json: bool) -> None:
    """Take out what `install` added, and nothing else."""
    from inforce import home
    from inforce.install import installing as installer

    root = Path(home.find_root(".") or os.getcwd())  # it must work even when the store does not
    changed = installer.uninstall(client, root, project=project)
    emit(
        {"changed": list(map(str, changed))},
        as_json,
        lambda: _changed_lines(changed, root) or ["It was not installed."],
    )


@click.command()
@click.argument("client", type=click.Choice(list(CLIENTS)))
def hook(client: str) -> None:
    """Handle one event, read as the client's own JSON from standard input. `install` sets this up."""
    from inforce.hook.main import run

    run([client])


@click.command()
@click.argument("folder", default=".", type=click.Path(file_okay=False))
def mcp(folder: str) -> None:
    """Serve MCP on standard input and output: ask, check, propose, conflicts and show."""
    from inforce.mcp.server import build

    build(os.path.abspath(folder)).run()


@click.command()
@json_option
def sessions(as_json: bool) -> None:
    """Each agent session's health: grounded (it was given a claim), unused or degraded."""
    from inforce.ledger.sessions import sessions as read_sessions

    found = read_sessions(controls.state_at("."))
    nothing = ["No agent session has run here yet; `inforce install CLIENT` adds the hooks."]
    emit(found, as_json, lambda: [line for session in found for line in _session_lines(session)] or nothing)


@click.command()
@json_option
def sync(as_json: bool) -> None:
    """Capture the queued turns, talk to the team server, and bring the hooks up to date."""
    from inforce.worker import jobs

    turns = jobs.sync(open_workspace())
    emit({"turns": turns}, as_json, lambda: [f"Up to date; read {counted(turns, 'queued turn')}."])


@click.command()
@click.argument("denial", metavar="ID")
@json_option
def allow(denial: str, as_json: bool) -> None:
    """Let one denied write through. The denial gives its ID."""
    allowed = controls.allow(controls.state_at("."), denial)
    emit({"allowed": allowed}, as_json, lambda: ["That write will pass once; ask the agent to try it again."])


@click.command()
@json_option
def pause(as_json: bool) -> None:
    """Turn the hooks off in this workspace: nothing is delivered, captured or denied."""
    controls.pause(controls.state_at("."))
    emit({"paused": True}, as_json, lambda: ["The hooks are off until `inforce resume`."])


@click.command()
@json_option
def resume(as_json: bool) -> None:
    """Turn the hooks on again."""
    controls.resume(controls.state_at("."))
    emit({"paused": False}, as_json, lambda: ["The hooks are on."])


def _changed_lines(changed: list[Path], root: Path | None) -> list[str]:
    shared = " (your own settings, so for every workspace on this machine)"
    mine = [Path.home() / name for name in (".claude", ".codex", ".gemini", ".cursor")]
    return [
        f"Changed {safe(str(file))}{shared if file.parent in mine and root != Path.home() else ''}" for file in changed
    ]


def _session_lines(session: Session) -> Iterator[str]:
    health = click.style(session.health.value, fg=_HEALTH_COLOURS.get(session.health))
    counts = [
        counted(session.prompts, "prompt"),
        f"{counted(session.tokens, 'token')} added",
        counted(session.denials, "denial"),
    ]
    seen = f"{session.client}, {session.last_active.astimezone():%Y-%m-%d %H:%M}"
    yield f"{bold(session.id)}  {health}  {dim(seen)}"
    yield f"  {', '.join(counts)}"
    if hops := [f"{hop} {time.astimezone():%H:%M:%S}" for hop, time in session.hops.items() if time]:
        yield dim(f"  {', '.join(hops)}")
    if session.problem:
        yield f"  {safe(session.problem)}"
