"""What the commands share: opening the workspace, ``--json``, notices, progress and the look of a claim."""

from __future__ import annotations

import json
import logging
import shutil
import sys
import textwrap
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING

import click

from inforce import Claim, Conflict, Speaker, State
from inforce.core.json_values import to_plain

if TYPE_CHECKING:
    from rich.progress import Progress

    from inforce import Workspace

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON value and nothing else.")
reason_option = click.option("--reason", default="", help="Why. It is kept with the verdict.")

_WIDEST, _UNLIMITED = 100, 100_000
_SECONDS_BETWEEN_LINES = 3
_COPIES_SHOWN = 3
_CONTROLS = dict.fromkeys([*range(9), *range(11, 32), *range(127, 160), *range(0x202A, 0x202F)], "\ufffd")
_STATE_COLOURS = {State.ACCEPTED: "green", State.PROPOSED: "yellow", State.REJECTED: "red"}


def workspace() -> Workspace:
    """The workspace around the working folder. A joined one pulls now, and pushes when the command ends."""
    from inforce import Workspace

    opened = Workspace.open()
    if context := click.get_current_context(silent=True):
        context.with_resource(opened.batch())
    return opened


def emit(value: object, as_json: bool, lines: Callable[[], Iterable[str]]) -> None:
    """Print ``value`` as JSON, or else the lines meant for a person."""
    if as_json:
        click.echo(json.dumps(to_plain(value), indent=2))
    elif text := "\n".join(lines()):
        click.echo(text)


def safe(text: str) -> str:
    """The text with its control characters replaced, so that a document cannot drive the terminal."""
    return text.translate(_CONTROLS)


def dim(text: str) -> str:
    return click.style(safe(text), dim=True)


def bold(text: str) -> str:
    return click.style(safe(text), bold=True)


def wrapped(text: str, indent: int = 0) -> str:
    """The text, indented: folded for a terminal, and left on one line for a pipe."""
    margin = " " * indent
    if not sys.stdout.isatty():
        return margin + safe(text)
    width = min(shutil.get_terminal_size().columns, _WIDEST)
    return textwrap.fill(safe(text), width, initial_indent=margin, subsequent_indent=margin, break_on_hyphens=False)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def claim_lines(claim: Claim, indent: int = 0) -> list[str]:
    """The quote, and beneath it the id, state and place."""
    state = click.style(claim.state.value, fg=_STATE_COLOURS.get(claim.state))
    lines = [wrapped(claim.quote, indent)]
    if claim.session is not None and claim.statement != claim.quote:
        lines.append(wrapped(f"= {claim.statement}", indent))
    lines.append(f"{' ' * indent}  {dim(claim.id)}  {state}  {dim(', '.join([claim.place, *_marks(claim)]))}")
    return lines


def _marks(claim: Claim) -> Iterator[str]:
    if claim.held:
        yield "held"
    if claim.pinned:
        yield "pinned"
    if not claim.is_session_proposal:
        return
    if claim.speaker is Speaker.AGENT:
        yield "unconfirmed: only an agent said it"
    if claim.branch:
        yield f"on {claim.branch}"
    if claim.times_said > 1:
        yield f"said {claim.times_said} times"


def conflict_lines(conflict: Conflict) -> list[str]:
    reason = f"possible: {conflict.reason}" if conflict.possible else conflict.reason
    lines = [f"{bold(conflict.id)}  {safe(reason)}"]
    for first, *copies in conflict.sides:
        lines += claim_lines(first, 2)
        if conflict.governing and first.id == conflict.governing.id:
            lines[-1] += click.style("  in force", fg="green")
        lines += copy_lines(copies)
    return lines


def copy_lines(copies: Sequence[Claim]) -> list[str]:
    lines = [f"    {dim(f'{copy.id}  also in {copy.place}')}" for copy in copies[:_COPIES_SHOWN]]
    if len(copies) > _COPIES_SHOWN:
        lines.append(f"    {dim(f'and in {len(copies) - _COPIES_SHOWN:,} more')}")
    return lines


def table(headings: Sequence[str], rows: Iterable[Sequence[str]], min_widths: Sequence[int] = ()) -> list[str]:
    """The lines of a table that fits the terminal. A pipe gets one unbroken line for each row, and no headings.

    ``min_widths`` keeps the first columns in place whatever they hold, for scripts that cut by position.
    """
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    is_terminal = sys.stdout.isatty()
    drawn = Table(box=None, pad_edge=False, show_header=is_terminal and any(headings))
    for heading, min_width in zip_longest(headings, min_widths):
        drawn.add_column(heading, overflow="fold", min_width=min_width)
    for row in rows:
        drawn.add_row(*(Text(safe(cell)) for cell in row))
    console = Console(width=None if is_terminal else _UNLIMITED)
    with console.capture() as captured:
        console.print(drawn)
    return [line.rstrip() for line in captured.get().splitlines()]


class ProgressLine:
    """A bar on a terminal, and a line every few seconds in a log."""

    def __init__(self) -> None:
        self._bar: Progress | None = None
        self._logged = time.monotonic()
        if context := click.get_current_context(silent=True):
            context.call_on_close(self._clear)

    def __call__(self, stage: str, done: int, total: int) -> None:
        if done >= total:
            self._clear()
        elif sys.stderr.isatty():
            self._draw(stage, done, total)
        elif done and time.monotonic() - self._logged > _SECONDS_BETWEEN_LINES:
            self._logged = time.monotonic()
            click.echo(f"{stage} {done:,} of {total:,}", err=True)

    def _draw(self, stage: str, done: int, total: int) -> None:
        if self._bar is None:
            from rich.console import Console
            from rich.progress import Progress

            self._bar = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
            self._bar.add_task(stage)
            self._bar.start()
        self._bar.update(self._bar.task_ids[0], description=stage, completed=done, total=total)

    def _clear(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        click.echo(click.style(safe(record.getMessage()), fg="yellow"), err=True)


def show_notices() -> None:
    log = logging.getLogger("inforce")
    if not any(isinstance(handler, _Notices) for handler in log.handlers):
        log.addHandler(_Notices(logging.WARNING))
