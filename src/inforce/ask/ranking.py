"""Rank claims as answers. Each dearer model reads only what the cheaper evidence leaves in doubt."""

from collections import Counter
from collections.abc import Sequence

from inforce import models
from inforce.ask import model_signs, weights
from inforce.ask.evidence import Candidate
from inforce.ask.illustrations import Neighbours, mark_illustrations
from inforce.ask.question import Question

_MOST_RERANKED, _RERANK_MARGIN = 12, 4.0
_MOST_VERIFIED, _VERIFY_MARGIN = 4, 3.0
_PLAIN, _PLAIN_MARGIN, _HOPELESS = 2.5, 2.5, -4.0
_COPIES = 2  # of one sentence, under different headings


def rank(question: Question, candidates: Sequence[Candidate], neighbours: Neighbours) -> list[Candidate]:
    """Best first. A claim that a model passed over never ranks above one that it read."""
    if not question.is_english:
        return scored(candidates, "other languages")
    by_meaning = any("nearness" in candidate.signs for candidate in candidates)
    ranked = scored(candidates, "nearness" if by_meaning else "words")
    if not ranked or not by_meaning or is_plain(ranked) or (reranker := models.reranker()) is None:
        return ranked
    shortlist = leaders(ranked, _MOST_RERANKED, _RERANK_MARGIN)
    mark_illustrations(shortlist, neighbours)
    model_signs.add_relevance(question, shortlist, reranker)
    ranked = _ahead_of(scored(shortlist, "reranked"), ranked)
    if is_plain(ranked) or ranked[0].score < _HOPELESS:
        return ranked
    finalists = leaders(ranked[: len(shortlist)], _MOST_VERIFIED, _VERIFY_MARGIN)
    return (
        _ahead_of(scored(finalists, "verified"), ranked)
        if model_signs.add_verification(question, finalists)
        else ranked
    )


def scored(candidates: Sequence[Candidate], stage: str) -> list[Candidate]:
    for candidate in candidates:
        candidate.score = weights.total(candidate.signs, stage)
    return sorted(candidates, key=lambda each: (-each.score, each.sentence, each.claim.place, each.claim.id))


def leaders(ranked: Sequence[Candidate], most: int, margin: float) -> list[Candidate]:
    seen: Counter[str] = Counter()
    kept = []
    for candidate in ranked:
        seen[candidate.sentence] += 1
        if candidate.score >= ranked[0].score - margin and seen[candidate.sentence] <= _COPIES:
            kept.append(candidate)
    return kept[:most]


def is_plain(ranked: Sequence[Candidate]) -> bool:
    best = ranked[0]
    close = (other for other in ranked if other.score > best.score - _PLAIN_MARGIN and other.sentence != best.sentence)
    return best.score >= _PLAIN and best.signs["other kind"] <= 0.5 and not any(close)


def _ahead_of(read: list[Candidate], ranked: Sequence[Candidate]) -> list[Candidate]:
    ids = {candidate.claim.id for candidate in read}
    rest = [candidate for candidate in ranked if candidate.claim.id not in ids]
    excess = max(0.0, rest[0].score - min(read[-1].score, 0.0)) if rest else 0.0
    for candidate in rest:
        candidate.score -= excess
    return read + rest
