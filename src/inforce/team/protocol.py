"""What a laptop and its server agree on."""

from inforce.core.events import EventKind
from inforce.store.roles import Role

PAGE = 200

# A quoted claim comes with a verdict, and decides which claim that verdict falls on.
_OWNERS_ONLY = (EventKind.RULED, EventKind.QUOTED, EventKind.ERASED)


def role_refusal(kind: EventKind, role: Role) -> str | None:
    """Why this role may not send this kind of event."""
    if role is Role.READER:
        return "a reader sends the team nothing"
    if kind in _OWNERS_ONLY and role is not Role.OWNER:
        return "only an owner sends the team verdicts and erasures"
    return None
