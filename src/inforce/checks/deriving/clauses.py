"""A rule's sentence as the clauses that bind without condition, less its reasons and asides."""

import re
from dataclasses import dataclass, field

from inforce.checks.deriving.places import place_named
from inforce.text.markup import plain_text

SPAN = r"§\d+§"  # stands for a code span, so that its words and punctuation are not read as the sentence's
_LONGEST = 600
_CODE_SPAN = re.compile(r"``(.+?)``|`([^`]+)`|(?<!\w)'([^'\s][^']{0,60})'(?!\w)|[\"“]([^\"“”]{1,60})[\"”]")
_GLOB = re.compile(
    r"((?<![^\s(])(?:[\w.-]*/)*(?:\*\*/|\*\.|\*_(?=\w+\.))[\w.*/{},-]*[\w*/}]|(?<![^\s(])[\w./-]+/\*\*?(?![\w*]))"
)
_HEDGE = re.compile(
    r"\b(?:prefer\w*|avoid\w*|(?<!-)try(?!-)|consider|ideally|generally|usually|normally|typically|mostly"
    r"|rarely|sparingly|probably"
    r"|maybe|perhaps|might|may(?! not| only| never| (?:\w+ )?(?:at most|no \w+ than|up to))|could|would"
    r"|discouraged|recommend\w*|lean\w*|favou?r(?! of)|better|best to|nicer|minimi[sz]e|encouraged|tend|aim"
    r"|roughly|about|around"
    r"|approximately|possible|practical|feasible|necessary|needed|unless|if|when(?:ever)?|where(?:ver)?|while"
    r"|until|once"
    r"|without|before|after(?! \S*\d| an? | \w+ (?:sec|min|hour|day|week))|during|yet|for now|e\.g|for example"
    r"|used to|(?:al)?though|however|sometimes|(?:(?<=n't )|(?<=not ))need|often|too (?:many|much))\b|~\d|\?",
    re.IGNORECASE,
)
_DENIED_LEAVE = re.compile(
    r"^(?:no(?:body|thing)?|only)\b.*? may\b|\bnot something .*", re.IGNORECASE
)  # this "may" is no hedge
_REASON = re.compile(
    r"^(?:because|since|as|to (?:avoid|prevent|keep|ensure)) [^,]+, |,? (?:because|since|now that|given that"
    r"|so that|as (?=it "
    r"|they |this |that |we |\S+ (?:is|has|does) )|(?<=, )as"
    r"|which|to (?:avoid|prevent|keep|ensure)|otherwise|or else)\b.*",
    re.IGNORECASE,
)
_BREAK = re.compile(r"; |: |\s*[—–]\s*| -{1,2} |(?<!e\.g)(?<!i\.e)(?<!etc)[.!](?: |$)|,? so (?!that|far|long)")
_NEW_SUBJECT = re.compile(
    r", (?=(?:the|it|they|we|that|this|our|there|those|these)\b)|, and (?=\S+ (?:is|are|must|should|may|can)\b)",
    re.IGNORECASE,
)
_OPENS_A_PHRASE = re.compile(
    r"(?:if|when|whenever|unless|while|until|once|before|after|in|for|on|under|as|because|since|to|where)\b", re.I
)
_EXCEPTION = re.compile(
    r",? *\(?\b(?:except(?: for)?|other than|apart from|but)\b(?! not\b| never\b) *([^;)]*)\)?", re.I
)
_ALLOWANCE = re.compile(
    r"\b(?:is|are) (?:still )?(?:fine|ok|okay|allowed|acceptable|permitted|exempt)\b"
    r"|\b(?:may|can) (?:still )?(?:use|call|run|import|keep|do) (?:it|them|so)\b",
    re.I,
)
_OPENING = re.compile(
    r"^(?:(?:please|also|and|so|ok|okay|remember|note|from now on|going forward|as a rule|we(?:'ve"
    r"| have)? (?:decided|agreed)(?: that| to)?"
    r"|let's|make sure(?: that| to)?|ensure(?: that)?)[ ,]+)+",
    re.IGNORECASE,
)
_SETS_A_CONDITION = re.compile(
    r"(?:unless|only|if|when|until|for example|e\.g|examples?|bad|wrong|before)\b", re.IGNORECASE
)


@dataclass(slots=True)
class Rule:
    clauses: list[str] = field(default_factory=list)
    spans: list[str] = field(default_factory=list)
    glosses: list[str] = field(default_factory=list)  # code spans in brackets, which spell out a name before them
    exempt: tuple[str, ...] = ()
    text: str = ""  # all of it, reasons included

    def spelled(self, text: str) -> str:
        """The text with its code spans put back."""
        return re.sub(SPAN, lambda mark: self.spans[int(mark[0][1:-1])], text)


def firm_clauses(sentence: str) -> Rule:
    """A rule with no clauses if the sentence as a whole is conditional."""
    rule = Rule()

    def marked(span: re.Match[str]) -> str:
        rule.spans.append(next(filter(None, span.groups())).strip())
        return f"§{len(rule.spans) - 1}§"

    text = _CODE_SPAN.sub(marked, sentence.replace("§", "")) if len(sentence) <= _LONGEST else ""
    text = _GLOB.sub(marked, text)
    text = plain_text(text).replace("’", "'").replace("❌", "never ").replace("never never", "never")
    text = re.sub(
        r"\b(it|that)'s\b", r"\1 is", re.sub(r"\b(we|they|you)'re\b", r"\1 are", text, flags=re.I), flags=re.I
    )
    rule.text = text = re.sub(r"^(?:(?:(?!![a-z])[^\w§.@-])+|\d+\. |- )+", "", text)
    text = re.sub(r",? but (?=(?:do|must|should) ?n[o']t)|,? (?:with )?no exceptions?", "; ", text, flags=re.IGNORECASE)
    text = re.sub(r"(?: ?[—–]| --?) ?not ", ", not ", text)
    for exception in _EXCEPTION.finditer(text):
        place = place_named(re.sub(r"^(?:in|under|inside) ", "", exception[1].rstrip(". ")), rule.spans)
        if not place:
            return Rule()
        rule.exempt += place
    parts = [part.strip() for part in _BREAK.split(_without_asides(_EXCEPTION.sub("", text), rule))]
    parts = [each for part in parts for each in ([part] if _OPENS_A_PHRASE.match(part) else _NEW_SUBJECT.split(part))]
    for index, part in enumerate(parts):
        is_lead_in = index == 0 and len(parts) > 1 and text.startswith(f"{part}:")
        if is_lead_in and (_HEDGE.search(part) or _SETS_A_CONDITION.match(part)):
            return Rule()
        if index and re.match(r"unless|only (?:if|when)|until", part, re.IGNORECASE):
            return Rule()
        if _ALLOWANCE.search(part) and not _allows_only_a_place(rule, part):
            return Rule()
        clause = _OPENING.sub("", _REASON.sub("", part)).strip(" ,.")
        if clause and not _HEDGE.search(_DENIED_LEAVE.sub("", clause)):
            rule.clauses.append(clause)
    return rule


def _without_asides(text: str, rule: Rule) -> str:
    """An aside that hedges or names the alternative stays, as a part of the sentence."""

    def kept(aside: re.Match[str]) -> str:
        if re.match(r"(?:not|never|unless|if|when|where|only|until)\b", aside[1], re.IGNORECASE):
            return f", {aside[1]}"
        if re.fullmatch(rf"(?:such as |like |i\.e\.,? )?{SPAN}(?:(?:,|,? or|,? and| /) {SPAN})*", aside[1]):
            rule.glosses.append(aside[1][aside[1].index("§") :])
        return f"; {aside[1]};" if _ALLOWANCE.search(aside[1]) or aside[1].startswith("use ") else ""

    return re.sub(r" \(([^()]*)\)", kept, text)


def _allows_only_a_place(rule: Rule, clause: str) -> bool:
    """ "It is fine in tests" exempts them. "X is fine" speaks of something else. Any other allowance is a condition."""
    allowance = _ALLOWANCE.search(clause)
    subject, rest = (clause[: allowance.start()], clause[allowance.end() :]) if allowance else ("", "")
    where = re.sub(r"^ (?:only )?(?:in|under) | only$", "", rest.rstrip(". "))
    place = place_named(where or subject.strip(), rule.spans)
    rule.exempt += place
    return bool(place) or (not rest.strip(". ") and bool(re.search(f"{SPAN}|^--", subject)))
