"""Outgoing connections, for the team's client and the server's webhook."""

import ipaddress
from functools import cache
from urllib.parse import urlsplit

import httpx


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


@cache
def connections(url: str) -> httpx.Client:
    """Loading certificates is slow, so plain HTTP goes without; and no proxy sees a token meant for this machine."""
    parts = urlsplit(url)
    limits = httpx.Limits(keepalive_expiry=3)
    return httpx.Client(verify=parts.scheme == "https", trust_env=not is_loopback(parts.hostname or ""), limits=limits)
