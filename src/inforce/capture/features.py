"""What the classifier sees of each sentence in a turn: its own cues, and those of the sentences around it."""

import re
from collections.abc import Iterator, Sequence

from inforce.capture.cues import cues
from inforce.core.documents import Passage
from inforce.text import words

_DECIDED_THAT = re.compile(r"(?:we|i)(?:['’]ve| have)? (?:decided|agreed) that (?!i\b)", re.IGNORECASE)
ANNOUNCING = frozenset({"announces", "decided", "ratifies"})
DECIDING = ANNOUNCING | {"lasting"}
_RULING = frozenset({"habit", "obliges", "forbids", "owns"})
_INTENDING = frozenset({"we will", "let us", "will be", "we change", "changes", "sets", "chooses", "we do", "should"})
_DOUBTING = frozenset({"hedges", "proposes", "undecided", "imagines", "would", "asks"})
_RETELLING = frozenset({"hearsay", "outsiders", "recites", "past", "quotation", "pastes", "our context"})
_WORKING = frozenset({"observes", "trouble", "reports", "narrates", "orders", "this once", "chatter"})
_FAMILIES = {
    "DECIDING": DECIDING,
    "RULING": _RULING,
    "INTENDING": _INTENDING,
    "DOUBTING": _DOUBTING,
    "RETELLING": _RETELLING,
    "WORKING": _WORKING,
}
_COMMITTING = {
    *DECIDING,
    *("we will", "we change", "let us", "future", "habit", "announced", "one of several announced"),
    *(f"{place} DECIDING" for place in ("lead", "before", "after")),
}
_FRAMING = {*_FAMILIES, "announces", "decided", "ratifies", "undecided", "proposes", "imagines", "pastes", "recites"}


def features(said: Sequence[Passage], at: int, by_agent: bool) -> set[str]:
    passage = said[at]
    own = _with_families(cues(passage.quote))
    found = {"bias", *own, *_combinations(own), f"{min(len(words.terms(passage.quote)), 4)} terms"}
    frames = {
        "lead": [passage.lead, *passage.headings[-1:]],
        "before": [other.quote for other in said[max(at - 1, 0) : at]],
        "after": [other.quote for other in said[at + 1 : at + 2]],
    }
    if _is_announced(said, at):
        found.add("announced")
    paragraph = (cues(other.quote) for other in said[max(at - 4, 0) : at] if other.block == passage.block)
    if any("names rules" in shown and not shown & (_DOUBTING | _RETELLING) for shown in paragraph):
        found.add("one of several announced")
    for place, quotes in frames.items():
        for quote in filter(None, quotes):
            found |= {f"{place} {cue}" for cue in _with_families(cues(quote)) & _FRAMING}
    if by_agent:
        found |= {f"agent {name}" for name in found}
    return found


def is_declared(passage: Passage) -> bool:
    """The speaker calls it a decision, in so many words, and nothing in it says otherwise."""
    own = cues(passage.quote)
    is_spelled_out = _DECIDED_THAT.match(passage.quote) and own & {"quantity", *_RULING}
    is_fixed = is_spelled_out or {"decided", "setting", "quantity"} <= own
    is_agreed = bool(is_fixed) and not own & (_DOUBTING | _RETELLING | {"this once"})
    return is_agreed or ("labels a decision" in own and not own & {"undecided", "chatter", "recites"})


def is_only_described(shown: set[str]) -> bool:
    """Agents describe their work in the very words of a rule, so theirs needs some sign of commitment."""
    is_changed_setting = {"changes", "setting"} <= shown
    return "agent bias" in shown and not (shown & _COMMITTING or is_changed_setting)


def is_unmarked(shown: set[str]) -> bool:
    """Nothing in or around it is the language of deciding, so it may as well be an observation."""
    return not shown & {*_COMMITTING, "RULING", "INTENDING", "states a norm", "valued setting unopposed"}


def has_substance(passage: Passage) -> bool:
    """Enough to name a subject and say something of it."""
    return len(words.terms(passage.quote)) >= 2


def _is_announced(said: Sequence[Passage], at: int) -> bool:
    """Under "Decisions:", or just after "That settles it." or just before "That's final."."""
    passage = said[at]
    frames = [cues(passage.lead or "".join(passage.headings[-1:]))]
    neighbours = (other for other in said[max(at - 1, 0) : at + 2] if other is not passage)
    frames += [cues(other.quote) for other in neighbours if other.quote.count(" ") < 7 and not other.lead]
    return any(frame & (DECIDING | {"names rules"}) and not frame & (_DOUBTING | {"recites"}) for frame in frames)


def _with_families(found: frozenset[str]) -> frozenset[str]:
    return found | {family for family, members in _FAMILIES.items() if found & members}


def _combinations(own: frozenset[str]) -> Iterator[str]:
    valued = {"setting", "quantity"} <= own
    against = own & {"DOUBTING", "RETELLING", "WORKING"}
    for family in own & {"DECIDING", "RULING", "INTENDING"}:
        yield from (
            f"{family} and {other}" for other in own & {"everywhere", "setting", "quantity", "part", "name"} | against
        )
        if not against:
            yield f"{family} unopposed"
    if own & {"sets", "chooses", "let us", "will be"} and (valued or {"part", "name"} <= own):
        yield "assigns" if against - {"WORKING"} or "this once" in own else "assigns unopposed"
    if {"norm", "has value"} <= own and not against - {"WORKING"} and not own & {"was", "if", "observes", "this once"}:
        yield "states a norm"
    if {"will be", "has value"} <= own and not against and "if" not in own:
        yield "fixes a value to come"
    if valued:
        yield "valued setting" if against else "valued setting unopposed"
    if not own & _FAMILIES.keys():
        yield "plain"
