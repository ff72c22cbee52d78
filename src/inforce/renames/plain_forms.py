"""The forms of a rename that need no model."""

import re

from inforce.core.documents import Passage
from inforce.renames.candidates import NamePair
from inforce.renames.mentions import Form

_NAME = r'["“]([^"“”]*\w[^"“”]*)["”]'
_ENDING = "(?: everywhere)?[.!]?"
_QUOTED_FORM = re.compile(rf"rename {_NAME} to {_NAME}{_ENDING}", re.IGNORECASE)
_LABEL = r"(?:(?:owner )?(?:decision|ruling): |adr[- ]?\d+: )"
_ANY_NAME = r"""(?:["“`][^"“”`]+["”`]|(?-i:[A-Z]\w*(?: [A-Z]\w*)*))"""
_OTHER_PAIR = rf"{_ANY_NAME} to {_ANY_NAME}"
_AND = "(?:,| and|, and) "
_PAIRS = rf"(?:{_OTHER_PAIR}{_AND})*(?:the )?<old> to (?:the )?<new>(?:{_AND}{_OTHER_PAIR})*"
# "We renamed A to B", "A is now called B". `is_plain` fills in <old> and <new>.
_ANNOUNCED = (
    rf"{_LABEL}?we(?: will| have| are|['’]re|['’]ve)? renam(?:e|ed|ing) {_PAIRS}",
    rf"{_LABEL}?(?:the )?<old> (?:(?:is|are|was|were|has been|have been) renamed(?: to)?|(?:is|are) now called) <new>",
)
# "Rename A to B", "Decision: A is now B". Of code, these are more often a step in a procedure or a new value.
_ORDERED = (rf"{_LABEL}?rename {_PAIRS}", rf"{_LABEL}(?:the )?<old> (?:is|are) now (?:the )?<new>")
# A table's row as the model would read it: "Old name: A | New name: B".
_TITLES = re.compile(r"(?:^|\| )(?:old|former|previous) (?:name|term): [^|]+\| new (?:name|term): ", re.IGNORECASE)


def quoted_form(sentence: str) -> tuple[str, str] | None:
    """The names in `Rename "A" to "B".`, whatever they hold."""
    match = _QUOTED_FORM.fullmatch(sentence)
    if match is None or match[1].strip() == match[2].strip():
        return None
    return match[1].strip(), match[2].strip()


def is_plain(candidate: NamePair, passage: Passage) -> bool:
    """Whether the passage renames the first name to the second, and does nothing but rename."""
    names = candidate.one, candidate.other
    if candidate.table:
        hold_names = all(cell.form is Form.CODE or " " in cell.name for cell in names)  # and not "Removed"
        return hold_names and bool(_TITLES.search(candidate.text))
    forms = {each.form for each in names}
    if Form.PLAIN in forms or passage.lead or candidate.first != candidate.last:
        return False
    if not re.search("(?i)renam| now ", passage.quote):  # spares compiling the patterns below
        return False
    old, new = (rf"""["“'`*]*{re.escape(each.name)}["”'`*]*""" for each in names)
    return any(
        re.fullmatch(pattern.replace("<old>", old).replace("<new>", new) + _ENDING, passage.quote, re.IGNORECASE)
        for pattern in (_ANNOUNCED if Form.CODE in forms else _ANNOUNCED + _ORDERED)
    )
