"""``serve`` and ``token``."""

import logging
from contextlib import closing
from urllib.parse import urlsplit

import click

from inforce import InforceError, NotFoundError, Workspace
from inforce.cli.output import emit, json_option, table
from inforce.hosting import Host, HostedWorkspace, Role
from inforce.server.options import DEFAULT_RATE, Options

_database_option = click.option(
    "--database",
    metavar="URL",
    envvar="INFORCE_DATABASE",
    show_envvar=True,
    help="PostgreSQL with pgvector, in place of the embedded store.",
)
_workspace_option = click.option("--workspace", metavar="ID", help="The id in inforce.toml, if it is not at hand.")


@click.command()
@_database_option
@click.option("--port", type=click.IntRange(0, 65535), default=7410, show_default=True, help="0 takes any free one.")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--url", "urls", multiple=True, envvar="INFORCE_URL", show_envvar=True, help="An address by which others reach it."
)
@click.option(
    "--rate",
    type=click.IntRange(0),
    default=DEFAULT_RATE,
    show_default=True,
    help="Requests a second for each token; 0 for no limit.",
)
@click.option(
    "--webhook", metavar="URL", envvar="INFORCE_WEBHOOK", show_envvar=True, help="Announce each new conflict there."
)
@json_option
def serve(
    database: str | None, port: int, host: str, urls: tuple[str, ...], rate: int, webhook: str | None, as_json: bool
) -> None:
    """Run the HTTP API and the review page.

    In a workspace's folder, it prints a link that signs you in as an owner.
    """
    from inforce.network import is_loopback
    from inforce.server import running, sign_in

    if webhook:
        _origin(webhook, "--webhook")
    options = Options(host=host, urls=tuple(_origin(url, "--url") for url in urls), rate=rate, webhook=webhook)
    with running.listen(host, port) as listener, closing(Host.open(database)) as workspaces:
        address, link = running.address_of(listener), None
        served = workspaces.ensure(workspaces.at_hand) if workspaces.at_hand else None
        # A shared server's output goes to logs that many can read, so it gets no link.
        if served and is_loopback(host) and not urls:
            link = sign_in.link(address, served, Host.operator())
        if served and not database:
            _warn_if_joined_elsewhere(served, address)
        server = running.create_server(workspaces, options)
        how_to_sign_in = f"Sign in: {link}" if link else "Sign in with a token from `inforce token create`."
        emit(
            {"url": address, "sign_in": link},
            as_json,
            lambda: [how_to_sign_in, f"Serving at {address}; Ctrl-C stops it."],
        )
        server.run([listener])


@click.group()
def token() -> None:
    """Create, list and revoke the tokens of this workspace."""


@token.command("create")
@click.argument("name")
@click.option("--role", required=True, type=click.Choice([role.value for role in Role], case_sensitive=False))
@_database_option
@_workspace_option
@json_option
def create_token(name: str, role: str, database: str | None, workspace: str | None, as_json: bool) -> None:
    """Print a new token. It is shown only this once, and NAME goes on whatever its holder records.

    Readers ask, writers also ingest and propose, owners also rule.
    """
    secret = _hosted_workspace(database, workspace).tokens.create(name, Role(role))
    emit({"token": secret, "name": name, "role": role}, as_json, lambda: [secret])


@token.command("list")
@_database_option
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
@_database_option
@_workspace_option
@json_option
def revoke_token(name: str, database: str | None, workspace: str | None, as_json: bool) -> None:
    """End a token and its browser sessions, on every replica at once."""
    _hosted_workspace(database, workspace).tokens.revoke(name)
    emit({"revoked": name}, as_json, lambda: ["Revoked."])


def _warn_if_joined_elsewhere(served: HostedWorkspace, address: str) -> None:
    team_url = served.joined_to
    if team_url and urlsplit(team_url).port != urlsplit(address).port:
        logging.getLogger("inforce").warning("This serves a laptop's copy; the team rules at %s.", team_url)


def _hosted_workspace(database: str | None, workspace: str | None) -> HostedWorkspace:
    if workspace is None and Workspace.find_root() is None:
        cure = "go to one, or pass --workspace ID"
        raise NotFoundError(f"No {Workspace.SETTINGS_FILE} in or above this folder; {cure}.")
    workspaces = click.get_current_context().with_resource(closing(Host.open(database)))
    return workspaces.ensure(workspace or workspaces.at_hand or "")


def _origin(url: str, option: str) -> str:
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return f"{parts.scheme}://{parts.netloc.lower()}"
    except ValueError:
        pass
    raise InforceError(f"{option} takes an address that starts with https:// or http://; correct it.")
