"""Keep other sites out: no foreign Host header, and no request that another site's page had a browser make."""

import ipaddress
from urllib.parse import urlsplit

from starlette.requests import Request

from inforce.network import is_loopback
from inforce.server.options import Options
from inforce.server.replies import RefusalError

SAFE_METHODS = ("GET", "HEAD")


def check_host(request: Request, options: Options) -> None:
    """A name that an attacker owns can be pointed at this machine, and its pages would then count as ours."""
    host = _hostname(request.headers.get("host", ""))
    named = (options.host.lower(), *(urlsplit(url).hostname for url in options.urls))
    if not (host in named or is_loopback(host) or (_is_address(host) and not is_loopback(options.host))):
        raise RefusalError(400, "This server does not answer to that name; start it with --url.", "unknown_host")


def check_site(request: Request, options: Options, needs_proof: bool) -> None:
    """Another port of this machine is another site. A change made by cookie must show that it comes from ours."""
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
        _ = parts.port
    except ValueError:
        return ""
    return parts.hostname or "" if parts.netloc == header and "@" not in header else ""


def _is_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True
