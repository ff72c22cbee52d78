"""Can two statements both hold?"""

from inforce.core.claims import Claim, Kind
from inforce.core.results import Comparison, Label
from inforce.language.comparing.amounts import pair_amounts
from inforce.language.comparing.case import Case, examine, find_difference
from inforce.language.comparing.difference import Harmless, Point
from inforce.language.comparing.judge import alarm, harmony
from inforce.language.reading import read
from inforce.language.reading.stance import Stance
from inforce.language.scope import setting_of


def compare(a: str, b: str) -> Comparison:
    """The result is the same whichever comes first."""
    return _outcome(examine(read(min(a, b)), read(max(a, b))))


def compare_claims(a: Claim, b: Claim) -> Comparison:
    if Kind.RENAME in (a.kind, b.kind):
        return _compare_renames(a, b)
    a, b = sorted((a, b), key=lambda claim: claim.statement)
    return _outcome(examine(read(a.statement), read(b.statement), (setting_of(a), setting_of(b))))


def disagreement(a: Claim, b: Claim) -> Comparison | None:
    """What ``compare_claims`` gives if that is a conflict or a possible one. It spares the work on all others."""
    if Kind.RENAME in (a.kind, b.kind):
        found = _compare_renames(a, b)
        return found if found.label is Label.CONFLICT else None
    a, b = sorted((a, b), key=lambda claim: claim.statement)
    ours, theirs = read(a.statement), read(b.statement)
    if (
        a.session is None
        and b.session is None
        and 2 * len(ours.keys & theirs.keys) < max(len(ours.keys), len(theirs.keys))
    ):
        return None
    case = examine(ours, theirs, (setting_of(a), setting_of(b)))
    if isinstance(case, Harmless):
        return None
    return alarm(case, sure=0.9, hopeless=0.8) if a.session is None and b.session is None else alarm(case, hopeless=0.1)


def fixes_something(statement: str) -> bool:
    reading = read(statement)
    if reading.text.endswith("?") or not reading.keys:
        return False
    stances = {clause.stance for clause in reading.clauses} - {Stance.STATES}
    named = any(word.choice or word.name for word in reading.words)
    return bool(reading.amounts or stances or named or reading.cues & {"owning", "naming"})


def answers_differ(a: str, b: str) -> bool | None:
    """Given that both answer one question, do they give different answers? None if rules cannot tell."""
    ours, theirs = map(read, sorted((a, b)))
    if not (ours.words and theirs.words):
        return None
    pairing = pair_amounts(ours, theirs)
    difference = find_difference(ours, theirs, pairing)
    if isinstance(difference, Harmless):
        return False
    if difference.point is not Point.WORDING:
        return True
    return False if pairing.equal or ours.keys <= theirs.keys or theirs.keys <= ours.keys else None


def same_setting(a: str, b: str) -> bool:
    """The very same subject and scope, whatever each says of it."""
    case = examine(read(min(a, b)), read(max(a, b)))
    if isinstance(case, Harmless) or case.scopes[0] != case.scopes[1] or case.a.limits or case.b.limits:
        return False
    return _outcome(case).label in (Label.CONFLICT, Label.SAME)


def _outcome(case: Case | Harmless) -> Comparison:
    if isinstance(case, Harmless):
        return Comparison(Label.COMPATIBLE, case.reason)
    return alarm(case) or harmony(case)


def _compare_renames(a: Claim, b: Claim) -> Comparison:
    if not (a.old and b.old and a.new and b.new) or a.old.casefold() != b.old.casefold():
        return Comparison(Label.COMPATIBLE, "they do not rename the same thing")
    if a.new.casefold() == b.new.casefold():
        return Comparison(Label.SAME, f'both rename "{a.old}" to "{a.new}"')
    return Comparison(Label.CONFLICT, f'one renames "{a.old}" to "{a.new}", and the other to "{b.new}"')
