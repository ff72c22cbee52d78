"""The words after a thing by which a clause rules it out: "X is banned", "X must never be run", "X is frozen"."""

import re
from collections.abc import Iterator

from inforce.checks.deriving.code_spans import SPAN
from inforce.checks.deriving.cues import AS_IT_IS, FROZEN, OTHERS, Prohibition, parses_of
from inforce.checks.deriving.verbs import ANY_VERB, EDIT, MANNER, USE, VERB, verb_in
from inforce.text import negation_words

_BE = r"is|are|was|were|be|been|being|gets?|got|stays?|remains?"
_AUXILIARY = rf"{_BE}|has|have|must|should|shall|may|can|will|do|does"
_ADVERBS = rf"(?:(?:{MANNER}|all|both|still|hereby|therefore|considered|going|to|an?|[a-z]+ly(?<!only)) )*"
_AUX = rf"(?:(?:{_AUXILIARY}) {_ADVERBS})"  # one auxiliary with its adverbs: "is strictly "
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
# These two rule a thing out once they are negated: "is not allowed", "must never appear".
_WELCOME = (
    r"allowed|permitted|accepted|acceptable|approved|tolerated|welcome|wanted|ok|okay|options?|supported|available"
    r"|the (?:answer|fix|way)|something .*|for (?:agents|us|you|this \w+)|part of (?:the|our|this) \w+|dependenc"
    r"(?:y|ies)|(?:yours|ours) to|our (?:[\w-]+ )?\w+$"
)
_TURNS_UP = r"appear|belong|exist|come back|return|show up|end up|creep (?:back )?in|land|ship|work here|pass review"
_PREDICATE = re.compile(
    "(?<= )(?:"
    rf"{_AUX}+(?:(?P<frozen>{FROZEN})|{FORBIDDEN}|(?P<bounds>{OUT_OF_BOUNDS})|(?P<implied>{_GIVEN_UP}))"
    rf"|{_AUX}+(?P<kept>(?:human|ci|maintainer|admin)s?-only(?: \w+)?|(?:for|\w+ (?:by|in|from)) {OTHERS} only"
    rf"|(?:reserved for|left to|only for|only (?:ever |be )*\w+ (?:by|in|from)) {OTHERS}|\w+'s (?:job|business))"
    rf"|{_AUX}*(?:not|never|no longer) {_ADVERBS}{_AUX}*(?:{_WELCOME}|(?:{_TURNS_UP})s?|(?P<act>{VERB}))"
    r"|(?:must|is to|are to) be avoided at all costs|considered harmful"
    r"|ha(?:s|ve) no (?:place|business(?= in ))|(?:must|has to|have to) go$|(?:will )?fails? (?:code )?review"
    rf"|(?P<unchanged>{_AUX}*(?:stays?|remains?|left|kept) (?:{AS_IT_IS}))"
    r")(?![\w-])",
    re.IGNORECASE,
)
_CONJUNCTION = re.compile(r"(,? (?:and|or|nor) |, )")
# One item of a list of subjects: "the use of X", "Apache Commons".
_NAME = re.compile(rf"(?:(?:[Tt]he|[Bb]oth|\w+ing|[Uu]se of) )*(?:{SPAN}|\S+|(?:[A-Z]\S* ?)+)")
# What may come before the subject: "For licence reasons, ".
_PREAMBLE = re.compile(r"^(?:(?:for|as a matter of) [\w -]+? reasons?,? |the (?=use of )|both )", re.IGNORECASE)
# The ", and it" of "X is slow, and it is banned".
_SAME_SUBJECT = re.compile(r"(?:,? (?:and|but)|,)(?: (?:it|they|so|therefore))*$")
# "Under no circumstances should X be used"
_INVERTED = re.compile(
    r"(?:under no circumstances?|on no account|at no point|never) (should|may|must|can) (.+?) (?=(?:ever )?be )",
    re.IGNORECASE,
)
_NEITHER_NOR = re.compile(r"^neither (.+?) nor (.+?) (is|are|may|can|should) ", re.IGNORECASE)


def predicates_in(clause: str) -> Iterator[Prohibition]:
    """A prohibition of the subject of each predicate that rules it out.

    A subject that the predicate shares with an earlier one, as in "X is slow and is banned", comes as "it".
    """
    clause = _INVERTED.sub(r"\2 \1 never ", clause)
    clause = _NEITHER_NOR.sub(r"\1 or \2 \3 not ", clause)
    for predicate in _PREDICATE.finditer(clause):
        before = _PREAMBLE.sub("", clause[: predicate.start() - 1])
        tail = clause[predicate.end() :]
        if predicate["act"] and not _is_passive(predicate, tail):
            continue
        lead, subject = _subject_of(before, is_singular=predicate[0].startswith(("is ", "was ", "has ", "does ")))
        if _is_imperative(subject):
            continue
        is_implied = bool(predicate["implied"] or predicate["kept"])
        yield from parses_of(Prohibition(_verb_of(predicate), subject + tail, lead, is_implied=is_implied))


def _is_imperative(words: str) -> bool:
    """Whether the words give an order, as "use X" does and "using X" and "use of X" do not."""
    starts_with_a_verb = re.match(rf"(?:{ANY_VERB}) ", words, re.IGNORECASE)
    return bool(starts_with_a_verb) and not re.match(r"\S+(?:ing|s| of) ", words)


def _is_passive(predicate: re.Match[str], tail: str) -> bool:
    """Whether the verb acts on the subject: "X is never used", "X must not change"."""
    if predicate[EDIT] and not tail:
        return True
    has_be = re.search(rf"\b(?:{_BE})\b", predicate[0], re.IGNORECASE)
    return bool(has_be) and not predicate["act"].endswith("ing")


def _verb_of(predicate: re.Match[str]) -> str:
    """What may not be done. Empty for what is off limits or kept for others, which may be a path or a command."""
    if predicate["frozen"] or predicate["unchanged"]:
        return EDIT
    if predicate["kept"]:
        act = re.search(rf"\b(?:{VERB})\b", predicate["kept"])
        return verb_in(act) if act else ""
    if predicate["bounds"]:
        return ""
    return verb_in(predicate) or USE


def _subject_of(before: str, *, is_singular: bool) -> tuple[str, str]:
    """What leads up to the subject, and the subject: the list of names that these words end with."""
    if before.lower() in ("both", "they"):
        return "", "they"
    if shared := _SAME_SUBJECT.search(before):
        return before[: shared.start()] + ",", "it"
    pieces = _CONJUNCTION.split(before)  # items, with a conjunction between each two
    first = len(pieces) - 1
    while first:
        item, conjunction = pieces[first - 2 : first]
        is_in_the_list = " or " in conjunction or (not is_singular and _NAME.fullmatch(item))
        if not is_in_the_list:
            break
        first -= 2
    return "".join(pieces[:first]).strip(), "".join(pieces[first:])
