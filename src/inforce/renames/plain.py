"""The wordings of a rename that need no model."""

import re

from inforce.renames.candidates import Candidate
from inforce.renames.mentions import Form

_NAME = r'["“]([^"“”]*\w[^"“”]*)["”]'
_QUOTED_FORM = re.compile(rf"rename {_NAME} to {_NAME}(?: everywhere)?[.!]?", re.IGNORECASE)
_LABEL = r"(?:(?:owner )?(?:decision|ruling): |adr[- ]?\d+: )?"
_WORDINGS = (
    r"(?:we (?:will |have |are )?)?renam(?:e|ed|ing) (?:the )?{old} to (?:the )?{new}",
    r"(?:the )?{old} (?:(?:is|are|was|were|has been|have been) renamed(?: to)?|(?:is|are) now called) (?:the )?{new}",
)
_DECREED = r"(?:owner )?(?:decision|ruling): (?:the )?{old} (?:is|are) now (?:the )?{new}"
_TITLES = re.compile(r"(?:^|\| )(?:old|former|previous) (?:name|term): [^|]+\| new (?:name|term): ", re.IGNORECASE)


def quoted_form(sentence: str) -> tuple[str, str] | None:
    """The names in `Rename "A" to "B".`, whatever they hold."""
    match = _QUOTED_FORM.fullmatch(sentence)
    if match is None or match[1].strip() == match[2].strip():
        return None
    return match[1].strip(), match[2].strip()


def is_plain(candidate: Candidate, sentence: str) -> bool:
    """Whether the sentence renames the first name to the second and says nothing else."""
    if candidate.table:
        cells = candidate.one, candidate.other
        hold_names = all(cell.form is Form.CODE or " " in cell.name for cell in cells)  # and not "Removed"
        return hold_names and bool(_TITLES.search(candidate.text))
    if not {candidate.one.form, candidate.other.form}.isdisjoint((Form.PLAIN, Form.CODE)):
        return False
    old, new = (rf"""["“'`*]*{re.escape(each.name)}["”'`*]*""" for each in (candidate.one, candidate.other))
    wordings = [*(_LABEL + wording for wording in _WORDINGS), _DECREED]
    endings = "(?: everywhere)?[.!]?"
    return any(re.fullmatch(each.format(old=old, new=new) + endings, sentence, re.IGNORECASE) for each in wordings)
