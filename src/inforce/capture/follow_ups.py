"""Read "make it 16", "use MySQL instead" and a plain "yes": sentences that leave their subject to earlier turns."""

import re
from dataclasses import dataclass

from inforce.capture.cues import cues
from inforce.language import lexicon
from inforce.language.scope import read_scope
from inforce.text import words
from inforce.text.markup import plain_text
from inforce.text.quantities import Quantity, find_quantities

SCOPE_PHRASE = re.compile(r"\b(?:for|in|on) (?:(?!(?:make|set|use|it|go|let|we|to|is)\b)[A-Za-z-]+ ?){1,3}", re.I)

_SWAP = re.compile(
    r"""\b(?: use | go\ with | make\ (?:it|that) | (?:switch|change)\ (?:it\ |that\ )?to )
    \ (?P<name>[\w.+#-]*[\w+#](?:\ (?-i:[A-Z])\w+)?) (?:\ instead)? \ ?[.!]?$""",
    re.VERBOSE | re.IGNORECASE,
)
_ASSENT = re.compile(
    r"(?:(?:yes|yep|yeah|ok|okay|sure|agreed|approved|confirmed|sounds good|do (?:it|that)|let['’]?s do (?:it|that)"
    r"|go (?:ahead|with that)|please)[,.! ]*){1,3}",
    re.IGNORECASE,
)
_TURNED_DOWN_BEFORE = ("not ", "instead of ", "from ", "rather than ")
_TURNED_DOWN_AFTER = re.compile(r" (?:is|was) (?:way |much )?too ")


@dataclass(frozen=True, slots=True)
class FollowUp:
    """With neither a value nor a name, it is an assent."""

    value: Quantity | None = None
    name: str = ""
    scope: str = ""
    noun: str = ""  # the "window" of "make the window 16"
    instead_of: str = ""  # the clause that turns down the old value


def read_follow_up(quote: str) -> FollowUp | None:
    text = plain_text(quote)
    if len(text) > 100 or text.endswith("?"):
        return None
    if _ASSENT.fullmatch(text):
        return FollowUp()
    scope = next((found[0].strip() for found in SCOPE_PHRASE.finditer(text) if read_scope(found[0])), "")
    text = " ".join(text.replace(scope, "").split())
    if values := find_quantities(text):
        return _of_value(text, values, scope)
    swap = _SWAP.search(text)
    if swap and not _beyond_the_frame(text[: swap.start("name")]) and _beyond_the_frame(swap["name"]):
        return FollowUp(name=swap["name"], scope=scope)
    return None


def _of_value(text: str, values: list[Quantity], scope: str) -> FollowUp | None:
    old = [
        value
        for value in values
        if text[: value.start].endswith(_TURNED_DOWN_BEFORE) or _TURNED_DOWN_AFTER.match(text, value.end)
    ]
    new = [value for value in values if value not in old]
    rest = text
    for value in reversed(values):
        rest = f"{rest[: value.start]} {rest[value.end :]}"
    noun = " ".join(_beyond_the_frame(rest))
    if len(new) != 1 or " " in noun or (noun and not ("setting" in cues(noun) and f"the {noun}" in text.lower())):
        return None
    instead_of = "".join(f", {'not' if 'not ' + one.text in text else 'instead of'} {one.text}" for one in old)
    return FollowUp(value=new[0], scope=scope, noun=noun, instead_of=instead_of)


def _beyond_the_frame(text: str) -> list[str]:
    return [word for word in words.words(text) if word not in lexicon.listed("capture", "follow-up")]
