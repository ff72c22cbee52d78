"""Dates that limit one sentence, as in "From 1 May 2027, the cap is $80"."""

import re
from dataclasses import replace

from inforce.core.claims import Claim
from inforce.core.sources import Source
from inforce.text.dates import find_dates

_STARTING = r"from|effective(?: on)?|starting(?: on| in)?|beginning(?: on| in)?|as of|since|on or after"
_ENDING = r"until|till|through|up to and including|expires?(?: on)?|ends?(?: on)?"
_STARTS = re.compile(rf"(?i)\b(?:{_STARTING})\W*$")
_ENDS = re.compile(rf"(?i)\b(?:{_ENDING})\W*$")
_STARTS_OR_ENDS = re.compile(rf"(?i)\b(?:{_STARTING}|{_ENDING})")
_RUNS_TO = re.compile(r"(?i)\s*(?:to|[-–—])\s*")


def with_own_period(claim: Claim, sentence: str) -> Claim:
    """The claim, with its source's dates narrowed to those that the sentence states."""
    if not _STARTS_OR_ENDS.search(sentence):
        return claim
    source = claim.source or Source(path="", authority=claim.authority)  # a session's decision can have dates too
    effective, expires, opened = source.effective, source.expires, None
    for written in find_dates(sentence):
        if written.first is None or written.last is None:
            continue
        before = sentence[max(0, written.start - 30) : written.start]
        closes_a_range = opened is not None and _RUNS_TO.fullmatch(sentence, opened, written.start)
        if _STARTS.search(before):
            effective, opened = max(written.first, effective or written.first), written.end
        elif _ENDS.search(before) or closes_a_range:
            expires = min(written.last, expires or written.last)
    if (effective, expires) == (source.effective, source.expires):
        return claim
    return replace(claim, source=replace(source, effective=effective, expires=expires))
