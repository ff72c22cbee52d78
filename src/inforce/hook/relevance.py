"""Which claims a prompt is about. The work is bounded, so it does not grow with the store."""

from math import log

from inforce.hook import files
from inforce.hook.snapshot import DETAIL, Note, Snapshot
from inforce.text.words import terms

MOST_CLAIMS = 3
_READ_FROM_EACH_END = 2_000
_MOST_POSTINGS = 1_500
_MOST_TERMS = 24
_CANDIDATES = 30
_LEAST_SHARE = 0.5
_LEAST_SHARE_WITH_PHRASE = 0.3
_LEAST_SHARE_IF_DECIDED = 0.3
_NEAR_THE_BEST = 0.75
# The words of asking for work, which say nothing of its subject.
_ASKING = """add again all also always anything change check code create decide decision draft explain file find fix get
    give go help implement know let like look make many much need never new no not now ok one only out please see set
    show tell thank thing think up update use want way work write yes"""


def relevant(snapshot: Snapshot, prompt: str, session: str) -> list[Note]:
    """Best first. A claim that is held, outranked or replaced gives way to the note that says so."""
    if len(prompt) > 2 * _READ_FROM_EACH_END:
        prompt = f"{prompt[:_READ_FROM_EACH_END]} {prompt[-_READ_FROM_EACH_END:]}"
    ignored = set(terms(_ASKING))
    asked = [term for term in terms(prompt) if term not in ignored and not term.isdigit()]
    counts = _counts(snapshot, set(asked))
    sql = "SELECT id, decided, terms, setting FROM claims WHERE number IN (...)"
    rows = snapshot.rows_among(sql, _candidates(snapshot, counts))
    counts |= _counts(snapshot, {term for row in rows for term in row[2].split()} - counts.keys())
    total = snapshot.meta.get("claims", 0)
    weights = {term: log(1 + (total + 1) / counts.get(term, 1)) for term in {*asked, *counts}}
    scores = {}
    for claim, decided, stated, setting in rows:
        own = [term for term in stated.split() if term not in ignored and not term.isdigit()]
        if score := _score(asked, own, setting.split(), weights, decided=decided):
            scores[claim] = score
    return _best(snapshot, scores, session)


def claim_notes(snapshot: Snapshot, claims: list[str]) -> list[Note]:
    """Copies of one statement share a subject, so a session hears it once."""
    sql = "SELECT id, terms, text, session, quote FROM claims WHERE text != '' AND id IN (...)"
    return [
        Note(f"claim:{files.digest(stated)}", DETAIL, 0, text, claim, quote, session or "")
        for claim, stated, text, session, quote in snapshot.rows_among(sql, claims)
    ]


def _counts(snapshot: Snapshot, wanted: set[str]) -> dict[str, int]:
    return dict(snapshot.rows_among("SELECT term, claims FROM terms WHERE term IN (...)", wanted))


def _candidates(snapshot: Snapshot, counts: dict[str, int]) -> list[int]:
    """The rarest terms choose the claims; a term that is in very many can only confirm them."""
    rarest = sorted(counts, key=lambda term: (counts[term], term))[:_MOST_TERMS]
    scores: dict[int, float] = {}
    room = _MOST_POSTINGS
    for term in rarest:
        if counts[term] <= room or not scores:
            found = snapshot.rows("SELECT claim FROM postings WHERE term = ? ORDER BY claim DESC LIMIT ?", term, room)
            room -= len(found)
        else:
            leaders = sorted(scores, key=scores.__getitem__, reverse=True)[: 5 * _CANDIDATES]
            marks = ",".join("?" * len(leaders))
            found = snapshot.rows(f"SELECT claim FROM postings WHERE term = ? AND claim IN ({marks})", term, *leaders)
        weight = log(1 + (snapshot.meta.get("claims", 0) + 1) / counts[term])
        for (claim,) in found:
            scores[claim] = scores.get(claim, 0) + weight
    return sorted(scores, key=scores.__getitem__, reverse=True)[:_CANDIDATES]


def _score(asked: list[str], own: list[str], setting: list[str], weights: dict[str, float], *, decided: bool) -> float:
    """Nothing unless the two share enough of what either is about. ``setting`` is the title and the headings."""

    def weight(of: set[str]) -> float:
        return sum(weights.get(term, 0) for term in of)

    in_claim = set(asked) & set(own)
    shared = in_claim | (set(asked) & set(setting))
    if not in_claim:
        return 0
    of_claim = weight(in_claim) / (weight(set(own)) or 1)
    share = max(weight(shared) / weight(set(asked)), of_claim)
    if decided:
        least = _LEAST_SHARE_IF_DECIDED
    elif len(shared) < 2:
        least = _LEAST_SHARE if of_claim >= _LEAST_SHARE_WITH_PHRASE else 2
    else:
        least = _LEAST_SHARE_WITH_PHRASE if _pairs(asked) & _pairs(own) else _LEAST_SHARE
    return weight(shared) * (1 + of_claim / 2) * (1.25 if decided else 1) if share >= least else 0


def _pairs(sequence: list[str]) -> set[tuple[str, str]]:
    return set(zip(sequence, sequence[1:], strict=False))  # noqa: RUF007


def _best(snapshot: Snapshot, scores: dict[str, float], session: str) -> list[Note]:
    ranked = sorted(scores, key=lambda claim: (-scores[claim], claim))
    ranked = [claim for claim in ranked if scores[claim] >= _NEAR_THE_BEST * scores[ranked[0]]]
    explained = dict(snapshot.rows_among("SELECT claim, subject FROM explained WHERE claim IN (...)", ranked))
    notes: dict[str, Note] = {}
    for claim in ranked:
        if claim in explained:
            found = snapshot.notes([explained[claim]])
        else:
            found = [note for note in claim_notes(snapshot, [claim]) if note.session != session]
        notes |= {note.subject: note for note in found if note.subject not in notes}
        if len(notes) == MOST_CLAIMS:
            break
    return list(notes.values())
