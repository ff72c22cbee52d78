"""Finds one sentence allowing or requiring what the other rules out."""

from inforce.language.comparing.difference import Difference, Point, holding
from inforce.language.comparing.matching import opposite_forms, unmatched
from inforce.language.markers import Force
from inforce.language.reading import Reading
from inforce.language.reading.stance import Clause, Stance


def stances(a: Reading, b: Reading) -> tuple[Stance, Stance]:
    """What each says of the matter that they share."""
    ours, theirs = _shared_clause(a, b).stance, _shared_clause(b, a).stance
    return ours.turned() if opposite_forms(a, b) else ours, theirs.turned() if opposite_forms(b, a) else theirs


def stance_difference(a: Reading, b: Reading) -> Difference | None:
    if any(y.keys & x.turned_down - x.keys and not x.keys <= y.keys for x, y in ((a, b), (b, a))):
        return Difference(Point.WORDING, "one picks what the other turns down", signs=frozenset({"turned down"}))
    ours, theirs = stances(a, b)
    if not ours.opposes(theirs) or _only_delays(a if ours is Stance.DENIES else b):
        return None
    opposites = [*opposite_forms(a, b), *((y, x) for x, y in opposite_forms(b, a))]
    pair = {ours, theirs}
    doubts = {
        "other condition": _shared_clause(a, b).asides != _shared_clause(b, a).asides,
        "stated and optional": pair == {Stance.WAIVES, Stance.STATES},
        "denies something else": _denies_something_else(a, b) or _denies_something_else(b, a),
    }
    signs = {"outright": Stance.STATES not in pair, "one is conditional": a.conditional != b.conditional}
    first, second = sorted(pair, key=list(Stance).index)
    return Difference(
        Point.STANCE,
        f"one {first} what the other {second}",
        tuple((x.start, x.end) for x, _ in opposites),
        tuple((y.start, y.end) for _, y in opposites),
        holding(doubts),
        holding(signs),
    )


def _only_delays(side: Reading) -> bool:
    """ "Don't deploy until the build is green" rules out no deploy."""
    return (
        any(marker.phrase in ("until", "unless") for marker in side.markers) and side.clauses[0].stance is Stance.DENIES
    )


def _denies_something_else(side: Reading, other: Reading) -> bool:
    clause = _shared_clause(side, other)
    denial = next((m for m in side.markers if m.force is Force.NEGATION and clause.start <= m.start < clause.end), None)
    denied = [word for word in side.words if denial and denial.end <= word.start < clause.end and word.nominal][:3]
    return (
        denial is not None
        and denial.phrase in ("not", "no", "never")
        and len(denied) > 1
        and set(map(id, denied)) <= set(map(id, unmatched(side, other)))
    )


def _shared_clause(side: Reading, other: Reading) -> Clause:
    def shared(clause: Clause) -> int:
        return len({word.key for word in side.words if clause.start <= word.start < clause.end} & other.keys)

    return side.clauses[0] if len(side.clauses) == 1 else max(side.clauses, key=shared)
