"""How a written status is read."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from inforce.documents.headers.references import MENTION
from inforce.documents.headers.status_words import SUPERSEDED, WORDS, Stage
from inforce.text.dates import find_dates, without_dates
from inforce.text.markup import plain_text
from inforce.text.words import phrase

ASIDE_LABEL = re.compile(
    r"(?i)[\Wℹ]*(?:(?:please )?(?:note|warning|important|caution|notice|attention|update|nb)\b\W*(?:that )?)?"
)
# Without a label, words such as "Open", "New" and "Removed" are no sign of a status.
UNMISTAKABLE = re.compile(
    r"(?i)draft|propos|approv|accept|adopted|wip|progress|consult|super|replac|deprec|obsol|retire|withdr|archiv|reject"
    r"|expire|lapsed|longer|revok|rescind|repeal|outdated|out of date|abandon|reverted|reversed|overrul|overturn"
)

_FILLER = r"(?:(?:status|currently|now|later|then|still|since|subsequently|fully|formally|was|is|an?|and|but) )*"
_ANY_STATUS = "|".join(f"(?P<{stage.name}>{'|'.join(words)})" for stage, words in WORDS.items())
_STATUS = re.compile(rf"{_FILLER}(?:{_ANY_STATUS})(?: |$)")
# What may follow a status word that is not just the start of a sentence, as in "Rejected claims are returned".
_TAIL = re.compile(
    r"(?:(?:on|as of|since|from|in|at|effective) ?)?|(?:only|version|v) ?[\d ]*|policy|proposal|document|page"
    r"|(?:by|in favou?r of|see|pending|awaiting|do not|because|due to)\b.*"
    r"|(?:for|under) (?:\w+ )?(?:review|discussion|comments?|consultation|approval)\b.*"
)
_JOINING_WORD = (
    r"(?:a[st]?|an|the|this|its?|we|by|on|in|of|to|for|from|with|without|after|before|since|until|per|via|see|because"
    r"|due|following|pending|when|while|once|now|not|needs|awaits|requires|supersedes|replaces|amends|extends|was|has"
    r"|days|weeks|months|years"
    r"|durch|wegen|par|pour|dans|depuis|por|tras|door|przez)\b"
)
# The status word only describes the subject of a sentence, as in "deprecated endpoints return 410".
_REST_OF_A_SENTENCE = re.compile(
    rf"(?:(?!{_JOINING_WORD})[a-z]+ ){{0,3}}(?!{_JOINING_WORD})"
    r"(?:[a-z]{2,}[^\Wsu]s|is|are|must|should|shall|may|can|cannot|will) \w"
)
_CLAUSE_END = re.compile(r"(?P<arrow>-+>|=>|→|➡|⇒)|[.!:](?:\s|$)|[,;()\[\]\n—–|/]|\s-+\s|\s(?=(?:and|but) )")
_STRUCK = re.compile(r"~~[^~]{1,300}~~|<(del|s|strike)>[^<]{1,300}</\1>|\[ ?\][^\[\n]*|☐[^☐☑☒\n]*")
_EMOJI_CODE = re.compile(r"(?<!\w):[a-z_]{1,30}:(?!`)|\[[xX]\]")
_BADGE = re.compile(r"!\[[^\[\]]{0,100}\]\([^()\s]{0,100}?/badge/(?:status-)?([A-Za-z]+)[^()]{0,200}\)", re.IGNORECASE)
_CHOICE = re.compile(r"\s*(?:\||/|,|\bor\b)\s*")
_HINT = re.compile(r"(?P<value>\W{0,5}\w[^\[({#|]{0,40})[\[({#](?P<hint>.{10,300})")
_FATE = rf"(?:{SUPERSEDED}|deprecated|withdrawn|retired|rejected|obsolete|(?<=which[ ])(?:supersedes|replaces))\b"
# What follows the name of another record, and tells of that record.
_ITS_FATE = re.compile(
    rf"""[*_]* (?P<joint> [ ]?\( | ,?[ ](?:which|that)[ ] | ,?[ ] )
    (?:(?:is|was|has|had|been|subsequently|now|later|since|itself|in[ ]turn|then|already)[ ])*
    {_FATE}
    (?: \[[^\[\]]*\]\([^()]*\) | [^;().\n] | \.\w )*""",
    re.IGNORECASE | re.VERBOSE,
)
_OWN_HISTORY = re.compile(r"(?i)\b(?:supersede[sd]|replace[sd]|amend(?:s|ed)|by)\b")
_PICKED = re.compile(r"\*\*([^*]{1,100})\*\*")


def current_text(written: str) -> str:
    """The text without what is struck through or left unticked, or a template's hint beside the value."""
    text = _EMOJI_CODE.sub("", _STRUCK.sub("", _BADGE.sub(r"\1", written)))
    text = _without_other_records_fates(text)
    hinted = _HINT.fullmatch(text)
    return hinted["value"] if hinted and is_menu(hinted["hint"]) else text


def read_status(written: str) -> Stage | None:
    """The stage in a status field, which may hold a history, in either order, or a menu with one choice marked."""
    text = current_text(written)
    if is_menu(text):
        picked = _PICKED.findall(text)
        return read_status(picked[0]) if len(picked) == 1 and not is_menu(picked[0]) else None
    found: Stage | None = None
    for index, (stage, bare, after_arrow) in enumerate(_clauses(text)):
        if stage and found is None and (bare or not index):
            found = stage
        elif stage and found and bare and (after_arrow or stage.value > found.value):
            found = found if found is Stage.REJECTED and stage.is_retired else stage
    return found


def read_notice(written: str) -> Stage | None:
    """The stage in words that have no label, as in a banner. None unless they are nothing but a status."""
    return next((stage if bare else None for stage, bare, _ in _clauses(current_text(written))), None)


def is_menu(text: str) -> bool:
    """Whether it is a template's list of every status."""
    choices = [_STATUS.match(_words(choice)) for choice in _CHOICE.split(text[:300])]
    kinds = {choice.lastgroup for choice in choices if choice}
    is_barred_pair = len(kinds) > 1 and "|" in text and all(choices)
    return not find_dates(text) and (len(kinds) > 2 or is_barred_pair)


def is_legend(lines: Sequence[str]) -> bool:
    """Whether the lines explain what each status means."""
    explained = [line for line in lines if len(line.split()) > 2 and not find_dates(line)]
    return len({stage for line in explained for stage, _, _ in islice(_clauses(line), 1) if stage}) > 2


def _without_other_records_fates(text: str) -> str:
    """The text without what became of records that it names, as in "extends ADR-3 (superseded by ADR-5)"."""
    for mention in reversed(list(MENTION.finditer(text))) if re.search(_FATE, text.lower()) else ():
        before, fate = text[: mention.start()], _ITS_FATE.match(text, mention.end())
        if not fate or not re.search(r"\w", before) or re.search(r"(?i)\bthis\b", fate[0]):
            continue
        is_own_history = fate["joint"] == ", " and _OWN_HISTORY.search(before) and "itself" not in fate[0]
        if not is_own_history:
            text = text[: fate.start()] + text[fate.end() :].removeprefix(")" if "(" in fate["joint"] else "")
    return text


def _clauses(text: str) -> Iterator[tuple[Stage | None, bool, bool]]:
    """For each clause: its stage, whether it says nothing else, and whether it follows an arrow."""
    text = "\n".join(map(plain_text, text[:2000].split("\n")))
    text = without_dates(text)
    start, after_arrow = 0, False
    for end in (*_CLAUSE_END.finditer(text), None):
        if words := _words(text[start : end.start() if end else None]):
            match = _STATUS.match(words)
            if match and _REST_OF_A_SENTENCE.match(words, match.end()):
                match = None
            stage = Stage[match.lastgroup] if match and match.lastgroup else None
            yield stage, bool(match and _TAIL.fullmatch(words, match.end())), after_arrow
            after_arrow = False
        if end:
            start, after_arrow = end.end(), after_arrow or bool(end["arrow"])


def _words(text: str) -> str:
    return phrase(text.replace("ℹ", " "))  # Unicode counts this sign as a letter
