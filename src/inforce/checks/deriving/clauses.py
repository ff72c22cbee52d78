"""A rule's sentence as the clauses that bind without condition, less its reasons and asides."""

import re
from dataclasses import dataclass, field

from inforce.checks.deriving.code_spans import DENIAL, SPAN, WORD, unmasked
from inforce.checks.deriving.hedges import is_hedged
from inforce.checks.deriving.places import place_named
from inforce.text.markup import plain_text

_LONGEST_SENTENCE = 600
# Text in backticks, or a short one in quotes.
_CODE_SPAN = re.compile(r"``(.+?)``|`([^`]+)`|(?<!\w)'([^'\s][^']{0,60})'(?!\w)|[\"“]([^\"“”]{1,60})[\"”]")
# A glob with no quotes round it: *.pb.go, docs/**
_GLOB = re.compile(
    r"((?<![^\s(])(?:[\w.-]*/)*(?:\*\*/|\*\.|\*_(?=\w+\.))[\w.*/{},-]*[\w*/}]|(?<![^\s(])[\w./-]+/\*\*?(?![\w*]))"
)
# "Because it is slow, ..." and "... since it leaks".
_REASON = re.compile(
    r"^(?:because|since|as|due to|given|now that|per|to (?:avoid|prevent|keep|ensure)) [^,]+, "
    r"|,? (?:because|since|now that|given that|due to|thanks to|for \w+ reasons$"
    r"|so that|as (?=it (?!is\W*$)"
    r"|they |this |that |we |\S+ (?:is|has|does) )|(?<=, )as"
    r"|which|to (?:avoid|prevent|keep|ensure)|otherwise|or else)\b.*",
    re.IGNORECASE,
)
# What parts two clauses: a semicolon, a colon, a dash, a full stop or "so".
_BREAK = re.compile(
    r"; |: |\s*[—–]\s*| -{1,2} |(?<!e\.g)(?<!i\.e)(?<!etc)[.!](?: |$)|,? so (?!that|far|long)"
    r"|, (?:which (?:means|is why)|hence|therefore) "
)
# A comma or an "and" before another subject: "X is slow, we use Y".
_NEW_SUBJECT = re.compile(
    r", (?=(?:the|it|they|we|that|this|our|there|those|these|you)\b)"
    r"|, and (?=\S+ (?:is|are|must|should|may|can)\b)"
    r"|,? and (?=(?:we|you|it|they|there|nobody|nothing)\b)",
    re.IGNORECASE,
)
_OPENS_A_PHRASE = re.compile(
    r"(?:if|when|whenever|unless|while|until|once|before|after|in|for|on|under|as|because|since|to|where)\b",
    re.IGNORECASE,
)
# ", except in tests"
_EXCEPTION = re.compile(
    r",? *\(?\b(?:except(?: for)?|other than|apart from|but)\b(?! not\b| never\b) *([^;)]*)\)?", re.IGNORECASE
)
# "X is fine", "scripts may still use it"
_ALLOWANCE = re.compile(
    r"\b(?:is|are) (?:still )?(?:fine|ok|okay|allowed|acceptable|permitted|exempt)\b(?! to )"
    r"|\b(?:may|can) (?:still )?(?:use|call|run|import|keep|do) (?:it|them|so)\b",
    re.IGNORECASE,
)
# Words that open a clause and add nothing: "Please", "From now on,", "We agreed to".
_OPENING = re.compile(
    r"^(?:(?:please|also|then|just|absolutely|and|so|ok|okay|remember(?: that)?|note(?: that)?|after the [\w -]+(?=,)"
    r"|from now on|going forward|as a rule|we(?: have)? (?:decided|agreed)(?: that| to)?|let's|make sure(?: that| to)?"
    r"|ensure(?: that)?)[ ,]+)+",
    re.IGNORECASE,
)
_SETS_A_CONDITION = re.compile(
    r"(?:unless|only(?!.* (?:may|can|should) )|if|when|until|for example|e\.g|examples?|bad|wrong|before)\b",
    re.IGNORECASE,
)
_NAMELY = r"(?:such as |like |i\.e\.,? |e\.g\.,? )?"
# "such as X, Y or Z, etc."
_LIST_OF_NAMES = re.compile(rf"{_NAMELY}{WORD.pattern}(?:(?:,|,? or|,? and| /) {WORD.pattern})*(?:,? etc\.?)?")
_DENIES_OR_LIMITS = re.compile(rf"(?:{DENIAL}|do not|unless|if|when|where|only|until)\b", re.IGNORECASE)
# Other ways to write a thing, each with the one way that the rest of this package reads.
_RESPELLINGS = [
    (re.compile(written, re.IGNORECASE), plain)
    for written, plain in (
        (r"\bcan't|\bcannot", "can not"),
        (r"\bwon't", "will not"),
        (r"\bdont\b", "do not"),
        (r"n't\b", " not"),
        (r"\b(it|that|there)'s\b", r"\1 is"),
        (r"'re\b", " are"),
        (r"\b(is|are) (fine|ok|okay|allowed),(?: but)? (?=§)", r"\1 \2; "),
        (r"(?<!not )\b(?:has|have|needs?) to (?=be |stay |remain )", "must "),
        (r"'ve\b", " have"),
        (r"[❌🚫⛔]\W*? *(?=(?:never|no|do not)\b)", ""),
        (r"[❌🚫⛔]\ufe0f? *", "never "),
        (r"^(?:(?:(?!![a-z])[^\w§.@-])+|\d+\. |- )+", ""),
        (r"\b(never|do not)((?: use| run| edit| import| call| modify| touch)?): ", r"\1\2 "),
        (r"^(?:banned|forbidden|prohibited|disallowed|not allowed)(?: \w+)?: ", "never use "),
        (r"^(?:read-only|frozen|off[- ]limits)(?: \w+)?: ", "never edit "),
        (r"\bwhere(?:ver)? you would (?:have |otherwise )*(?:used?|write|written|call(?:ed)?)\b", "instead of"),
        (r"\b(?:do not|never) use anything (?:but|other than|except)\b", "use only"),
        (r",? (?:not )?even (?:in|for|if|when|as|on|with|to|once|temporarily)\b[^;.]*|,? no matter [^;.]*", ""),
        (r",? but (?=(?:\S+ ){0,3}?(?:not|never|banned|forbidden)\b)(?!not |never |in |only )", "; "),
        (r", which (?=(?:is|are|must|may|should|can) (?:not|never|no longer|banned|forbidden))", "; it "),
        (r",? and (?:so|therefore|hence|thus) (?=(?:is|are|must|may|should) )", "; it "),
        (r",? and (?:therefore |hence |thus )?(?=(?:banned|forbidden|prohibited|not allowed)\b)", "; it is "),
        (r"\b(?:has|have) no write access to\b", "must not edit"),
        (r"\bor otherwise\b", "or"),
        (r"^(\S+)\? (?=no|never)", r"\1: "),
        (r",? (?:with no|no|without) exceptions?", "; "),
        (r"(?: ?[—–]| --?) ?not ", ", not "),
    )
]


@dataclass(slots=True)
class ParsedRule:
    clauses: list[str] = field(default_factory=list)
    spans: list[str] = field(default_factory=list)  # the code spans, which are masked in the other fields
    glosses: dict[str, str] = field(default_factory=dict)  # names in brackets, each with the word before them
    reasons: list[str] = field(default_factory=list)  # and hedged clauses: they bind nobody, but may name the thing
    exempt: tuple[str, ...] = ()  # the globs of the places that it excepts
    text: str = ""  # all of it, reasons included

    def unmasked(self, text: str) -> str:
        return unmasked(text, self.spans)


def firm_clauses(sentence: str) -> ParsedRule:
    """The parsed sentence. It has no clauses if the sentence as a whole is conditional."""
    if len(sentence) > _LONGEST_SENTENCE:
        return ParsedRule()
    rule = _normalised(sentence)
    for exception in _EXCEPTION.finditer(rule.text):
        place = place_named(re.sub(r"^(?:in|under|inside) ", "", exception[1].rstrip(". ")), rule.spans)
        if not place:
            return ParsedRule()
        rule.exempt += place
    parts = _split(_without_asides(_EXCEPTION.sub("", rule.text), rule))
    if _is_conditional(parts, rule.text):
        return ParsedRule()
    for part in parts:
        if allowance := _ALLOWANCE.search(part):
            exempt = _exempted_by(allowance, part, rule.spans)
            if exempt is None:
                return ParsedRule()
            rule.exempt += exempt
        rule.reasons += re.findall(r"\b(?:because|since|as) ([^,]+)", part, re.IGNORECASE)
        clause = _OPENING.sub("", _REASON.sub("", part)).strip(" ,.")
        if not clause:
            continue
        if not is_hedged(clause):
            rule.clauses.append(clause)
        elif not re.match(r"prefer|avoid|try", clause, re.IGNORECASE):
            rule.reasons.append(clause)
    return rule


def _normalised(sentence: str) -> ParsedRule:
    """A rule with only its text and spans: code is masked, markup is gone, and the wording is respelt."""
    spans: list[str] = []

    def masked(span: re.Match[str]) -> str:
        spans.append(next(filter(None, span.groups())).strip())
        return f"§{len(spans) - 1}§"

    text = _CODE_SPAN.sub(masked, sentence.replace("§", ""))
    text = _GLOB.sub(masked, text)
    text = plain_text(text).replace("’", "'")
    for written, plain in _RESPELLINGS:
        text = written.sub(plain, text)
    return ParsedRule(text=text, spans=spans)


def _without_asides(text: str, rule: ParsedRule) -> str:
    """The text without its asides in brackets. Those that list names go to the rule's glosses.

    An aside that hedges or names the alternative stays, as a part of the sentence.
    """

    def kept(aside: re.Match[str]) -> str:
        words = aside[1]
        if _DENIES_OR_LIMITS.match(words):
            return f", {words}"
        if _LIST_OF_NAMES.fullmatch(words):
            names = re.sub(rf"^{_NAMELY}|,? etc\.?$", "", words)
            rule.glosses[names] = text[: aside.start()].rpartition(" ")[2]
        if _ALLOWANCE.search(words) or re.search("^use |(?:not|never) edit", words):
            return f"; {words};"
        return ""

    return re.sub(r" \(([^()]*)\)", kept, text)


def _split(text: str) -> list[str]:
    """The clauses of the text. An opening phrase such as "In tests," stays with its clause."""
    parts: list[str] = []
    for part in map(str.strip, _BREAK.split(text)):
        parts += [part] if _OPENS_A_PHRASE.match(part) else _NEW_SUBJECT.split(part)
    return parts


def _is_conditional(parts: list[str], text: str) -> bool:
    """Whether one part sets a condition on all the others, as "If in doubt: ..." and "...; unless it is slow" do."""
    first, *rest = parts
    is_lead_in = bool(rest) and text.startswith(f"{first}:")
    if is_lead_in and (is_hedged(first) or _SETS_A_CONDITION.match(first)):
        return True
    return any(re.match(r"unless|only (?:if|when)|until", part, re.IGNORECASE) for part in rest)


def _exempted_by(allowance: re.Match[str], clause: str, spans: list[str]) -> tuple[str, ...] | None:
    """The globs that an allowance such as "it is fine in tests" exempts. None if the rule is then no longer firm."""
    subject = clause[: allowance.start()]
    rest = clause[allowance.end() :].rstrip(". ")
    where = re.sub(r"^ (?:only )?(?:in|under) | only$", "", rest)
    if place := place_named(where or subject.strip(), spans):
        return place
    allows_another_thing = not rest and re.search(f"{SPAN}|^--", subject)  # "`--force-with-lease` is fine"
    return () if allows_another_thing else None
