"""Complete "make it 16", "use MySQL instead" and a plain "yes" from the turns before."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from inforce.core.claims import Wording
from inforce.core.documents import Passage
from inforce.language.capture.classifier import decisions_among
from inforce.language.capture.cues import cues
from inforce.language.capture.topics import as_statement, choice_in
from inforce.language.capture.turn import passages
from inforce.language.restatement_guard import objection
from inforce.language.scope import read_scope
from inforce.text import words
from inforce.text.markup import plain_text
from inforce.text.quantities import Quantity, find_quantities

_TURNS_BACK = 6
_FRAME = frozenset(
    """actually ok okay no nah yes yeah hmm wait sorry so and but then well fine right oh please just instead rather
    than not now let lets s us we ll will i d it that this them make set change bump raise lower drop cut increase reduce
    decrease move switch push put bring keep leave go going with do say use try call be is should to at up down back from
    on second thought thoughts scratch correction meant mean final decided decision done thanks too after all for good
    the a plan of long short high low much better""".split()  # noqa: SIM905
) - {"try"}
_SCOPE_PHRASE = re.compile(r"\b(?:for|in|on) (?:(?!make|set|use|it\b|go\b|let|we\b|to\b)[A-Za-z-]+ ?){1,3}", re.I)
_SWAP = re.compile(
    r"""\b(?: use | go\ with | make\ (?:it|that) | (?:switch|change)\ (?:it\ |that\ )?to )
    \ (?P<name>[\w.+#-]*[\w+#](?:\ (?-i:[A-Z])\w+)?) (?P<instead>\ instead)? [.!]?$""",
    re.VERBOSE | re.IGNORECASE,
)
_ASSENT = re.compile(
    r"(?:(?:yes|yep|yeah|ok|okay|sure|agreed|approved|confirmed|sounds good|do (?:it|that)|let['’]?s do (?:it|that)"
    r"|go (?:ahead|with that)|please)[,.! ]*){1,3}",
    re.IGNORECASE,
)
_OFFER = re.compile(r"(?:shall|should|do you want|want me|would you like|ok to|okay to)\b", re.IGNORECASE)
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_SETS_NOTHING = frozenset({"past", "hearsay", "outsiders", "quotation"})


@dataclass(frozen=True, slots=True)
class _Change:
    value: Quantity | None = None
    name: str = ""
    scope: str = ""


def is_follow_up(quote: str) -> bool:
    return _change_in(plain_text(quote)) is not None


def completed(quote: str, earlier: Sequence[str]) -> Wording | None:
    """Nothing, unless the latest turn on the matter leaves just one reading."""
    change = _change_in(plain_text(quote))
    if change is None:
        return None
    if not (change.value or change.name):
        return _accepted_offer(quote, passages(earlier[-1])) if earlier else None
    for turn in reversed(earlier[-_TURNS_BACK * 2 :]):
        said = passages(turn)[-20:]
        readings = dict(_readings(change, said))
        if len(readings) == 1:
            [(statement, source)] = readings.items()
            return _guarded(quote, statement, source)
        if readings or _moves_on(change, said):
            break
    return None


def _change_in(text: str) -> _Change | None:
    if len(text) > 100 or text.endswith("?"):
        return None
    if _ASSENT.fullmatch(text):
        return _Change()
    scope = next((found[0].strip() for found in _SCOPE_PHRASE.finditer(text) if read_scope(found[0])), "")
    rest = text.replace(scope, " ") if scope else text
    values = find_quantities(rest)
    wanted = [value for value in values if not rest[: value.start].endswith(("not ", "of ", "from ", "than "))]
    swap = None if values else _SWAP.search(" ".join(rest.split()).replace(" .", "."))
    for part in [value.text for value in values] + [swap["name"]] * bool(swap) if swap else [v.text for v in values]:
        rest = rest.replace(part, " ", 1)
    if not _FRAME.issuperset(words.words(rest)):
        return None
    if swap and swap["name"].lower() not in _FRAME:
        return _Change(name=swap["name"], scope=scope)
    return _Change(value=wanted[0], scope=scope) if len(wanted) == 1 else None


def _readings(change: _Change, said: Sequence[Passage]) -> Iterator[tuple[str, str]]:
    for at, passage in enumerate(said):
        own = cues(passage.quote)
        if own & _SETS_NOTHING or is_follow_up(passage.quote):
            continue
        text = as_statement(plain_text(passage.quote))
        statement = _with_value(text, change.value) if change.value else _with_name(text, change.name)
        if statement is None:
            continue
        is_setting = change.value and "setting" in own and not own & {"trouble", "this once"}
        if is_setting or (change.name and "question" in own) or decisions_among(said, [at], by_agent=False):
            yield _within(statement, change.scope), passage.quote


def _with_value(text: str, value: Quantity) -> str | None:
    if text.endswith(" is"):
        return f"{text} {value.text}."
    fitting = [old for old in find_quantities(text) if old.kind == value.kind or (value.bare and old.comparable(value))]
    if len(fitting) == 2 and text[fitting[0].end : fitting[1].start] in (" or ", " to "):
        text = text[: fitting[0].start] + text[fitting[1].start :]
        return _with_value(text.replace(" from ", " to ", 1), value)
    if len(fitting) != 1:
        return None
    [old] = fitting
    written = value.text
    if value.bare and not old.bare:
        unit = old.text.partition(" ")[2]
        written = _NUMBER.sub(value.text, old.text, 1) if _NUMBER.search(old.text) else f"{value.text} {unit}"
    return text[: old.start] + written + text[old.end :]


def _with_name(text: str, name: str) -> str | None:
    choice = choice_in(text)
    if choice is None or not (name[0].isupper() or name.lower() in text.lower() or text[choice[0]].islower()):
        return None
    return text[: choice[0]] + name + text[choice[1] :]


def _within(statement: str, scope: str) -> str:
    """A change for one scope is a carve-out, so it keeps neither "by default" nor "in all regions"."""
    if not scope:
        return statement
    general = re.sub(r",? ?\b(?:by default|in (?:all|every) \w+|everywhere),?", "", statement, flags=re.IGNORECASE)
    for found in _SCOPE_PHRASE.finditer(general):
        if {kind for kind, _ in read_scope(found[0]).terms} & {kind for kind, _ in read_scope(scope).terms}:
            general = general.replace(found[0], "")
    return f"{scope[0].upper()}{scope[1:]}: {general.strip(' ,').replace(' .', '.')}"


def _moves_on(change: _Change, said: Sequence[Passage]) -> bool:
    """After another task, or another number of the kind, "it" no longer means the setting."""
    for passage in said:
        own = cues(passage.quote)
        if is_follow_up(passage.quote) or own & {"reports", "narrates", "trouble"}:
            continue
        has_rival = change.value is not None and any(map(change.value.comparable, find_quantities(passage.quote)))
        if has_rival or own & {"orders", "sets"}:
            return True
    return False


def _accepted_offer(quote: str, said: Sequence[Passage]) -> Wording | None:
    offer = plain_text(said[-1].quote) if said else ""
    if not (_OFFER.match(offer) and " or " not in offer and {"setting", "quantity"} <= cues(offer)):
        return None
    statement = as_statement(offer)
    if statement.endswith("?") or not decisions_among([Passage(quote=statement, line=1)], [0], by_agent=False):
        return None
    return _guarded(quote, statement, said[-1].quote)


def _guarded(quote: str, statement: str, source: str) -> Wording | None:
    """A fragment is no use as its own statement, so one that cannot be completed is passed over."""
    if statement.endswith("?"):
        return None
    said = (
        re.sub(r",? (?:not|instead of|rather than|from) \S+( \w+(?=[.!]|$))?", "", quote)
        if find_quantities(quote)
        else quote
    )
    return (
        None if objection(statement, [said, source]) else Wording(quote=quote, statement=statement, context=(source,))
    )
