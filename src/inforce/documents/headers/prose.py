"""What a document says of itself in a sentence, a banner or its title."""

import re
from collections.abc import Sequence

from inforce.documents.headers.findings import Findings
from inforce.documents.headers.names import Name
from inforce.documents.headers.status import Standing, current_text, read_notice
from inforce.documents.headers.supersession import ITSELF, note_stated
from inforce.text.dates import WrittenDate, find_dates
from inforce.text.markup import plain_text

_LABEL = re.compile(
    r"^[\Wℹ]*(?:(?:please )?(?:note|warning|important|caution|notice|attention|update|nb)\b\W*(?:that )?)?", re.I
)
_SELF = re.compile(rf"(?:(?:as of|from|on|effective|with effect from) [^,]{{4,30}}, )?(?:{ITSELF}|the policy\b)", re.I)
_PRONOUN = re.compile(r"(?:it|this|they)\b(?= (?:is|was|has|are|will|\w+s)\b)", re.I)
_FORMAL = re.compile(r"this (?:is (?:the|our|a) )?(?:[\w-]+ ){0,3}(?:policy|standard|directive)\b", re.I)
_BECAME = re.compile(
    r"\W*(?:\([^()]*\) )?(?:is|are|was|were|has been|have been|has|remains|(?=no longer)) ?(?P<state>.*)", re.I
)
_APPLIES_TO = re.compile(
    r"\b(?<!not )(?:appl(?:ies|y)(?: only| solely| exclusively)?(?: (?:from|as of) [^,]{4,20}?)? (?:to|in|across|at|for)"
    r"|applicable (?:only )?(?:to|in)|covers(?: only)?|(?:is|are) (?:only )?for(?! reference)) (?P<scope>.+?)"
    r"(?=,? (?:and (?:is|was|takes|took|comes|came|applies|replaces|supersedes|expires)|effective|with effect|(?:from|as of) \d)\b"
    r"|[.;](?: |$)|$)",
    re.I,
)
_FRAGMENT = re.compile(
    r"(?:v(?:ersion|\.)? ?[\d.]+\W+)?(?:effective|in (?:effect|force)|valid|applies|applicable|expire[sd]|approved|adopted|issued"
    r"|(?:takes|took|comes|came) (?:into )?(?:effect|force)|with effect|commenc\w+|last (?:updated|edited|reviewed|modified)"
    r"|updated|published|supersedes|replaces)\b",
    re.I,
)
_OWN_VERB = re.compile(r"\b(?:is|are|must|may|will|shall|can|should|gets?|receives?|have|has|needs?)\b|[$€£¥%]")
_ON = r"(?: (?:on and from|on|from|as of|as from|as at|since|starting|beginning|after|between|for the period|date|of|is|in))*"
_WEEKDAY = r"(?: the| (?:mon|tues|wednes|thurs|fri|satur|sun)day| end of)*$"
_DATE_CUES = [
    (name, re.compile(rf"\b(?:{cue}){_WEEKDAY}"))
    for name, cue in (
        (Name.EXPIRES, rf"(?:expire[sd]?|expiry|ends?|ended|lapse[sd]?|ceases?(?: to \w+(?: effect)?)?|sunsets?){_ON}"),
        (Name.EXPIRES, r"until(?: and including)?|till|through|thru|valid (?:up )?to"),
        (
            Name.EFFECTIVE,
            rf"(?:effective|effect|force|valid|appl(?:y|ies|icable)|commence[sd]?|starts?|begins?|runs?){_ON}",
        ),
        (
            Name.EFFECTIVE,
            r"(?:appl(?:y|ies)|covers|replaces|supersedes) .* (?:from|as of|on or after|starting)|^(?:as of|from)",
        ),
        (Name.DECIDED, r"(?:approved|adopted|accepted|decided|ratified)(?: by .*)?(?: on)?"),
    )
]
_RANGE = ("", "to", "and", "until", "through")


def note_sentence(findings: Findings, sentence: str, line: int, links: Sequence[str], *, in_header: bool) -> bool:
    """True if the sentence is about the document and nothing else."""
    sentence = current_text(sentence)
    text = _LABEL.sub("", plain_text(sentence), count=1)
    subject = _SELF.match(text) or (_PRONOUN.match(text) if in_header else None)
    findings.formal |= bool(_FORMAL.match(text))
    relations = note_stated(findings, sentence, links, in_header=in_header)
    standing = _standing(text, subject, in_header)
    if standing is Standing.SUPERSEDED and (" by " in text or relations) and Name.REPLACED_BY not in relations:
        standing = None
    findings.note_standing(standing)
    if Name.REPLACED_BY in relations or (standing and standing.is_retired):
        note_retirement(findings, text, line, standing)
        return True
    fragment = in_header and bool(_FRAGMENT.match(text)) and not _OWN_VERB.search(text)
    if not (subject or fragment or standing):
        return in_header and bool(relations)
    dated, scoped = note_dates(findings, text, line), _note_scope(findings, text)
    return bool(relations or standing or dated or scoped or (fragment and find_dates(text))) and not re.search(
        r"[$€£¥%]", text
    )


def note_dates(findings: Findings, text: str, line: int, first: Name | None = None) -> bool:
    """The words before a date say what it is the date of. `first` names a first date that has no such words."""
    position, previous, noted = 0, None, False
    for written in find_dates(text):
        before = " ".join(re.findall(r"\w+", text[position : written.start].lower()))
        name = next((name for name, cue in _DATE_CUES if cue.search(before)), None if position else first)
        if previous is Name.EFFECTIVE and before in _RANGE:
            name = Name.EXPIRES
        if name and not _dates_another(text, written):
            findings.note_date(name, written, line)
            noted = True
        position, previous = written.end, name
    return noted


def note_retirement(findings: Findings, text: str, line: int, standing: Standing | None) -> None:
    if dates := find_dates(text):
        if len(dates) > 1:
            note_dates(findings, text[: dates[-1].start], line)
        last_day = standing is Standing.EXPIRED or text[: dates[-1].start].endswith(("until ", " to "))
        findings.note_date(Name.EXPIRES if last_day else Name.FLAG, dates[-1], line)


def _dates_another(text: str, written: WrittenDate) -> bool:
    """As in "replaces the Travel Policy that took effect on 1 May 2023"."""
    return bool(
        re.search(r"(?i)(?:replaces|supersedes) .*(?:\([^)]*|\b(?:that|which|dated)\b[^,;]*)$", text[: written.start])
    )


def _standing(text: str, subject: re.Match[str] | None, in_header: bool) -> Standing | None:
    if not subject:
        standing = read_notice(text) if in_header else None
        # Alone, words such as "Open", "New" and "Removed" are as likely to be labels.
        return (
            standing
            if re.search(
                r"(?i)draft|propos|approv|accept|review|wip|progress|super|replac|deprec|obsol|retire"
                r"|withdr|archiv|reject|expire|longer|revok|rescind|outdated",
                text,
            )
            else None
        )
    became = _BECAME.fullmatch(text, subject.end())
    if not became or (not in_header and re.search(r"(?i)proposal|version|code|page|rules|terms", subject[0])):
        return None
    standing = read_notice(became["state"])
    unsure = re.match(
        r"(?i)(?:an? )?(?:new|open|moved|removed|invalid|void|under (?:\w+ )?review|reviewed|being)", became["state"]
    )
    return (
        None
        if unsure or re.search(r"\b(?:if|when|unless|once)\b", text) and standing is not Standing.PROPOSED
        else standing
    )


def _note_scope(findings: Findings, text: str) -> bool:
    applies = _APPLIES_TO.search(text)
    if not applies or re.search(r"\d", applies["scope"]):
        return False
    findings.texts.setdefault(Name.SCOPE, applies["scope"].removesuffix(" only"))
    return True
