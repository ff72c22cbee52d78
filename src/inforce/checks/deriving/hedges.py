"""The hedges and conditions that keep a rule from being firm, and so from having a check."""

import re

_PREFERENCE = (
    r"prefer\w*|avoid(?!ed at all costs)\w*|(?<!-)(?<!^do not )(?<!^never )try(?!-)"
    r"|consider(?!.* (?:read-only|frozen|untouchable))|ideally|would(?= (?:be|like|rather|prefer))|discouraged"
    r"|recommend\w*|lean\w*|favou?r(?! of)|better|best to|nicer|minimi[sz]e|encouraged|tend|aim"
)
_FREQUENCY = r"generally|usually|normally|typically|mostly|rarely|sparingly|sometimes|often"
_POSSIBILITY = (
    r"probably|maybe|perhaps|might|could|possible|practical|feasible|necessary|needed"
    r"|may(?! not| only| never| no longer| (?:\w+ )?(?:at most|no \w+ than|up to))"
)
_APPROXIMATION = r"roughly|about|(?<!lying )around|approximately|too (?:many|much)"
_CONDITION = (
    r"unless|if|when(?:ever)?|where(?:ver)?|while|until|once|without|before|during|yet|for now"
    # "After 5 minutes" gives a value.
    r"|after(?! \S*\d| an? | (?:one|two|three|four|five|six|ten) | \w+ (?:sec|min|hour|day|week))"
)
_QUALIFICATION = r"e\.g|for example|used to|(?:al)?though|however|(?<=not )(?:need|just|only)"
_HEDGE = re.compile(
    rf"\b(?:{_PREFERENCE}|{_FREQUENCY}|{_POSSIBILITY}|{_APPROXIMATION}|{_CONDITION}|{_QUALIFICATION})\b|~\d|\?",
    re.IGNORECASE,
)
# "Nobody may" and "may be at most" are firm, though they have a word of hedging.
_ONLY_LOOKS_HEDGED = re.compile(
    r"\b(?:no(?:body|thing|ne)?|only|neither)\b.*? may\b|\bnot something .*|\bnever (?:be )?needed"
    r"|\bmay(?= be (?:\w+ )?(?:up to|at most|only))",
    re.IGNORECASE,
)


def is_hedged(clause: str) -> bool:
    return bool(_HEDGE.search(_ONLY_LOOKS_HEDGED.sub("", clause)))
