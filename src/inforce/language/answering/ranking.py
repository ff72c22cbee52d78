"""Rank claims as answers. Each dearer model reads only what the cheaper evidence leaves in doubt."""

from collections import Counter
from collections.abc import Mapping, Sequence

from inforce.language import models
from inforce.language.answering import model_signs, weights
from inforce.language.answering.evidence import Candidate
from inforce.language.answering.question import Question

_MOST_RERANKED, _RERANK_MARGIN = 16, 5.0
_MOST_VERIFIED, _VERIFY_MARGIN = 4, 3.0
_PLAIN, _HOPELESS = 3.5, -5.0
_COPIES = 2  # of one sentence, under different headings


def rank(question: Question, candidates: Sequence[Candidate]) -> list[Candidate]:
    """Best first. A claim that a model passed over never ranks above one that it read."""
    by_meaning = any("nearness" in candidate.signs for candidate in candidates)
    ranked = _scored(candidates, weights.NEARNESS if by_meaning else weights.WORDS)
    if not ranked or not by_meaning or _is_plain(ranked, _RERANK_MARGIN) or (reranker := models.reranker()) is None:
        return ranked
    shortlist = _leaders(ranked, _MOST_RERANKED, _RERANK_MARGIN)
    model_signs.add_relevance(question, shortlist, reranker)
    ranked = _ahead_of(_scored(shortlist, weights.RERANKED), ranked)
    if _is_plain(ranked, _VERIFY_MARGIN) or ranked[0].score < _HOPELESS:
        return ranked
    embedder, entailer = models.embedder(), models.entailer()
    if embedder is None or entailer is None:
        return ranked
    finalists = _leaders(ranked[: len(shortlist)], _MOST_VERIFIED, _VERIFY_MARGIN)
    model_signs.add_bare_relevance(question, finalists, reranker)
    model_signs.add_gap(question, finalists, embedder)
    model_signs.add_entailment(question, finalists, entailer)
    return _ahead_of(_scored(finalists, weights.VERIFIED), ranked)


def _scored(candidates: Sequence[Candidate], table: Mapping[str, float]) -> list[Candidate]:
    for candidate in candidates:
        candidate.score = weights.total(candidate.signs, table)
    return sorted(candidates, key=lambda each: (-each.score, each.sentence, each.claim.place, each.claim.id))


def _leaders(ranked: Sequence[Candidate], most: int, margin: float) -> list[Candidate]:
    seen: Counter[str] = Counter()
    leaders = []
    for candidate in ranked:
        seen[candidate.sentence] += 1
        if candidate.score >= ranked[0].score - margin and seen[candidate.sentence] <= _COPIES:
            leaders.append(candidate)
    return leaders[:most]


def _is_plain(ranked: Sequence[Candidate], margin: float) -> bool:
    best = ranked[0]
    close = (other for other in ranked if other.score > best.score - margin and other.sentence != best.sentence)
    return best.score >= _PLAIN and not any(close)


def _ahead_of(leaders: list[Candidate], ranked: Sequence[Candidate]) -> list[Candidate]:
    ids = {leader.claim.id for leader in leaders}
    rest = [candidate for candidate in ranked if candidate.claim.id not in ids]
    excess = max(0.0, rest[0].score - min(leaders[-1].score, 0.0)) if rest else 0.0
    for candidate in rest:
        candidate.score -= excess
    return leaders + rest
