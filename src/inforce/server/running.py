"""Listen on a port and serve until told to stop."""

import errno
import socket

import uvicorn

from inforce import InforceError
from inforce.hosting import Host
from inforce.server.app import create_app
from inforce.server.options import Options

_EVERY_ADDRESS = ("0.0.0.0", "::")


def listen(host: str, port: int) -> socket.socket:
    """A socket that listens there. Port 0 takes any that is free."""
    try:
        family, kind, protocol, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        bound = socket.create_server(address, family=family, backlog=1024)
    except OSError as error:
        cause = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
        raise InforceError(f"Cannot listen on {host}, port {port}: {cause}; choose another --host or --port.") from None
    # asyncio turns off Nagle's delay only on a socket that says it is TCP.
    return socket.socket(family, kind, protocol, bound.detach())


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if host in _EVERY_ADDRESS:
        host = "localhost"
    elif ":" in host:
        host = f"[{host}]"
    return f"http://{host}:{port}"


def create_server(host: Host, options: Options) -> uvicorn.Server:
    """A server to call ``run([listener])`` on. It logs no request, since a sign-in link holds a token."""
    app = create_app(host, options, lambda: server.should_exit)
    config = uvicorn.Config(
        app, log_level="warning", access_log=False, server_header=False, ws="none", timeout_graceful_shutdown=10
    )
    server: uvicorn.Server = uvicorn.Server(config)
    return server
