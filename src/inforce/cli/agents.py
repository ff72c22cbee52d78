"""The commands for coding agents: watch and steer the hooks, and serve MCP."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from inforce import Hooks
from inforce.cli.output import bold, counted, dim, emit, json_option, safe, workspace

if TYPE_CHECKING:
    from inforce import Session

_HEALTH_COLOURS = {"grounded": "green", "degraded": "red"}


# For its help alone: the entry point starts a hook before any of this loads.
hook = click.Command(
    "hook",
    params=[click.Argument(["client"], type=click.Choice(Hooks.CLIENTS))],
    help="Handle one event, read as the client's own JSON from standard input. `install` sets this up.",
)


@click.command()
@click.argument("folder", default=".", type=click.Path(file_okay=False))
def mcp(folder: str) -> None:
    """Serve MCP on standard input and output: ask, check, propose, conflicts, show and put_to_person."""
    from inforce.mcp.server import build

    build(os.path.abspath(folder)).run()


@click.command()
@json_option
def sessions(as_json: bool) -> None:
    """Each agent session's health: grounded (it was given a claim), unused or degraded."""
    found = Hooks().sessions()
    nothing = ["No agent session has run here yet; `inforce install CLIENT` adds the hooks."]
    emit(found, as_json, lambda: [line for session in found for line in _session_lines(session)] or nothing)


@click.command()
@json_option
def sync(as_json: bool) -> None:
    """Read changed documents and queued turns, talk to the team server, and bring the hooks up to date."""
    report = workspace().sync()
    read = f"{counted(report.turns, 'queued turn')} and {counted(report.files, 'changed file')}"
    emit(report, as_json, lambda: [f"Up to date; read {read}."])


@click.command()
@click.option("--client", type=click.Choice(Hooks.CLIENTS), default=Hooks.CLIENTS[0], help="Whose session it is.")
@click.option("--all", "whole", is_flag=True, help="With no budget, and with what the client loads by itself.")
@json_option
def brief(client: str, whole: bool, as_json: bool) -> None:
    """Print what a new agent session is told."""
    text = workspace().brief(client, whole=whole)
    emit({"brief": text}, as_json, text.splitlines)


@click.command()
def statusline() -> None:
    """Print the number of holds, for a client's status line.

    \b
    In Claude Code's settings.json:
      "statusLine": {"type": "command", "command": "inforce statusline"}
    """
    click.echo(Hooks().status_line())


@click.command()
@click.argument("denial", metavar="ID")
@json_option
def allow(denial: str, as_json: bool) -> None:
    """Let one denied write through. The denial gives its ID."""
    allowed = Hooks().allow(denial)
    emit({"allowed": allowed}, as_json, lambda: ["That write will pass once; ask the agent to try it again."])


@click.command()
@json_option
def pause(as_json: bool) -> None:
    """Turn the hooks off in this workspace: nothing is delivered, captured or denied."""
    Hooks().pause()
    emit({"paused": True}, as_json, lambda: ["The hooks are off until `inforce resume`."])


@click.command()
@json_option
def resume(as_json: bool) -> None:
    """Turn the hooks on again."""
    Hooks().resume()
    emit({"paused": False}, as_json, lambda: ["The hooks are on."])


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
