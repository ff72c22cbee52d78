"""The hedges and conditions that keep a rule from being firm, and so from having a check."""

import re

_HEDGE = re.compile(
    r"\b(?:prefer\w*|avoid(?!ed at all costs)\w*|(?<!-)(?<!^do not )(?<!^never )try(?!-)|consider"
    r"(?!.* (?:read-only|frozen|untouchable))|ideally|generally|usually|normally|typically|mostly|rarely|sparingly"
    r"|probably|maybe|perhaps|might|may(?! not| only| never| no longer| (?:\w+ )?(?:at most|no \w+ than|up to))|could"
    r"|would(?= (?:be|like|rather|prefer))|discouraged|recommend\w*|lean\w*|favou?r(?! of)|better|best to|nicer"
    r"|minimi[sz]e|encouraged|tend|aim|roughly|about|(?<!lying )around|approximately|possible|practical|feasible"
    r"|necessary|needed|unless|if|when(?:ever)?|where(?:ver)?|while|until|once|without|before|after"
    r"(?! \S*\d| an? | (?:one|two|three|four|five|six|ten) | \w+ (?:sec|min|hour|day|week))|during|yet|for now|e\.g"
    r"|for example|used to|(?:al)?though|however|sometimes|(?<=not )(?:need|just|only)|often|too (?:many|much))\b|~\d"
    r"|\?",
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
