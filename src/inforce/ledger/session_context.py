"""The circumstances of a session's decision, which later tell whether it still stands."""

import os
import time

from inforce import files
from inforce.core.claims import Speaker, Wording
from inforce.core.event_bodies import Said
from inforce.hook.shared.journal import entries
from inforce.hook.shared.state import HookState
from inforce.ledger import branches
from inforce.ledger.checkout import Checkout
from inforce.ledger.supersession import QUIET

_MOST_SESSIONS = 50
_ACTIVITY = ("prompted", "seen", "captured")  # steps of a journal that the session itself takes


def said_here(
    checkout: Checkout,
    claim: str,
    wording: Wording,
    session: str,
    speaker: Speaker,
    captured: bool = False,
    replaces: tuple[str, ...] = (),
) -> Said:
    """The body of the event that records a decision. Its branch is watched from now on."""
    branches.watch(checkout)
    return Said(
        claim=claim,
        wording=wording,
        session=session,
        speaker=speaker,
        branch=checkout.branch,
        captured=captured,
        replaces=replaces,
        alongside=tuple(sorted(_active_sessions(checkout) - {session})) if checkout.root else (),
    )


def taken_back(claim: str, session: str) -> Said:
    """The body of the event by which a speaker drops their own decision, and puts nothing in its place."""
    return Said(claim=claim, wording=Wording(quote="", statement=""), session=session, replaces=(claim,))


def _active_sessions(checkout: Checkout) -> set[str]:
    folder = HookState(str(checkout.folder)).sessions
    latest = sorted((os.path.join(folder, name) for name in files.names(folder)), key=files.age)[:_MOST_SESSIONS]
    since = time.time() - QUIET.total_seconds()
    journals = (entries(path) for path in latest if files.age(path) < QUIET.total_seconds())
    return {rows[0][2] for rows in journals if any(step in _ACTIVITY and float(at) > since for at, step, _ in rows)}
