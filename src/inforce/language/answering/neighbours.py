"""What the sentences around a claim add to the evidence."""

from collections.abc import Callable, Sequence

from inforce.core.claims import Claim
from inforce.language.answering.evidence import Candidate, credit, is_illustration
from inforce.language.answering.index_text import sentence_of
from inforce.language.answering.question import Question
from inforce.language.answering.vocabulary import vocabulary_of

Neighbours = Callable[[Claim], list[Claim]]  # the claim, with those just before and after it

_LINES_APART = 1


def add_neighbours(question: Question, candidates: Sequence[Candidate], neighbours: Neighbours) -> None:
    total = sum(topic.weight for topic in question.topics) or 1.0
    for candidate in candidates:
        claim = candidate.claim
        earlier = [c for c in _before(claim, neighbours(claim)) if c.headings == claim.headings]
        said = vocabulary_of(" . ".join(map(sentence_of, earlier[-2:])))
        lacking = [topic for topic, found in zip(question.topics, candidate.credits, strict=True) if not found]
        # A sentence that names a subject of its own does not take one from its neighbour.
        leans = not candidate.signs["other kind"]
        candidate.signs["said before"] = leans * sum(topic.weight * credit(topic, said) for topic in lacking) / total
        if _continues_illustration(claim, earlier):
            candidate.signs["illustration"] = 1.0


def _before(claim: Claim, near: Sequence[Claim]) -> Sequence[Claim]:
    return near[: next((at for at, other in enumerate(near) if other.id == claim.id), 0)]


def _continues_illustration(claim: Claim, earlier: Sequence[Claim]) -> bool:
    line = claim.line or 0
    for other in reversed(earlier):
        if line - (other.line or 0) > _LINES_APART:
            return False
        if is_illustration(sentence_of(other)):
            return True
        line = other.line or 0
    return False
