"""Keep other sites out: no foreign Host header, and no request that another site's page had a browser make."""

import ipaddress
from urllib.parse import urlsplit

from starlette.requests import Request

from inforce.network import is_loopback
from inforce.server.options import Options
from inforce.server.replies import RefusalError

SAFE_METHODS = ("GET", "HEAD")


def check_host(request: Request, options: Options) -> None:
    """Refuse a name that is not ours. An attacker can point theirs here, and their pages would then count as ours."""
    host = _hostname(request.headers.get("host", ""))
    named = (options.host.lower(), *(urlsplit(url).hostname for url in options.urls))
    is_direct_address = _is_address(host) and not is_loopback(options.host)
    if not (host in named or is_loopback(host) or is_direct_address):
        raise RefusalError(400, "This server does not answer to that name; start it with --url.", "unknown_host")


def check_site(request: Request, options: Options, needs_proof: bool) -> None:
    """Refuse a request from another site, which another port of this machine is too.

    With ``needs_proof``, as for a change made by cookie, one that does not say where it comes from is refused as well.
    """
    origin, site = request.headers.get("origin"), request.headers.get("sec-fetch-site")
    following_link = request.method in SAFE_METHODS and request.headers.get("sec-fetch-mode") == "navigate"
    if origin is not None:
        ours = origin.lower().partition("://")[2] == request.headers.get("host", "").lower() or origin in options.urls
    else:
        ours = site in ("same-origin", "none") or following_link or (site is None and not needs_proof)
    if not ours:
        raise RefusalError(403, "Requests from other sites are refused; use this server's own page.", "cross_site")


def _hostname(header: str) -> str:
    try:
        parts = urlsplit(f"//{header}")
        _ = parts.port  # raises for one that is no number
    except ValueError:
        return ""
    is_only_a_host = parts.netloc == header and "@" not in header
    return (parts.hostname or "") if is_only_a_host else ""


def _is_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True
