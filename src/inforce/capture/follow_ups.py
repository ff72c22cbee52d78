"""Read "make it 16" and "use MySQL instead": sentences that leave their subject to earlier turns."""

import re
from dataclasses import dataclass

from inforce.capture.plain_forms import SECOND_THOUGHTS, without_preamble
from inforce.language.scope import read_scope
from inforce.text import words
from inforce.text.markup import plain_text
from inforce.text.quantities import Quantity, find_quantities

SCOPE_PHRASE = re.compile(r"\b(?:for|in|on) (?:(?!(?:make|set|use|it|go|let|we|to|is)\b)[A-Za-z-]+ ?){1,3}", re.I)

_LONGEST = 100
_FRAME = frozenset(
    words.words(
        """actually no wait but then well fine right just please thanks instead rather than not now let's lets us we'll
        we're will it that this them the a of to at from make set change bump raise lower cut increase reduce switch
        keep do go going with say use be is should up down back mean meant i too after all long short high low much few
        many way better"""
    )
)
_NAME = r"[\w.+#-]*[\w+#](?:\ (?-i:[A-Z])\w+)?"
_SWAP = re.compile(
    rf"""(?: \b(?: use | go(?:ing)?\ with | make\ (?:it|that) | meant
               | (?:switch|change)(?:ing)?\ (?:it\ |that\ )?to )\s
           | ^(?=(?-i:[A-Z])\S*\ instead | \S+\ instead\ of) )
    (?P<name>{_NAME}) (?P<instead> \ instead | ,?\ (?:instead\ of|rather\ than|not)\ (?P<old>{_NAME}) )? \ ?[.!]?$""",
    re.VERBOSE | re.IGNORECASE,
)
_MOVES = re.compile(r"(?:switch|chang)\w* to ", re.IGNORECASE)
_NOUN_BEFORE_VALUE = re.compile(r"\bthe ((?:[\w-]+ ){1,3}?)(?:(?:to|at|is|should be) )?$", re.IGNORECASE)
_OBJECT_BEFORE_VALUE = re.compile(r"(?:make|set|change|bump|raise|lower) ((?:[\w-]+ ){2,3}?)(?:to )?", re.I)
_WORD_BEFORE_VALUE = re.compile(r"([a-z][\w-]*) (?:(?:to|at|is|are|should be) )?$")
_NO_NOUNS = _FRAME | set(words.words("like maybe try want prefer think put take pick and so only"))
_THINKS_AGAIN = re.compile(rf"\b(?: actually | after\ all | scrap | {SECOND_THOUGHTS} )\b", re.IGNORECASE | re.VERBOSE)
_OBJECTS = re.compile(r"\b(?:hm+|instead)\b|^\W*(?:no|wait)\b", re.IGNORECASE)
_TURNED_DOWN_BEFORE = ("not ", "instead of ", "from ", "rather than ")
_TURNED_DOWN_AFTER = re.compile(r" (?:is|was) (?:way |much )?too ")


@dataclass(frozen=True, slots=True)
class FollowUp:
    """It has either a value or a name."""

    quote: str  # without its opening "hmm no"
    is_plain: bool  # it has no other words than these and the usual frame, so no model need vouch for it
    value: Quantity | None = None
    name: str = ""
    scope: str = ""
    noun: str = ""  # the "window" of "make the window 16"
    instead_of: str = ""  # the clause that turns down the old value
    old_name: str = ""  # the "Redis" of "use SQS instead of Redis"
    may_be_a_place: bool = False  # as the name in "switch to main" is
    is_a_bare_number: bool = False  # it may answer a question, but says nothing of changing a decision


def thinks_again(sentence: str, follow_up: FollowUp) -> bool:
    """Whether it says that the speaker has changed their mind, and does not just state another value.

    A mere "no, use npm instead of pnpm" may be about one command, so it is too little for a name.
    """
    return bool(_THINKS_AGAIN.search(sentence) or (follow_up.value and _OBJECTS.search(sentence)))


def read_follow_up(sentence: str) -> FollowUp | None:
    quote = without_preamble(sentence)
    text = plain_text(quote)
    if len(text) > _LONGEST:
        return None
    scope = next((found[0].strip() for found in SCOPE_PHRASE.finditer(text) if read_scope(found[0])), "")
    text = " ".join(text.replace(scope, "").split())
    values = find_quantities(text)
    if values and sentence.rstrip(".").isdecimal():
        return FollowUp(quote, is_plain=True, value=values[0], is_a_bare_number=True)
    if values:
        return _of_value(quote, text, values, scope)
    swap = _SWAP.search(text)
    if swap is None or _is_frame(swap["name"]):
        return None
    corrects = quote != sentence or bool(swap["instead"])
    is_plain = corrects and _is_frame(text[: swap.start("name")]) and "make" not in swap[0].lower()
    instead_of, old = (swap["instead"], swap["old"]) if swap["old"] else ("", "")
    moves = bool(_MOVES.match(swap[0]))
    return FollowUp(
        quote, is_plain, name=swap["name"], scope=scope, instead_of=instead_of, old_name=old, may_be_a_place=moves
    )


def _of_value(quote: str, text: str, values: list[Quantity], scope: str) -> FollowUp | None:
    old = [value for value in values if _is_turned_down(value, text)]
    new = [value for value in values if value not in old]
    if len(new) != 1:
        return None
    noun = _named_setting(text[: new[0].start])
    rest = text
    for value in reversed(values):
        rest = f"{rest[: value.start]} {rest[value.end :]}"
    is_plain = _is_frame(rest.replace(noun, "", 1)) and "?" not in text
    instead_of = "".join(f", {'not' if 'not ' + one.text in text else 'instead of'} {one.text}" for one in old)
    noun = noun or _bare_noun(text[: new[0].start])
    return FollowUp(quote, is_plain, new[0], scope=scope, noun=noun, instead_of=instead_of)


def _named_setting(before_value: str) -> str:
    """The "window" of "make the window 16", or the "max retries" of "make max retries 5"."""
    if named := _NOUN_BEFORE_VALUE.search(before_value):
        return named[1].strip()
    named = _OBJECT_BEFORE_VALUE.fullmatch(before_value)
    return named[1].strip() if named and _NO_NOUNS.isdisjoint(words.words(named[1])) else ""


def _bare_noun(before_value: str) -> str:
    """The "port" of "use port 9000", which keeps that from changing another setting."""
    found = _WORD_BEFORE_VALUE.search(before_value.lower())
    return found[1] if found and not _NO_NOUNS.issuperset(words.words(found[1])) else ""


def _is_turned_down(value: Quantity, text: str) -> bool:
    return text[: value.start].endswith(_TURNED_DOWN_BEFORE) or bool(_TURNED_DOWN_AFTER.match(text, value.end))


def _is_frame(text: str) -> bool:
    return _FRAME.issuperset(words.words(text))
