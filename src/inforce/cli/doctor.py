"""``inforce doctor``."""

import click

from inforce import Workspace
from inforce.cli.output import emit, json_option, safe


@click.command()
@json_option
def doctor(as_json: bool) -> int:
    """Check every part, send a real event through every hop, and name whatever is broken, with its cure."""
    checks = []
    for check in Workspace.diagnose("."):
        checks.append(check)
        if not as_json:
            mark = click.style("ok    ", fg="green") if check.ok else click.style("BROKEN", fg="red")
            click.echo(f"{mark} {check.name:<11} {safe(check.detail)}")
            if check.warning:
                click.echo(f"{click.style('NOTE  ', fg='yellow')} {check.name:<11} {safe(check.warning)}")
    healthy = all(check.ok for check in checks)
    emit({"ok": healthy, "checks": checks}, as_json, list)
    return 0 if healthy else 1
