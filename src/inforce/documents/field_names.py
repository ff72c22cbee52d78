"""The names that header fields go by, and how to tell a field from a sentence."""

import re
from enum import StrEnum
from functools import lru_cache

from inforce.text.words import phrase, spaced


class Name(StrEnum):
    TITLE = "title"
    NUMBER = "number"
    VERSION = "version"
    STATUS = "status"
    FLAG = "flag"  # a status that is a name with a yes or a date for its value, as in `draft: true`
    KIND = "kind"
    EFFECTIVE = "effective"
    DECIDED = "decided"
    EXPIRES = "expires"
    RETIRED = "retired"
    SCOPE = "scope"
    PLACE = "place"  # a scope in a policy's header, but only a venue in the notes of a meeting
    GLOBS = "globs"
    ALWAYS = "always"
    REPLACES = "replaces"
    REPLACED_BY = "replaced by"
    PARTLY_REPLACES = "partly replaces"
    PARTLY_REPLACED_BY = "partly replaced by"
    MAIL = "mail"
    OTHER = "other"


_PROPOSAL_SERIES = r"(?!(?:step|[sc]hip|keep|skip|prep|trip|tip|slip)s?\b)[a-z]{1,3}[ei]p"  # PEP, KEP, BIP and so on
RECORD = rf"(?:(?:m?adr|rf[cd]|{_PROPOSAL_SERIES})s?|decision|record|proposal)"
_NOUN = (
    rf"(?:{RECORD}|polic(?:y|ies)|document|doc|standard|procedure|page|guidance|guidelines?|guide|handbook|version|memo"
    r"|edition|revision|notice|directive|addendum|supplement|amendment|schedule|spec|specification|rules|terms|code"
    r"|pilot|scheme|programme|program|arrangements?|exception|waiver|draft|offer|promotion|measures?)"
)
ITSELF = (
    rf"(?:this|these|the present|the following(?= rules| policy))"
    rf"(?: (?!(?:is|are|was|has|will)\b)[\w&-]+){{0,4}}? {_NOUN}\b"
)
_DOCUMENT = rf"(?:(?:{RECORD}|doc|document|policy|standard|procedure|page|current|approval|review|lifecycle) )?"
_PARTLY = r"(?:partly|partially|in part)"
_REPLACES = r"(?:super[sc]e+des?|super[sc]eding|replaces?|obsoletes|deprecates|revokes|rescinds|cancels)"
_REPLACED = r"(?:super[sc]e+ded|replaced|obsoleted|deprecated|succeeded)"

_SPELLINGS = {
    Name.TITLE: rf"{_DOCUMENT}title|(?:policy|document) name",
    Name.NUMBER: rf"{_DOCUMENT}(?:id|no|number|ref|reference|code|identifier)(?: no| number)?"
    rf"|adr|rf[cd]|{_PROPOSAL_SERIES}",
    Name.VERSION: rf"{_DOCUMENT}(?:version|revision|rev|edition)",
    Name.STATUS: rf"{_DOCUMENT}(?:status|state)|stage|lifecycle|approval"
    r"|statut|[ée]tat|estado|situação|stato|zustand|toestand|状态|狀態|ステータス|状態|상태|статус",
    Name.FLAG: r"(?:is )?(?:draft|deprecated|archived|obsolete|retired|withdrawn|super[sc]eded|rejected)",
    Name.KIND: rf"{_DOCUMENT}(?:type|kind|class|category|authority)|doctype|document|classification|tier",
    Name.EFFECTIVE: rf"{_DOCUMENT}(?:date )?"
    r"(?:effective|in force|in effect|valid|validity|applies(?= from)|applicable(?= from))"
    r"(?: (?:date|dates|from|since|on|as of|as from|starting|period|start))*"
    r"|(?:commencement|start|implementation|go live) date"
    r"|go(?:es)? live|(?:trial|pilot|policy|promotion|offer) (?:period|dates)"
    r"|commence(?:s|ment)|starts?(?: on)?|(?:takes?|took|comes? into|came into) (?:effect|force)(?: on| from)?"
    r"|date of (?:effect|commencement)|with effect from|gültig ab|生效日期|施行日",
    Name.DECIDED: r"date|(?:date )?(?:decided|accepted|approved|adopted|ratified)(?: on| date| at)?"
    r"|(?:decision|approval|acceptance|adoption) date|date of (?:decision|approval)|resolution|datum|fecha|日期|日付",
    Name.EXPIRES: r"(?:expires?|expired|expiry|expiration|ends?|ended|sunsets?|lapses)(?: date| on| at| after)?"
    r"|(?:valid|effective|in force|in effect|applies) (?:until|till|through|thru)|(?:valid|effective) to|until"
    r"|date of expiry|effective end(?: date)?|gültig bis",
    Name.SCOPE: rf"{_DOCUMENT}scope|applies(?: only)?(?: to)?|applicable to|applicability|audience"
    r"|who (?:it|this)(?: policy)? (?:applies to|covers|is for)|适用范围|適用範囲",
    Name.PLACE: r"regions?|country|countries|jurisdictions?|locations?|environments?|territory|sites?|entity"
    r"|coverage|covers|for",
    Name.GLOBS: r"globs?|paths|apply to|file match pattern",
    Name.ALWAYS: r"always apply",
    Name.RETIRED: r"date (?:retired|withdrawn|superseded)"
    r"|(?:retired|withdrawn|superseded|deprecated) (?:on|date)|(?:retirement|withdrawal) date",
    Name.PARTLY_REPLACES: rf"{_PARTLY} {_REPLACES}|{_REPLACES} {_PARTLY}|amends",
    Name.PARTLY_REPLACED_BY: rf"{_PARTLY} {_REPLACED} by|{_REPLACED} {_PARTLY} by|amended by",
    Name.REPLACES: rf"(?:this \w+ )?{_REPLACES}(?: (?:{RECORD}|policy|document|version))?|predecessor|replacement for"
    r"|(?:super[sc]e+ded|replaced) (?:adr|rfc|decision|record)s?",
    Name.REPLACED_BY: rf"{_REPLACED} (?:by|with)(?: {RECORD})?|successor|replacement",
    Name.MAIL: r"from|to|cc|bcc|sent|subject|re|reply to|message id|attendees|present|participants|channel",
    Name.OTHER: rf"{_DOCUMENT}(?:owners?|authors?|approvers?|reviewers?|sponsors?|editors?|date|history)"
    r"|deciders?|decision makers?|consulted|informed|tags|keywords|technical story|(?:pep|bdfl) delegate"
    r"|(?:approved|reviewed|issued|owned|prepared|written|authored|maintained|proposed) by|discussions? to"
    r"|(?:last |date )?(?:updated?|edited|modified|reviewed|revised|created|published|issued)(?: on| at| date)?"
    r"|(?:next|last) review(?: date| due)?|(?:creation|issue|publication|revision) date|post history|content type"
    r"|python version|requires|topic|relate[sd](?: to)?|see also|tracking issue|feature name|rfc pr|licen[cs]e",
}
_NAMES = re.compile("|".join(f"(?P<{name.name}>{spellings})" for name, spellings in _SPELLINGS.items()))
_FIELD = re.compile(
    r"""[^\w\n]{0,8}+ _{0,2} (?P<name>[^\W_][\w \t./\#()-]{0,40}+) [*`]{0,2} [ ]?       # **Status**: Accepted
        (?: ::?(?!//|\w+:`) | ： ) (?:[*_]{1,2}(?!\w))? (?P<value>.*)
    | [^\w\n*]{0,4} \*\* (?P<bold>[^*\n]{1,40}) \*\* [ \t]+ [-–—=]? (?P<rest>.*)        # **Status** Accepted
    | (?P<dashed>(?i: status | effective(?:[ ]date|[ ]from)? | applies[ ]to | scope     # Status - Accepted
                    | expires | expiry(?:[ ]date)? | supersedes )) [ ][-–—][ ] (?P<after>.*)""",
    re.DOTALL | re.VERBOSE,
)


@lru_cache(maxsize=4096)
def name_of(written: str) -> Name | None:
    match = _NAMES.fullmatch(phrase(spaced(written[:60].replace("(s)", ""))))
    return Name[match.lastgroup] if match and match.lastgroup else None


def split_field(text: str) -> tuple[str, str] | None:
    """The name and value, if the text begins with the name of a header field."""
    match = _FIELD.match(text)
    if not match:
        return None
    name = match["name"] or match["bold"] or match["dashed"]
    value = match["value"] or match["rest"] or match["after"] or ""
    return (name.strip(" _"), value.strip()) if name_of(name) else None
