"""What a person asks to have ruled."""

from dataclasses import dataclass

from inforce.core.checks import Check
from inforce.core.event_bodies import Action


@dataclass(frozen=True, slots=True)
class Motion:
    """One thing to rule. ``id`` names a claim; for resolve, dismiss and amend it may name a conflict."""

    action: Action
    id: str = ""  # for undo: a verdict, by default your latest
    successor: str = ""  # for supersede
    keep: tuple[str, ...] = ()  # for resolve: the claims that hold
    text: str = ""  # for amend: the right decision
    old: str = ""  # for amend, in place of a text: the right names of a rename
    new: str = ""
    pattern: str = ""  # for ban
    glob: str | None = None
    checks: tuple[Check, ...] | None = None  # for accept: in place of those that the claim has or would get
