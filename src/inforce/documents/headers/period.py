"""Which date is which: the words before a date say whether it starts, ends or retires a document."""

import re

from inforce.documents.field_names import Name
from inforce.documents.headers.facts import HeaderFacts
from inforce.documents.headers.status_words import Stage
from inforce.text.dates import WEEKDAYS, find_dates
from inforce.text.words import phrase

_ON = r"(?: (?:on|and|or|from|as of|as|at|since|starting|beginning|after|between|for the period|date|of|is|in))*"
_DAY_WORDS = rf"(?: the| (?:{'|'.join(WEEKDAYS)})| (?:end|start) of)*$"
_ENDS = r"expire[sd]?|expiry|ends?|ended|lapse[sd]?|ceases?(?: to \w+(?: \w+){0,2})?|sunsets?"
_STARTS = (
    r"effective|effect|force|operation|operative|valid|appl(?:y|ies|ied|icable)|commence[sd]?"
    r"|start(?:s|ed)?|beg[ia]ns?|runs?|ran"
)
_CUES = [
    (name, re.compile(rf"\b(?:{cue}){_DAY_WORDS}"))
    for name, cue in (
        (Name.EFFECTIVE, r"not (?:\w+ ){1,4}(?:until|before)|effective immediately|(?:goes|went|go) live(?: on)?"),
        (Name.EXPIRES, rf"(?:{_ENDS}){_ON}|until(?: and including)?|till|through|thru|valid (?:up )?to"),
        (Name.EFFECTIVE, rf"(?:{_STARTS}){_ON}|^(?:as of|from|starting)"),
        (Name.EFFECTIVE, r"(?:appl(?:y|ies)|covers|replaces|supersedes) .* (?:from|as of|on or after|starting)"),
        (Name.DECIDED, r"(?:approved|adopted|accepted|decided|ratified)(?: by .*)?(?: on)?"),
    )
]
_RANGE = ("", "to", "and")
# As in "replaces the Travel Policy that took effect on 1 May 2023".
_OF_ANOTHER = re.compile(r"(?i)(?:replaces|supersedes) [^(,;]{0,200}(?:\([^)]*|\b(?:that|, which|dated)\b[^,;]*)$")
_LONGEST_CUE = 200


def note_dates(facts: HeaderFacts, text: str, line: int, first: Name | None = None) -> bool:
    """Note the text's dates, and return whether any was. `first` names a first date that has no cue before it."""
    position, previous, noted = 0, None, False
    for written in find_dates(text):
        lead = text[max(written.start - _LONGEST_CUE, 0) : written.start]
        words = phrase(text[position : written.start][-_LONGEST_CUE:])
        name = next((name for name, cue in _CUES if cue.search(words)), None if position else first)
        if previous is Name.EFFECTIVE and words in _RANGE:
            name = Name.EXPIRES
        if name and not _OF_ANOTHER.search(lead):
            facts.note_date(name, written, line)
            noted = True
        position, previous = written.end, name
    return noted


def note_retirement(facts: HeaderFacts, text: str, line: int, stage: Stage | None) -> None:
    """Note the dates in a notice of retirement. The last is the day that it happened."""
    if dates := find_dates(text):
        before = text[: dates[-1].start]
        note_dates(facts, before, line)
        is_last_day = stage is Stage.EXPIRED or before.endswith(("until ", " to "))
        facts.note_date(Name.EXPIRES if is_last_day else Name.RETIRED, dates[-1], line)
