"""The keys under which a claim is indexed: two claims that could conflict should share a rare one."""

from itertools import pairwise

from inforce.core.claims import Claim, Kind
from inforce.language.reading import Reading, read
from inforce.language.reading.stance import Stance
from inforce.language.reading.words import Part

_MOST_WORDS = 16
_LONGEST_KEY = 80


def keys_of(claim: Claim) -> list[str]:
    """Each word of the subject, alone and with the sort of value that it gets; each two in a row; and all at once."""
    if claim.kind is Kind.RENAME:
        return [f"rename:{(claim.old or '').casefold()}"[:_LONGEST_KEY]]
    reading = read(claim.statement)
    words = list(dict.fromkeys(word.key for word in reading.words if word.part is Part.CONTENT))[:_MOST_WORDS]
    keys = [*words, *(f"{sort}:{word}" for sort in _sorts(reading) for word in words)]
    keys += [" ".join(sorted(pair)) for pair in pairwise(words)]
    keys.append("=" + " ".join(sorted(words)))
    return list(dict.fromkeys(key[:_LONGEST_KEY] for key in keys))


def _sorts(reading: Reading) -> list[str]:
    sorts = [amount.quantity.kind for amount in reading.amounts]
    if not sorts:
        sorts = [word.choice for word in reading.words if word.choice]
        sorts += ["stance" for clause in reading.clauses if clause.stance is not Stance.STATES]
    return list(dict.fromkeys(sorts))[:2]
