"""Whether another claim answers the same question as the best one, whatever answer it gives."""

import re
from collections.abc import Sequence
from itertools import pairwise

from inforce.core.claims import Kind
from inforce.language import models, scope
from inforce.language.answering import weights
from inforce.language.answering.evidence import Candidate, Signs, is_content
from inforce.language.answering.index_text import surroundings
from inforce.language.answering.model_signs import log_chance
from inforce.language.answering.question import Question
from inforce.language.answering.vocabulary import Vocabulary, vocabulary_of
from inforce.language.answering.wanted import VALUED

_SPEAKER = re.compile(r"^(?:\[[^\]]{1,25}\] ?)?[a-z][\w .-]{0,24}: ")
_HOPELESS, _PLAIN = -4.0, 4.0
_MOST_READ = 24  # different wordings that the models read for one answer


def find_rivals(question: Question, best: Candidate, others: Sequence[Candidate]) -> list[Candidate]:
    pairs = [(other, word_signs(question, best, other)) for other in others if could_rival(best, other)]
    scored = sorted(((weights.total(signs, "rival by words"), other, signs) for other, signs in pairs), key=_order)
    rivals, read = [], dict[str, Signs]()
    for score, other, signs in scored:
        in_doubt = _HOPELESS < score < _PLAIN and question.is_english
        if in_doubt and other.sentence not in read and len(read) < _MOST_READ:
            read[other.sentence] = model_signs(best, other)
        extra = read.get(other.sentence) if in_doubt else None
        if (weights.total(signs | extra, "rival by models") if extra else score) > 0:
            rivals.append(other)
    return rivals


def word_signs(question: Question, best: Candidate, other: Candidate) -> Signs:
    ours, theirs, asked = _subject(best), _subject(other), vocabulary_of(question.gist)
    only_ours, only_theirs = _unmatched(ours, theirs, other), _unmatched(theirs, ours, best)
    sizes = len(_content(ours)) or 1, len(_content(theirs)) or 1
    lost = [t.weight for t, a, b in zip(question.topics, best.credits, other.credits, strict=True) if a and not b]
    fit = weights.total(other.signs, "words")
    valued = question.wanted.sort in VALUED and bool(best.values)
    return {
        "prior": 1.0,
        "corpus": other.signs["corpus"],
        "fit": max(-2.0, min(1.0, fit / 4)),
        "worse fit": max(0.0, min(2.0, (weights.total(best.signs, "words") - fit) / 4)),
        "lost": max(lost, default=0.0),
        "lost name": other.signs["missing name"] * (1 - best.signs["missing name"]),
        "ours alone": len(only_ours) / sizes[0],
        "theirs alone": len(only_theirs) / sizes[1],
        "both differ": min(2, len(only_ours), len([root for root in only_theirs if not asked.credit((root,))])) / 2,
        "other kind": float(_qualify_apart(ours, only_ours, theirs, only_theirs)),
        "same frame": float(ours.stems == theirs.stems),
        "same sort": float(valued and any(a.kind == b.kind for a in best.values for b in other.values)),
        "same unit": float(
            valued and any((a.unit, a.per) == (b.unit, b.per) for a in best.values for b in other.values)
        ),
        "same value": float(valued and any(a.equals(b) for a in best.values for b in other.values)),
        "open question": float(not valued),
        "same source": float(best.claim.path is not None and best.claim.path == other.claim.path),
        "length": other.signs["length"],
    }


def model_signs(best: Candidate, other: Candidate) -> Signs:
    """With the same value put into both, two answers to one question say the same thing."""
    embedder = models.embedder()
    if embedder is None or (entailer := models.entailer()) is None:
        return {}
    ours, theirs = _worded_with(best, best), _worded_with(other, best)
    vectors = embedder.embed([ours, theirs])
    forward, backward = entailer.judge([(ours, theirs), (theirs, ours)])
    signs = {"likeness": 4 * float(vectors[0] @ vectors[1]) - 3}
    if best.values:
        signs["entails"] = log_chance(max(forward[1], backward[1]))
        signs["contradicts"] = log_chance(min(forward[0], backward[0]))
    else:
        signs["bears on"] = log_chance(1 - min(forward[2], backward[2]))
    return signs


def _order(scored: tuple[float, Candidate, Signs]) -> tuple[float, str]:
    return -scored[0], scored[1].sentence


def could_rival(best: Candidate, other: Candidate) -> bool:
    if other.claim.id == best.claim.id or other.claim.kind in (Kind.BACKGROUND, Kind.REJECTED_OPTION):
        return False
    return not best.values or bool(other.values) or not best.signs.get("value", 0) > 0.5


def _worded_with(candidate: Candidate, donor: Candidate) -> str:
    text = candidate.sentence
    if candidate.values and donor.values:
        text = text[: candidate.values[0].start] + donor.values[0].text + text[candidate.values[0].end :]
    return _SPEAKER.sub("", text)


def _subject(candidate: Candidate) -> Vocabulary:
    """The sentence without its value, its scope or its speaker."""
    text = candidate.sentence
    spans = [(value.start, value.end) for value in candidate.values]
    for start, end in spans + [(m.start, m.end) for m in scope.find_mentions(text) if m.limiting]:
        text = text[:start] + " " * (end - start) + text[end:]
    return vocabulary_of(_SPEAKER.sub("", text))


def _content(said: Vocabulary) -> set[str]:
    return {root for word, root in zip(said.written, said.stems, strict=True) if is_content(word, root)}


def _unmatched(said: Vocabulary, other: Vocabulary, owner: Candidate) -> set[str]:
    around = vocabulary_of(" . ".join(surroundings(owner.claim)))
    return {root for root in _content(said) if not other.credit((root,)) and root not in around.terms}


def _qualify_apart(ours: Vocabulary, only_ours: set[str], theirs: Vocabulary, only_theirs: set[str]) -> bool:
    """Each puts its own word before one that they share: sick leave and study leave."""
    qualified = {root for before, root in pairwise(ours.stems) if before in only_ours and root in ours.terms}
    return any(before in only_theirs and root in qualified for before, root in pairwise(theirs.stems))
