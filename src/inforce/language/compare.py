"""Can two statements both hold?"""

from itertools import product

from inforce.core.claims import Claim, Kind
from inforce.core.documents import LONGEST_QUOTE
from inforce.core.results import Comparison, Label
from inforce.language.comparing import judge, screen
from inforce.language.comparing.amounts import pair_amounts
from inforce.language.comparing.case import Case, examine, find_difference
from inforce.language.comparing.difference import Harmless, Point
from inforce.language.comparing.surroundings import Placed, Surroundings, set_apart, surroundings_of
from inforce.language.reading import read
from inforce.language.reading.gist import gist
from inforce.text import sentences

_MOST_RULES = 6


def compare(a: str, b: str) -> Comparison:
    """The result is the same whichever comes first."""
    return _outcome(_examine_texts(a, b), judge.FOR_A_PAIR)


def compare_claims(a: Claim, b: Claim) -> Comparison:
    """Like ``compare``, but titles, headings and the scope of each source count too."""
    if a.kind is b.kind is Kind.RENAME:
        return _compare_renames(a, b)
    return _outcome(_examine_claims(a, b), judge.FOR_A_PAIR)


def disagreement(a: Claim, b: Claim) -> Comparison | None:
    """A conflict, or a possible one, between claims that nobody set side by side."""
    if a.kind is b.kind is Kind.RENAME:
        found = _compare_renames(a, b)
        return found if found.label is Label.CONFLICT else None
    written = a.session is None and b.session is None
    if a.statement == b.statement or (
        written and not screen.overlap(gist(a.statement), gist(b.statement), a.path == b.path)
    ):
        return None
    case = _examine_claims(a, b)
    if isinstance(case, Harmless):
        return None
    if not written:
        return judge.alarm(case, judge.FOR_A_DECISION)
    if a.path != b.path and screen.is_retelling(case):
        return judge.alarm(case, judge.FOR_A_RETELLING)
    if screen.is_plain(case) and (a.path != b.path or screen.is_flagrant(case, a.headings == b.headings)):
        return judge.alarm(case, judge.FOR_CLOSE_SENTENCES if screen.is_close(case) else judge.FOR_DOCUMENTS)
    return None


def fixes_something(statement: str) -> bool:
    """It lays something down, and is no question, fragment, example or piece of history."""
    return gist(statement).fixes_something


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
    case = _examine_texts(a, b)
    if isinstance(case, Harmless) or case.scopes[0] != case.scopes[1] or case.a.limits or case.b.limits:
        return False
    return _outcome(case, judge.FOR_A_PAIR).label in (Label.CONFLICT, Label.SAME)


def _examine_texts(a: str, b: str) -> Case | Harmless:
    return _examine(min(a, b), Surroundings(), max(a, b), Surroundings())


def _examine_claims(a: Claim, b: Claim) -> Case | Harmless:
    a, b = sorted((a, b), key=lambda claim: (claim.statement, claim.id))
    apart = set_apart(a, b)
    return Harmless(apart) if apart else _examine(a.statement, surroundings_of(a), b.statement, surroundings_of(b))


def _examine(a: str, around_a: Surroundings, b: str, around_b: Surroundings) -> Case | Harmless:
    """A statement of several rules conflicts if one of them plainly does."""
    ours, theirs = _rules_in(a), _rules_in(b)
    if len(ours) > 1 or len(theirs) > 1:
        for one, other in product(ours, theirs):
            case = examine(Placed(read(one), around_a), Placed(read(other), around_b))
            if isinstance(case, Case) and case.proven and case.excepted is None and a != b:
                return case
    return examine(Placed(read(a), around_a), Placed(read(b), around_b))


def _rules_in(statement: str) -> list[str]:
    parts = sentences.split(statement) if ". " in statement[: 2 * LONGEST_QUOTE] else []
    return parts if 1 < len(parts) <= _MOST_RULES and all(map(fixes_something, parts)) else [statement]


def _outcome(case: Case | Harmless, caution: judge.Caution) -> Comparison:
    if isinstance(case, Harmless):
        return Comparison(Label.COMPATIBLE, case.reason)
    return judge.alarm(case, caution) or judge.harmony(case)


def _compare_renames(a: Claim, b: Claim) -> Comparison:
    if not (a.old and b.old and a.new and b.new) or a.old.casefold() != b.old.casefold():
        return Comparison(Label.COMPATIBLE, "they do not rename the same thing")
    if a.new.casefold() == b.new.casefold():
        return Comparison(Label.SAME, f'both rename "{a.old}" to "{a.new}"')
    return Comparison(Label.CONFLICT, f'one renames "{a.old}" to "{a.new}", and the other to "{b.new}"')
