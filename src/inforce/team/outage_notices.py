"""Tell a person, once, that the server is away or that some events will not reach it."""

import logging
import time
from contextlib import suppress
from weakref import WeakKeyDictionary, WeakSet

from inforce import files
from inforce.core.errors import InforceError
from inforce.ledger.checkout import Checkout
from inforce.ledger.membership import TeamError
from inforce.store.outbox import Outbox

_TIMED_OUT, _TOLD = "team.timed-out", "team.told"
_REST_SECONDS = 10
_WORTH_MENTIONING = 1000

log = logging.getLogger("inforce")
_known_offline: WeakSet[Checkout] = WeakSet()
_last_answered: WeakKeyDictionary[Checkout, float] = WeakKeyDictionary()


def timed_out(checkout: Checkout) -> None:
    with suppress(OSError):
        (checkout.folder / _TIMED_OUT).touch()


def answered(checkout: Checkout) -> None:
    _last_answered[checkout] = time.monotonic()
    with suppress(OSError):
        (checkout.folder / _TIMED_OUT).unlink()


def refuse_if_just_timed_out(checkout: Checkout) -> None:
    """Raise if the server was silent a moment ago, since waiting for it again would slow every command."""
    with suppress(OSError):
        if 0 <= time.time() - (checkout.folder / _TIMED_OUT).stat().st_mtime < _REST_SECONDS:
            raise TeamError("The team server did not answer a moment ago; `inforce sync` tries again.")


def indexing(claims: int) -> None:
    if claims >= _WORTH_MENTIONING:
        log.warning("Indexing %s claims from the team server first.", f"{claims:,}")


def offline(checkout: Checkout, error: InforceError, since: float) -> None:
    """Say once that the server is away, unless the command got through afterwards, as `sync` may."""
    if checkout not in _known_offline and _last_answered.get(checkout, since) <= since:
        _known_offline.add(checkout)
        log.warning("%s Working from this machine's copy; what you record is sent later.", error)


def online(checkout: Checkout) -> None:
    _known_offline.discard(checkout)
    lines = [kept_line(reason, count) for reason, count in Outbox(checkout.store).kept().items()]
    told = files.read(str(checkout.folder / _TOLD)).splitlines()
    for line in lines:
        if line not in told:
            log.warning("%s", line)
    if lines != told:
        with suppress(OSError):
            files.write_whole(checkout.folder / _TOLD, "\n".join(lines))


def kept_line(reason: str, count: int) -> str:
    return f"{count:,} {'event stays' if count == 1 else 'events stay'} on this machine only: {reason}."
