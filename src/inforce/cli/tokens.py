"""``token``."""

from contextlib import closing

import click

from inforce import NotFoundError, Workspace
from inforce.cli.output import emit, json_option, table
from inforce.cli.serve import database_option
from inforce.hosting import Host, HostedWorkspace, Role

_workspace_option = click.option("--workspace", metavar="ID", help="The id in inforce.toml, if it is not at hand.")


@click.group()
def token() -> None:
    """Create, list and revoke the tokens of this workspace."""


@token.command("create")
@click.argument("name")
@click.option("--role", required=True, type=click.Choice([role.value for role in Role], case_sensitive=False))
@database_option
@_workspace_option
@json_option
def create_token(name: str, role: str, database: str | None, workspace: str | None, as_json: bool) -> None:
    """Print a new token. It is shown only this once, and NAME goes on whatever its holder records.

    Readers ask, writers also ingest and propose, owners also rule.
    """
    secret = _hosted_workspace(database, workspace).tokens.create(name, Role(role))
    emit({"token": secret, "name": name, "role": role}, as_json, lambda: [secret])


@token.command("list")
@database_option
@_workspace_option
@json_option
def list_tokens(database: str | None, workspace: str | None, as_json: bool) -> None:
    """List the names and roles."""
    issued = _hosted_workspace(database, workspace).tokens.named()
    rows = [(each.role, str(each.created.date()), each.name) for each in issued]
    nothing = ["No tokens. Make one: inforce token create NAME --role ROLE"]
    emit(issued, as_json, lambda: table(("Role", "Created", "Name"), rows, min_widths=(6,)) if rows else nothing)


@token.command("revoke")
@click.argument("name")
@database_option
@_workspace_option
@json_option
def revoke_token(name: str, database: str | None, workspace: str | None, as_json: bool) -> None:
    """End a token and its browser sessions, on every replica at once."""
    _hosted_workspace(database, workspace).tokens.revoke(name)
    emit({"revoked": name}, as_json, lambda: ["Revoked."])


def _hosted_workspace(database: str | None, workspace: str | None) -> HostedWorkspace:
    if workspace is None and Workspace.find_root() is None:
        cure = "go to one, or pass --workspace ID"
        raise NotFoundError(f"No {Workspace.SETTINGS_FILE} in or above this folder; {cure}.")
    workspaces = click.get_current_context().with_resource(closing(Host.open(database)))
    return workspaces.ensure(workspace or workspaces.at_hand or "")
