"""A rule's sentence as the clauses that bind without condition, less its reasons and asides."""

import re
from dataclasses import dataclass, field

from inforce.checks.deriving.code_spans import DENIAL, SPAN, WORD, spelled
from inforce.checks.deriving.hedges import is_hedged
from inforce.checks.deriving.places import place_named
from inforce.text.markup import plain_text

_LONGEST = 600
_CODE_SPAN = re.compile(r"``(.+?)``|`([^`]+)`|(?<!\w)'([^'\s][^']{0,60})'(?!\w)|[\"“]([^\"“”]{1,60})[\"”]")
_GLOB = re.compile(
    r"((?<![^\s(])(?:[\w.-]*/)*(?:\*\*/|\*\.|\*_(?=\w+\.))[\w.*/{},-]*[\w*/}]|(?<![^\s(])[\w./-]+/\*\*?(?![\w*]))"
)
_REASON = re.compile(
    r"^(?:because|since|as|due to|given|now that|per|to (?:avoid|prevent|keep|ensure)) [^,]+, "
    r"|,? (?:because|since|now that|given that|due to|thanks to|for \w+ reasons$"
    r"|so that|as (?=it (?!is\W*$)"
    r"|they |this |that |we |\S+ (?:is|has|does) )|(?<=, )as"
    r"|which|to (?:avoid|prevent|keep|ensure)|otherwise|or else)\b.*",
    re.IGNORECASE,
)
_BREAK = re.compile(
    r"; |: |\s*[—–]\s*| -{1,2} |(?<!e\.g)(?<!i\.e)(?<!etc)[.!](?: |$)|,? so (?!that|far|long)"
    r"|, (?:which (?:means|is why)|hence|therefore) "
)
_NEW_SUBJECT = re.compile(
    r", (?=(?:the|it|they|we|that|this|our|there|those|these|you)\b)"
    r"|, and (?=\S+ (?:is|are|must|should|may|can)\b)"
    r"|,? and (?=(?:we|you|it|they|there|nobody|nothing)\b)",
    re.IGNORECASE,
)
_OPENS_A_PHRASE = re.compile(
    r"(?:if|when|whenever|unless|while|until|once|before|after|in|for|on|under|as|because|since|to|where)\b", re.I
)
_EXCEPTION = re.compile(
    r",? *\(?\b(?:except(?: for)?|other than|apart from|but)\b(?! not\b| never\b) *([^;)]*)\)?", re.I
)
_ALLOWANCE = re.compile(
    r"\b(?:is|are) (?:still )?(?:fine|ok|okay|allowed|acceptable|permitted|exempt)\b(?! to )"
    r"|\b(?:may|can) (?:still )?(?:use|call|run|import|keep|do) (?:it|them|so)\b",
    re.I,
)
_OPENING = re.compile(
    r"^(?:(?:please|also|then|just|absolutely|and|so|ok|okay|remember(?: that)?|note(?: that)?|after the [\w -]+(?=,)"
    r"|from now on|going forward|as a rule|we(?: have)? (?:decided|agreed)(?: that| to)?|let's|make sure(?: that| to)?"
    r"|ensure(?: that)?)[ ,]+)+",
    re.IGNORECASE,
)
_SETS_A_CONDITION = re.compile(
    r"(?:unless|only(?!.* (?:may|can|should) )|if|when|until|for example|e\.g|examples?|bad|wrong|before)\b", re.I
)
_NAMELY = r"(?:such as |like |i\.e\.,? |e\.g\.,? )?"
_LISTED = WORD.pattern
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
    spans: list[str] = field(default_factory=list)
    glosses: dict[str, str] = field(default_factory=dict)  # names in brackets, each with the word before them
    reasons: list[str] = field(default_factory=list)  # and hedged clauses: they bind nobody, but may name the thing
    exempt: tuple[str, ...] = ()
    text: str = ""  # all of it, reasons included

    def spelled(self, text: str) -> str:
        return spelled(text, self.spans)


def firm_clauses(sentence: str) -> ParsedRule:
    """A rule with no clauses if the sentence as a whole is conditional."""
    rule = ParsedRule()

    def marked(span: re.Match[str]) -> str:
        rule.spans.append(next(filter(None, span.groups())).strip())
        return f"§{len(rule.spans) - 1}§"

    text = _CODE_SPAN.sub(marked, sentence.replace("§", "")) if len(sentence) <= _LONGEST else ""
    text = _GLOB.sub(marked, text)
    text = plain_text(text).replace("’", "'")
    for written, plain in _RESPELLINGS:
        text = written.sub(plain, text)
    rule.text = text
    for exception in _EXCEPTION.finditer(text):
        place = place_named(re.sub(r"^(?:in|under|inside) ", "", exception[1].rstrip(". ")), rule.spans)
        if not place:
            return ParsedRule()
        rule.exempt += place
    parts = [part.strip() for part in _BREAK.split(_without_asides(_EXCEPTION.sub("", text), rule))]
    parts = [each for part in parts for each in ([part] if _OPENS_A_PHRASE.match(part) else _NEW_SUBJECT.split(part))]
    for index, part in enumerate(parts):
        is_lead_in = index == 0 and len(parts) > 1 and text.startswith(f"{part}:")
        if is_lead_in and (is_hedged(part) or _SETS_A_CONDITION.match(part)):
            return ParsedRule()
        if index and re.match(r"unless|only (?:if|when)|until", part, re.IGNORECASE):
            return ParsedRule()
        if _ALLOWANCE.search(part) and not _allows_only_a_place(rule, part):
            return ParsedRule()
        rule.reasons += re.findall(r"\b(?:because|since|as) ([^,]+)", part, re.IGNORECASE)
        clause = _OPENING.sub("", _REASON.sub("", part)).strip(" ,.")
        if clause and not is_hedged(clause):
            rule.clauses.append(clause)
        elif clause and not re.match(r"prefer|avoid|try", clause, re.IGNORECASE):
            rule.reasons.append(clause)
    return rule


def _without_asides(text: str, rule: ParsedRule) -> str:
    """An aside that hedges or names the alternative stays, as a part of the sentence."""

    def kept(aside: re.Match[str]) -> str:
        if re.match(rf"(?:{DENIAL}|do not|unless|if|when|where|only|until)\b", aside[1], re.IGNORECASE):
            return f", {aside[1]}"
        if re.fullmatch(rf"{_NAMELY}{_LISTED}(?:(?:,|,? or|,? and| /) {_LISTED})*(?:,? etc\.?)?", aside[1]):
            names = re.sub(rf"^{_NAMELY}|,? etc\.?$", "", aside[1])
            rule.glosses[names] = text[: aside.start()].rpartition(" ")[2]
        return (
            f"; {aside[1]};" if _ALLOWANCE.search(aside[1]) or re.search("^use |(?:not|never) edit", aside[1]) else ""
        )

    return re.sub(r" \(([^()]*)\)", kept, text)


def _allows_only_a_place(rule: ParsedRule, clause: str) -> bool:
    """Whether an allowance leaves the rule firm: "it is fine in tests" exempts them, and "X is fine" is beside it."""
    allowance = _ALLOWANCE.search(clause)
    subject, rest = (clause[: allowance.start()], clause[allowance.end() :]) if allowance else ("", "")
    where = re.sub(r"^ (?:only )?(?:in|under) | only$", "", rest.rstrip(". "))
    place = place_named(where or subject.strip(), rule.spans)
    rule.exempt += place
    return bool(place) or (not rest.strip(". ") and bool(re.search(f"{SPAN}|^--", subject)))
