"""Requests to the team server. The token goes to the address that was joined, and a redirect is never followed."""

import json
import time
from typing import Any

import httpx

from inforce.core.errors import AlreadyRuledError
from inforce.ledger.membership import TeamError
from inforce.network import connections

_QUICK_SECONDS, _PATIENT_SECONDS = 2.0, 15.0
_SLOWEST_BYTES_A_SECOND = 100_000
_BUSY = (429, 502, 503, 504)
_PATIENT_TRIES = 4


class SilentError(TeamError):
    """The server took too long, so the request may or may not have been carried out."""


class DivergedError(TeamError):
    """The server's log is not the one that this machine last saw."""


class TooLargeError(TeamError):
    """The server, or a proxy before it, takes no request of this size."""


class TeamServer:
    def __init__(self, url: str, token: str, patient: bool) -> None:
        self._url, self._token, self._patient = url, token, patient

    def call(self, method: str, path: str, body: object = None, **query: str | int) -> Any:
        """The JSON that the server answers. Every request that a laptop makes is safe to repeat."""
        content = b"" if body is None else json.dumps(body, separators=(",", ":")).encode()
        response = self._send(method, path, content, query)
        for attempt in range(1, _PATIENT_TRIES if self._patient else 1):
            if response.status_code in _BUSY:
                time.sleep(attempt)
                response = self._send(method, path, content, query)
        return self._answer(response)

    def _send(self, method: str, path: str, content: bytes, query: dict[str, str | int]) -> httpx.Response:
        seconds = (_PATIENT_SECONDS if self._patient else _QUICK_SECONDS) + len(content) / _SLOWEST_BYTES_A_SECOND
        try:
            return connections(self._url).request(
                method,
                f"{self._url}/v1{path}",
                params=query,
                content=content,
                headers={"Authorization": f"Bearer {self._token}", "Content-Type": "application/json"},
                timeout=httpx.Timeout(seconds, connect=5 if self._patient else 1),
            )
        except httpx.TimeoutException:
            raise SilentError(f"The team server at {self._url} did not answer in time; try again later.") from None
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            raise TeamError(f"Cannot reach the team server at {self._url} ({error}); check that it is up.") from None

    def _answer(self, response: httpx.Response) -> Any:
        status = response.status_code
        if response.is_redirect:
            raise TeamError(f"{self._url} redirects elsewhere, where the token is not sent; join the final address.")
        if status == httpx.codes.REQUEST_ENTITY_TOO_LARGE:
            raise TooLargeError(f"The team server at {self._url} takes no request of that size.")
        try:
            answer = response.json()
            if response.is_success:
                return answer
            code, message = answer["code"], str(answer["message"])
        except (ValueError, KeyError, TypeError):
            raise TeamError(f"{self._url} did not answer as inforce does (HTTP {status}); check the address.") from None
        if code == "already_ruled":
            raise AlreadyRuledError(message)
        if code == "unauthorized":
            raise TeamError(f"{self._url} does not know this token, or it was revoked; `inforce join` with a new one.")
        raise (DivergedError if code == "diverged" else TeamError)(f"The team server at {self._url} says: {message}")
