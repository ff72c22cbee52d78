"""The words after a thing by which a clause rules it out: "X is banned", "X must never be run", "X is frozen"."""

import re
from collections.abc import Iterator

from inforce.checks.deriving.code_spans import SPAN
from inforce.checks.deriving.cues import AS_IT_IS, FROZEN, OTHERS, Cue, readings
from inforce.checks.deriving.verbs import ANY_VERB, EDIT, MANNER, USE, VERB, verb_in
from inforce.text import negation_words

_BE = r"is|are|was|were|be|been|being|gets?|got|stays?|remains?"
_AUXILIARY = rf"{_BE}|has|have|must|should|shall|may|can|will|do|does"
_ADVERBS = rf"(?:(?:{MANNER}|all|both|still|hereby|therefore|considered|going|to|an?|[a-z]+ly(?<!only)) )*"
_HELPERS = rf"(?:(?:{_AUXILIARY}) {_ADVERBS})"
FORBIDDEN = "|".join(
    [
        *negation_words.FORBIDDEN,
        *negation_words.FORBIDDEN_AFTER_BE,
        r"(?:black|deny|block)-listed|on (?:the|our) (?:ban|banned|black|deny|block) ?list",
        r"(?:hard )?no(?:-go|-no)?(?: zone| area)?$",
    ]
)
OUT_OF_BOUNDS = "|".join(phrase.replace(" ", "[- ]") for phrase in negation_words.OUT_OF_BOUNDS)
_GIVEN_UP = (
    r"blocked|rejected|refused|retired|gone|out|removed|dropped|dead|history|deprecated|obsolete|discontinued"
    r"|unmaintained|abandoned|archived|unsupported|end[- ]of[- ]life|eol|(?:phased|ripped|taken) out|on "
    r"(?:its|the) way out|(?:replaced|superseded) (?:by|with) [^,]+|(?:review|merge) blocker"
)
_WELCOME = (
    r"allowed|permitted|accepted|acceptable|approved|tolerated|welcome|wanted|ok|okay|options?|supported|available"
    r"|the (?:answer|fix|way)|something .*|for (?:agents|us|you|this \w+)|part of (?:the|our|this) \w+|dependenc"
    r"(?:y|ies)|(?:yours|ours) to|our (?:[\w-]+ )?\w+$"
)
_TURNS_UP = r"appear|belong|exist|come back|return|show up|end up|creep (?:back )?in|land|ship|work here|pass review"
_PREDICATE = re.compile(
    "(?<= )(?:"
    rf"{_HELPERS}+(?:(?P<frozen>{FROZEN})|{FORBIDDEN}|(?P<bounds>{OUT_OF_BOUNDS})|(?P<implied>{_GIVEN_UP}))"
    rf"|{_HELPERS}+(?P<kept>(?:human|ci|maintainer|admin)s?-only(?: \w+)?|(?:for|\w+ (?:by|in|from)) {OTHERS} only"
    rf"|(?:reserved for|left to|only for|only (?:ever |be )*\w+ (?:by|in|from)) {OTHERS}|\w+'s (?:job|business))"
    rf"|{_HELPERS}*(?:not|never|no longer) {_ADVERBS}{_HELPERS}*(?:{_WELCOME}|(?:{_TURNS_UP})s?|(?P<act>{VERB}))"
    r"|(?:must|is to|are to) be avoided at all costs|considered harmful"
    r"|ha(?:s|ve) no (?:place|business(?= in ))|(?:must|has to|have to) go$|(?:will )?fails? (?:code )?review"
    rf"|(?P<unchanged>{_HELPERS}*(?:stays?|remains?|left|kept) (?:{AS_IT_IS}))"
    r")(?![\w-])",
    re.IGNORECASE,
)
_JOINT = re.compile(r"(,? (?:and|or|nor) |, )")
_NAME = re.compile(rf"(?:(?:[Tt]he|[Bb]oth|\w+ing|[Uu]se of) )*(?:{SPAN}|\S+|(?:[A-Z]\S* ?)+)")
_PREAMBLE = re.compile(r"^(?:(?:for|as a matter of) [\w -]+? reasons?,? |the (?=use of )|both )", re.IGNORECASE)
_SAME_SUBJECT = re.compile(r"(?:,? (?:and|but)|,)(?: (?:it|they|so|therefore))*$")
_INVERTED = re.compile(
    r"(?:under no circumstances?|on no account|at no point|never) (should|may|must|can) (.+?) (?=(?:ever )?be )", re.I
)


def predicates_in(clause: str) -> Iterator[Cue]:
    """A subject that the predicate shares with an earlier one, as in "X is slow and is banned", comes as "it"."""
    clause = _INVERTED.sub(r"\2 \1 never ", clause)
    clause = re.sub(r"^neither (.+?) nor (.+?) (is|are|may|can|should) ", r"\1 or \2 \3 not ", clause, flags=re.I)
    for predicate in _PREDICATE.finditer(clause):
        before, tail = _PREAMBLE.sub("", clause[: predicate.start() - 1]), clause[predicate.end() :]
        if predicate["act"] and not _is_passive(predicate, tail):
            continue
        lead, subject = _subject_of(before, is_singular=bool(re.match(r"(?:is|was|has|does) ", predicate[0])))
        if re.match(rf"(?:{ANY_VERB}) ", subject, re.IGNORECASE) and not re.match(r"\S+(?:ing|s| of) ", subject):
            continue  # an order, as in "use X, not Y"
        is_implied = bool(predicate["implied"] or predicate["kept"])
        yield from readings(Cue(_verb_of(predicate), subject + tail, lead, is_implied=is_implied))


def _is_passive(predicate: re.Match[str], tail: str) -> bool:
    """Whether the verb acts on the subject: "X is never used", "X must not change"."""
    has_be = re.search(rf"\b(?:{_BE})\b", predicate[0], re.IGNORECASE) and not predicate["act"].endswith("ing")
    return bool(has_be or (predicate[EDIT] and not tail))


def _verb_of(predicate: re.Match[str]) -> str:
    """What is off limits, or kept for others, may be a path or a command, so it gets no verb."""
    if predicate["frozen"] or predicate["unchanged"]:
        return EDIT
    if predicate["kept"]:
        act = re.search(rf"\b(?:{VERB})\b", predicate["kept"])
        return verb_in(act) if act else ""
    return "" if predicate["bounds"] else verb_in(predicate) or USE


def _subject_of(before: str, *, is_singular: bool) -> tuple[str, str]:
    """What leads up to the subject, and the subject: the list of names that these words end with."""
    if before.lower() in ("both", "they"):
        return "", "they"
    if shared := _SAME_SUBJECT.search(before):
        return before[: shared.start()] + ",", "it"
    pieces = _JOINT.split(before)
    first = len(pieces) - 1
    while first and (" or " in pieces[first - 1] or (not is_singular and _NAME.fullmatch(pieces[first - 2]))):
        first -= 2
    return "".join(pieces[:first]).strip(), "".join(pieces[first:])
