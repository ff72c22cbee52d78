"""A clause that speaks against using or editing a thing, in words that make none of the usual constructions."""

import re
from collections.abc import Iterator

from inforce.checks.deriving.cues import FROZEN, Cue
from inforce.checks.deriving.predicates import FORBIDDEN
from inforce.checks.deriving.scopes import WHO
from inforce.checks.deriving.verbs import EDIT, MANNER, VERB, VERBS, verb_in
from inforce.text.words import DENIALS

_NEGATION = re.compile(rf"(?<!\S)(?:no one|{'|'.join(sorted(DENIALS))})(?![\w-])", re.IGNORECASE)
_CONDEMNS = re.compile(
    rf"\b(?:{FORBIDDEN}|bans?|reject\w*|refus\w+|block(?:s|ed)|discontinued|harmful|anti-?pattern|violat\w+|offen[cs]e"
    r"|(?<=an )error|mistake|(?<=a )bug|(?<=security )\w+|wrong|fails? (?:on|for|the (?:build|lint)|CI)|CI fails"
    r"|breaks? (?:the build|CI)|against)\b",
    re.IGNORECASE,
)
# After a negation, these say that something is optional, or turn the negation round.
_LIFTS = re.compile(
    r"\b(?:forget|hesitate|need\w*|ha(?:ve|s) to|afraid|reasons?|only|just|enough|always|requir\w+|mean|stop|fail"
    r"|assume|expect|know|think(?! (?:about|of))|how|why|that|which|but|and)\b|,",
    re.IGNORECASE,
)
_ACT = re.compile(rf"(?<![\w-])(?:{VERB}|see|recommend)(?![\w-]) ", re.IGNORECASE)
_FINITE_VERB = re.compile(r" (?:is|are|was|has|have|will|gets?|counts?|fails?|breaks?|violates?|goes)\b.*")
_NAMES_A_PLACE = re.compile(r"\b(?:in|under|inside|for|from|outside)\b", re.IGNORECASE)
_LETS = re.compile(r"\b(?:let|allow|permit|want)s? ")
_AUXILIARIES = re.compile(r"(?:^| )(?:do|does|must|should|shall|may|can|will|is|are)\b", re.IGNORECASE)
_EDITED = rf"(?:{VERBS[EDIT]})"
_NOT_EDITED = re.compile(
    rf"(?:nothing|no files?|none of the files) (?:in|under|inside) (?P<inside>.+?) \w+ (?:{MANNER} )?"
    rf"(?:be |to be )?{_EDITED}|(?P<kept>.+?) (?:is|are|\w+) only (?:ever )?(?:be )?{_EDITED} "
    rf"(?:by|through|via|with) .+|(?:any |all |manual |local )*{_EDITED} (?:in |under )?(?P<lost>.+?) "
    rf"(?:will be|are|is|gets?) (?:lost|overwritten|reverted)|(?P<frozen>.+?) (?:is|are) (?:\w+ ){{0,3}}(?:and )?"
    rf"(?:{FROZEN}|for (?:reading|reference) only)",
    re.IGNORECASE,
)


def stances_in(clause: str) -> Iterator[Cue]:
    if protected := _NOT_EDITED.match(clause):
        yield Cue(EDIT, protected[protected.lastgroup or 0], is_implied=True)
    for act in _ACT.finditer(clause):
        before, words = clause[: act.start()], clause[act.end() :]
        if not words.endswith(" everywhere") and (_is_denied(before) or _is_condemned(before, words)):
            yield Cue(verb_in(act), _FINITE_VERB.sub("", words), is_implied=True)


def _is_denied(before: str) -> bool:
    """As in "do not attempt to use". A negation right before its verb is a cue, whose reading stands."""
    lead, *negated = _NEGATION.split(before)
    if len(negated) != 1 or _LIFTS.search(negated[0]) or _CONDEMNS.search(before):
        return False
    is_linked = re.search(r" (?:to|or|about|of|us|you|anyone) $", negated[0])
    is_for_all = WHO.fullmatch(_AUXILIARIES.sub("", lead).strip()) or _LETS.search(negated[0])
    return bool(is_linked and is_for_all and not re.search(r"§|\b(?:use|run|call)\b.* to $", negated[0]))


def _is_condemned(before: str, after: str) -> bool:
    """As in "it is a mistake to use X" and "pull requests that use X will be rejected"."""
    predicate = _FINITE_VERB.search(after)
    verdict = f"{before} {predicate[0] if predicate else ''}"
    is_plain = not (_NEGATION.search(verdict) or _NAMES_A_PLACE.search(before) or "," in before or "§" in before)
    return bool(is_plain and _CONDEMNS.search(verdict))
