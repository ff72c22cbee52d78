"""What the models add to the evidence, from the cheapest to the dearest."""

import math
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from inforce import models
from inforce.ask.evidence import Candidate, Signs
from inforce.ask.hypothesis import as_statement
from inforce.ask.question import Question
from inforce.ask.wanted import Sort
from inforce.language import scope
from inforce.language.index_text import headings_of

if TYPE_CHECKING:
    from inforce.models.tasks import Embedder, Entailer, Reranker

_LOGIT_SCALE = 5.0
_UNRELATED, _SYNONYMOUS = 0.3, 0.7  # cosines between single words
_MOST_WORDS = 10
_SURELY = 0.85
_LEADS_TO_A_PLACE = re.compile(r" (?:in|at|for) (?:the |our )?$")
_KIND_OF_PLACE = re.compile(r"^ (?:office|site|region|team|staff|employees)\b")
_PLACEHOLDERS = {Sort.PERSON: "someone", Sort.YES_OR_NO: "", Sort.OTHER: "something"}


def add_relevance(question: Question, candidates: Sequence[Candidate], reranker: "Reranker") -> None:
    scores = reranker.score(question.gist, [passage_of(candidate) for candidate in candidates])
    for candidate, score in zip(candidates, scores, strict=True):
        candidate.signs["relevance"] = float(score) / _LOGIT_SCALE


def add_verification(question: Question, candidates: Sequence[Candidate]) -> bool:
    """False, with nothing added, if a model is missing."""
    embedder, reranker, entailer = models.embedder(), models.reranker(), models.entailer()
    if not (embedder and reranker and entailer):
        return False
    _add_bare_relevance(question, candidates, reranker)
    _add_gap(question, candidates, embedder)
    _add_entailment(question, candidates, entailer)
    return True


def _add_bare_relevance(question: Question, candidates: Sequence[Candidate], reranker: "Reranker") -> None:
    """A heading that names the subject lifts every sentence under it, so each is also read alone."""
    scores = reranker.score(question.asking, [candidate.sentence for candidate in candidates])
    for candidate, score in zip(candidates, scores, strict=True):
        candidate.signs["bare relevance"] = float(score) / _LOGIT_SCALE


def _add_gap(question: Question, candidates: Sequence[Candidate], embedder: "Embedder") -> None:
    """How far in meaning the sentence is from the words of the question that it lacks."""
    vectors = embedder.embed([question.gist, *(candidate.sentence for candidate in candidates)])
    subject = [at for at, topic in enumerate(question.topics) if not topic.is_light]
    lacking = [at for at in subject if not all(candidate.credits[at] for candidate in candidates)]
    meanings = dict(zip(lacking, embedder.embed([question.topics[at].written for at in lacking]), strict=True))
    for candidate, vector in zip(candidates, vectors[1:], strict=True):
        gaps = [
            max(0.0, float(meanings[at] @ (vectors[0] - vector))) * question.topics[at].weight
            for at in lacking
            if not candidate.credits[at]
        ]
        candidate.signs["gap"] = 3 * max(gaps, default=0.0)
        candidate.signs["explained"] = _explained(question, candidate, embedder)
        candidate.signs["sibling"] = float(question.wanted.sort is not Sort.PERSON and _is_sibling(candidate.signs))
        candidate.signs["bare nearness"] = nearness(float(vectors[0] @ vector))


def _is_sibling(signs: Signs) -> bool:
    """The question's noun, under a word that means something else: loading bays, for visitor bays."""
    return bool(signs["broken phrase"]) and signs["other kind"] > max(0.4, 2 * signs["explained"])


def _explained(question: Question, candidate: Candidate, embedder: "Embedder") -> float:
    """A word that the sentence lacks is excused by a word of its own that means nearly the same."""
    lacking = [t for t, found in zip(question.topics, candidate.credits, strict=True) if not (found or t.is_light)]
    offered = list(candidate.foreign.values())[:_MOST_WORDS]
    if not (lacking and offered):
        return 0.0
    likeness = embedder.embed([topic.written for topic in lacking]) @ embedder.embed(offered).T
    closeness = ((likeness - _UNRELATED) / (_SYNONYMOUS - _UNRELATED)).clip(0, 1)
    return max(topic.weight * float(row.max()) for topic, row in zip(lacking, closeness, strict=True))


def _add_entailment(question: Question, candidates: Sequence[Candidate], entailer: "Entailer") -> None:
    """A sentence that answers entails the question, restated with that answer in it."""
    pairs = [
        (passage, as_statement(_without_other_places(question.asking, passage), _value(question, candidate)))
        for candidate, passage in zip(candidates, map(passage_of, candidates), strict=True)
    ]
    for candidate, (contradiction, entailment, _) in zip(candidates, entailer.judge(pairs), strict=True):
        if question.wanted.sort is Sort.YES_OR_NO:  # "no" is as good an answer as "yes"
            candidate.signs["settles"] = log_chance(contradiction + entailment)
        else:
            candidate.signs["entails"] = log_chance(entailment)
            candidate.signs["contradicts"] = log_chance(contradiction)
            candidate.signs["swap contradicts"] = float(contradiction > _SURELY and candidate.signs["other kind"] > 0.5)


def _without_other_places(asking: str, passage: str) -> str:
    """A rule for everyone holds "in the Lisbon office" too. Precedence, not the model, decides where a rule applies."""
    for mention in reversed(scope.find_mentions(asking)):
        lead = _LEADS_TO_A_PLACE.search(asking, 0, mention.start)
        if lead and mention.term[0] == "place" and asking[mention.start : mention.end] not in passage:
            asking = asking[: lead.start()] + _KIND_OF_PLACE.sub("", asking[mention.end :], count=1)
    return asking


def passage_of(candidate: Candidate) -> str:
    headings = headings_of(candidate.claim)
    return ": ".join([*dict.fromkeys([*headings[:1], *headings[-1:]]), candidate.sentence])


def nearness(cosine: float) -> float:
    return 3 * cosine - 1.5


def log_chance(chance: float) -> float:
    """From -1, for one in a thousand, to 1."""
    return 1 + math.log10(max(float(chance), 1e-3)) / 1.5


def _value(question: Question, candidate: Candidate) -> str:
    return candidate.values[0].text if candidate.values else _PLACEHOLDERS.get(question.wanted.sort, "some")
