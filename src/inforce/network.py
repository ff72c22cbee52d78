"""Outgoing connections, and how long a busy receiver asks us to wait."""

import ipaddress
import time
from email.utils import parsedate_to_datetime
from functools import cache
from urllib.parse import urlsplit

import httpx


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def seconds_to_wait(retry_after: str, default: float) -> float:
    """The seconds that a Retry-After header asks for, as a number or as a date."""
    try:
        if retry_after[:1].isdigit():
            return float(retry_after)
        return max(parsedate_to_datetime(retry_after).timestamp() - time.time(), 0)
    except (ValueError, OverflowError):
        return default


@cache
def connections(url: str) -> httpx.Client:
    """The client for this server. Plain HTTP loads no certificates, and no proxy sees a token for this machine."""
    parts = urlsplit(url)
    limits = httpx.Limits(keepalive_expiry=3)
    return httpx.Client(verify=parts.scheme == "https", trust_env=not is_loopback(parts.hostname or ""), limits=limits)
