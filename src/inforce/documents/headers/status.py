"""The words for a status, and how a written status is read."""

import re
from collections.abc import Iterator
from enum import Enum

from inforce.core.sources import Status
from inforce.text.dates import find_dates, without_dates
from inforce.text.markup import plain_text


class Standing(Enum):
    """In the order that a record passes through them."""

    PROPOSED = 1
    STANDING = 2
    REJECTED = 3
    EXPIRED = 4
    RETIRED = 5
    SUPERSEDED = 6

    @property
    def is_retired(self) -> bool:
        return self.value > Standing.STANDING.value

    @property
    def status(self) -> Status:
        return Status.RETIRED if self.is_retired else Status(self.name.lower())


PARTLY = r"(?:part(?:ial)?ly|in parts?|partial|mostly|largely)"
_SUPERSEDED = r"(?:super?[sc]e+d+ed|replaced|obsoleted|subsumed)"
# Tried in this order.
_WORDS = {
    Standing.STANDING: rf"{PARTLY} (?:{_SUPERSEDED}|deprecated|accepted|implemented|adopted)|{_SUPERSEDED} {PARTLY}"
    r"|accepted|approved|adopted|active|agreed|decided|final(?:i[sz]ed)?(?! (?:draft|comment|review|call))|implemented"
    r"|implementable|implementing|in (?:force|effect|use|production)|effective|current|live|living|published|ratified"
    r"|done|completed?|committed|merged|enacted|valid|stable|released|shipped|deployed|amended|revised|signed off|issued"
    r"|finished|confirmed|standing|accept|resolved|provisionally accepted|conditionally (?:accepted|approved)|adopt"
    r"|akzeptiert|angenommen|accept[ée]e?|acep?tad[oa]|aceit[oa]|aprobad[oa]|aprovad[oa]|accettat[oa]|принято?"
    r"|承認済み?|承認|採用|採択|已接受|已采纳|已批准|已通过|승인됨?|채택됨?",
    Standing.PROPOSED: r"not (?:yet )?(?:been )?(?:approved|ratified|decided|final|signed off)|not yet (?:been )?\w+ed"
    r"(?<!implemented)(?<!started)|unapproved|(?:(?:first|initial|final|working|early|rough|consultation|pre) )?draft(?:ed|ing)?"
    r"|proposed|proposal|propose|proposing|pending|provisional|wip|incomplete|work in progress|in progress|open|new|idea|undecided"
    r"|(?:in|under|for|awaiting|needs|ready for|final|out for|open for|being) (?:\w+ )?(?:review(?:ed)?|discussion"
    r"|consideration|approval|comments?|consultation|sign off|development|evaluation|decision|feedback|ratification)"
    r"|review(?:ing)?|(?:pre)?discussion|discussing|ideation|last call|rfc|request for comments?|submitted|candidate|tbd"
    r"|deferred|postponed|on hold|parked|stagnant|dormant|tentative|exploring|considering"
    r"|entwurf|vorgeschlagen|brouillon|proposée?|propuest[oa]|propost[oa]|borrador|rascunho|提案中?|草案|草稿|提议|下書き|제안됨?",
    Standing.REJECTED: r"rejected|reject|declined|denied|refused|turned down|not (?:accepted|adopted|pursued)|dismissed"
    r"|won ?t (?:do|fix|implement)|abgelehnt|rejetée?|rechazad[oa]|rejeitad[oa]|却下|不採用|已拒绝|거부됨?",
    Standing.EXPIRED: r"expired|lapsed",
    Standing.SUPERSEDED: rf"{_SUPERSEDED}|ersetzt|remplacée?|reemplazad[oa]|substitu[ií]d[oa]|置換済み?|已取代|已替代|대체됨",
    Standing.RETIRED: r"deprecated|depreciated|obsolete|retired|withdrawn|archived|abandoned|cancell?ed|revoked|rescinded"
    r"|repealed|reverted|reversed|dropped|discarded|discontinued|inactive|outdated|out of date|historic(?:al)?|void"
    r"|overruled|overturned|sunset(?:ted)?|defunct|retracted|invalid(?:ated)?|removed|moved|rolled back"
    r"|no longer (?:in (?:force|effect|use)|valid|current|active|applies|apply|applicable|relevant|used|maintained)"
    r"|veraltet|obsolète|obsolet[oa]|廃止|非推奨|已废弃|已弃用|폐기됨?",
}
_FILLER = r"(?:(?:status|currently|current status|now|later|then|still|since|subsequently|fully|formally|was|is|an?|and|but) )*"
_STATUS = re.compile(
    _FILLER + "(?:" + "|".join(f"(?P<{standing.name}>{words})" for standing, words in _WORDS.items()) + r")(?: |$)"
)
# What may follow a status word that is not just the start of a sentence, as in "Rejected claims are returned".
_TAIL = re.compile(
    r"(?:(?:on|as of|since|from|in|at|effective) ?)?|(?:by|in favou?r of|see|pending|awaiting|do not|because|due to)\b.*"
    r"|(?:for|under) (?:\w+ )?(?:review|discussion|comments?|consultation|approval)\b.*|(?:only|version|v) ?[\d ]*"
    r"|policy|proposal|document|page|and (?:is |has |will |no |not |kept |retained |replaced |superseded |should |must ).*"
)
_CLAUSE_END = re.compile(r"(?P<arrow>-+>|=>|→|➡|⇒)|[.!:](?:\s|$)|[,;()\[\]\n—–|/]|\s-+\s|\s(?=(?:and|but) )")
_STRUCK = re.compile(r"~~[^~]{1,300}~~|<(del|s|strike)>[^<]{1,300}</\1>|\[ ?\][^\[\n]*|☐[^☐☑☒\n]*")
_EMOJI_CODE = re.compile(r"(?<!\w):[a-z_]{1,30}:(?!`)|\[[xX]\]")
_BADGE = re.compile(r"!\[[^\[\]]{0,100}\]\([^()\s]{0,100}?/badge/(?:status-)?([A-Za-z]+)[^()]{0,200}\)", re.IGNORECASE)
_CHOICE = re.compile(r"\s*(?:\||/|,|\bor\b)\s*")
_HINT = re.compile(r"(?P<value>\W{0,5}\w[^\[({#|]{0,40})[\[({#](?P<hint>.{10,300})")
_PICKED = re.compile(r"\*\*([^*]{1,100})\*\*")


def current_text(written: str) -> str:
    """Without what is struck through or left unticked, or a template's hint beside the value."""
    text = _EMOJI_CODE.sub("", _STRUCK.sub("", _BADGE.sub(r"\1", written)))
    hinted = _HINT.fullmatch(text)
    return hinted["value"] if hinted and is_menu(hinted["hint"]) else text


def read_status(written: str) -> Standing | None:
    """The value of a status field. It may be a history, in either order, or a menu with one choice marked."""
    text = current_text(written)
    if is_menu(text):
        picked = _PICKED.findall(text)
        return read_status(picked[0]) if len(picked) == 1 and not is_menu(picked[0]) else None
    found: Standing | None = None
    for index, (standing, bare, after_arrow) in enumerate(_clauses(text)):
        if standing and found is None and (bare or not index):
            found = standing
        elif standing and found and bare and (after_arrow or standing.value > found.value):
            found = found if found is Standing.REJECTED and standing.is_retired else standing
    return found


def read_notice(written: str) -> Standing | None:
    """A status with no label, as in a banner: the words must be nothing but a status."""
    return next((standing if bare else None for standing, bare, _ in _clauses(current_text(written))), None)


def is_menu(text: str) -> bool:
    """A template's list of every status."""
    choices = [_STATUS.match(_words(choice)) for choice in _CHOICE.split(text[:300])]
    kinds = {choice.lastgroup for choice in choices if choice}
    return not find_dates(text) and (len(kinds) > 2 or (len(kinds) > 1 and "|" in text and all(choices)))


def _clauses(text: str) -> Iterator[tuple[Standing | None, bool, bool]]:
    text = "\n".join(map(plain_text, text[:2000].split("\n")))
    text = without_dates(text)
    start, after_arrow = 0, False
    for end in (*_CLAUSE_END.finditer(text), None):
        if words := _words(text[start : end.start() if end else None]):
            match = _STATUS.match(words)
            standing = Standing[match.lastgroup] if match and match.lastgroup else None
            yield standing, bool(match and _TAIL.fullmatch(words, match.end())), after_arrow
            after_arrow = False
        if end:
            start, after_arrow = end.end(), after_arrow or bool(end["arrow"])


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_ℹ]+", text.lower()))
