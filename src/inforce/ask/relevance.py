"""How surely a claim answers a question, or bears on a task, as the fine-tuned encoders read it."""

from collections.abc import Sequence

from inforce import models
from inforce.ask.question import ParsedQuestion
from inforce.core.claims import Claim
from inforce.language.index_text import sentence_of
from inforce.models import catalogue

RANKER = catalogue.Adapter("answer-ranking", catalogue.RERANKER)
VERIFIER = catalogue.Adapter("answer-verifying", catalogue.ENTAILER)

# How much of a claim the models read.
_TITLE_WORDS = 8
_HEADING_WORDS = 6
_SENTENCE_WORDS = 48


def log_odds(adapter: catalogue.Adapter, question: ParsedQuestion, claims: Sequence[Claim]) -> list[float]:
    """For each claim, the log odds that it answers. Empty without the model."""
    model = models.tuned(adapter) if claims else None
    if model is None:
        return []
    pairs = [(question.worded_for(text), text) for text in map(text_of, claims)]
    return [float(logit) for logit in model.logits(pairs)[:, 0]]


def as_task(prompt: str) -> str:
    return f"task: {prompt}"


def text_of(claim: Claim) -> str:
    """The sentence under its title, its section (which tells a record's decision from its context) and its heading."""
    title = _first_words(claim.source.title if claim.source else "", _TITLE_WORDS)
    headings = [_first_words(heading, _HEADING_WORDS) for heading in (*claim.headings[:1], *claim.headings[-1:])]
    place = " > ".join(dict.fromkeys(filter(None, [title, *headings])))
    sentence = _first_words(sentence_of(claim), _SENTENCE_WORDS)
    return f"{place} | {sentence}" if place else sentence


def _first_words(text: str, most: int) -> str:
    return " ".join(text.split()[:most])
