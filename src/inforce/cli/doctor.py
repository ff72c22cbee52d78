"""``inforce doctor``."""

import click

from inforce import Diagnosis, Workspace
from inforce.cli.output import emit, json_option, safe


@click.command()
@json_option
def doctor(as_json: bool) -> int:
    """Check every part, send a real event through every hop, and name whatever is broken, with its cure."""
    diagnoses = []
    for diagnosis in Workspace.diagnose("."):
        diagnoses.append(diagnosis)
        if not as_json:
            _show(diagnosis)
    healthy = all(diagnosis.ok for diagnosis in diagnoses)
    emit({"ok": healthy, "checks": diagnoses}, as_json, list)
    return 0 if healthy else 1


def _show(diagnosis: Diagnosis) -> None:
    """Print it at once, since a later part may be slow or hang. A table would wait for its last row."""
    mark = click.style("ok    ", fg="green") if diagnosis.ok else click.style("BROKEN", fg="red")
    click.echo(f"{mark} {diagnosis.name:<11} {safe(diagnosis.detail)}")
    if diagnosis.warning:
        click.echo(f"{click.style('NOTE  ', fg='yellow')} {diagnosis.name:<11} {safe(diagnosis.warning)}")
