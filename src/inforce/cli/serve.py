"""``serve``."""

import logging
from contextlib import closing
from urllib.parse import urlsplit

import click

from inforce import InforceError
from inforce.cli.output import emit, json_option
from inforce.hosting import Host, HostedWorkspace
from inforce.server.options import DEFAULT_RATE, Options

database_option = click.option(
    "--database",
    metavar="URL",
    envvar="INFORCE_DATABASE",
    show_envvar=True,
    help="PostgreSQL with pgvector, in place of the embedded store.",
)


@click.command()
@database_option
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


def _warn_if_joined_elsewhere(served: HostedWorkspace, address: str) -> None:
    team_url = served.joined_to
    if team_url and urlsplit(team_url).port != urlsplit(address).port:
        logging.getLogger("inforce").warning("This serves a laptop's copy; the team rules at %s.", team_url)


def _origin(url: str, option: str) -> str:
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return f"{parts.scheme}://{parts.netloc.lower()}"
    except ValueError:
        pass
    raise InforceError(f"{option} takes an address that starts with https:// or http://; correct it.")
