"""``demo``: the real commands, on sample documents in a scratch folder."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path

import click

from inforce import Kind
from inforce.cli.output import bold, dim, workspace

_SAMPLES = Path(__file__).with_name("samples")


@click.command()
def demo() -> None:
    """See inforce work on sample documents. Nothing of yours is read or changed."""
    with _scratch_project():
        _show("Two decision records, a handbook page and some meeting notes.", "init")
        _show("", "ingest")
        _show("They give three answers to one question.", "ask", "How long do we keep application logs?")
        _show("Two agent sessions choose different numbers.", *_decision(43, "a"))
        _show("", *_decision(16, "b"))
        ws = workspace()
        for conflict in ws.conflicts():
            first = conflict.claims[0]
            if first.held:
                _show("A person rules, and the holds lift.", "resolve", conflict.id, "--keep", first.id)
        for rename in ws.claims(kind=Kind.RENAME):
            _show("A rename is enforced once it is accepted.", "accept", rename.id)
        _show("", "check")


def _decision(minutes: int, session: str) -> tuple[str, ...]:
    return "decide", f"The production rollback window is {minutes} minutes.", "--session", session


def _show(caption: str, *arguments: str) -> None:
    typed = " ".join(f'"{argument}"' if " " in argument else argument for argument in arguments)
    if caption:
        click.echo(dim(f"# {caption}"))
    click.echo(bold(f"$ inforce {typed}"))
    click.get_current_context().find_root().command.main(arguments, "inforce", standalone_mode=False)
    click.echo()


@contextmanager
def _scratch_project() -> Iterator[None]:
    own_home = os.environ.get("INFORCE_HOME", "")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        project = shutil.copytree(_SAMPLES, Path(scratch, "project"))
        os.environ["INFORCE_HOME"] = str(Path(scratch, "home"))
        try:
            with chdir(project):
                yield
        finally:
            os.environ["INFORCE_HOME"] = own_home
