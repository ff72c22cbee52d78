"""``sessions``."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from inforce import Hooks
from inforce.cli.output import bold, counted, dim, emit, json_option, safe

if TYPE_CHECKING:
    from inforce import Session

_HEALTH_COLOURS = {"grounded": "green", "degraded": "red"}


@click.command()
@json_option
def sessions(as_json: bool) -> None:
    """Each agent session's health: grounded (it was given a claim), unused or degraded."""
    found = Hooks().sessions()
    nothing = ["No agent session has run here yet; `inforce install CLIENT` adds the hooks."]
    emit(found, as_json, lambda: [line for session in found for line in _session_lines(session)] or nothing)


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
