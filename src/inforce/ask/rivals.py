"""Whether another claim answers the same question as the best one, whatever answer it gives."""

import re
from collections.abc import Sequence
from itertools import pairwise
from operator import ge

from inforce import models
from inforce.ask import weights
from inforce.ask.evidence import Candidate, Signs
from inforce.ask.model_signs import log_chance
from inforce.ask.periods import with_own_period
from inforce.ask.question import Question
from inforce.ask.vocabulary import Vocabulary, vocabulary_of
from inforce.core.claims import Claim, Kind
from inforce.language import scope
from inforce.language.index_text import surroundings

_SPEAKER = re.compile(r"^(?:\[[^\]]{1,25}\] ?)?[a-z][\w .-]{0,24}: ")
_HOPELESS, _PLAIN = -3.5, 3.5
_ENOUGH = -1.0  # a loser left out costs more than a near miss shown
_PER_TENFOLD = 1.5  # more claims, more look-alikes
_SUCCESSOR = 1.5  # a source that replaces another is likely to answer what that one did
_SAME_VALUE = 3.0  # a loose wording that gives a known answer's very value is likely to be a copy of it
_FAR_BEHIND = 9.0
_MOST_READ = 12  # different wordings that the models read for one question


class Rivals:
    """Collects the answers to one question, starting from the best."""

    def __init__(self, question: Question, best: Candidate) -> None:
        self._question, self._best = question, best
        self._enough = _ENOUGH + _PER_TENFOLD * max(0.0, best.signs["corpus"])
        self._odds: dict[Candidate, float] = {}
        self._doubtful: list[tuple[Candidate, float]] = []
        self._read: dict[tuple[str, str], Signs] = {}

    def consider(self, others: Sequence[Candidate]) -> None:
        floor = self._best.fit - _FAR_BEHIND
        for other in sorted(others, key=lambda each: (-each.fit, each.sentence)):
            is_near = other.fit > floor or (other.signs["covered"] > 0.5 and not other.signs["missing coined name"])
            if is_near and could_rival(self._best, other):
                self._judge(self._best, other)

    def found(self) -> list[Candidate]:
        """A wording far from the best one may be close to another answer, so each doubtful one gets a second look."""
        sure = {each.sentence: each for each, odds in self._odds.items() if odds >= self._enough + 2}
        for other, odds in self._doubtful:
            if odds + _SAME_VALUE > self._enough and any(_repeats(other, each) for each in sure.values()):
                self._odds[other] = self._enough
                continue
            likest = max(sure.values(), key=lambda each: len(each.foreign.keys() & other.foreign.keys()), default=None)
            if likest and could_rival(likest, other) and likest.foreign.keys() & other.foreign.keys():
                signs = word_signs(self._question, likest, other)
                if (odds := weights.total(signs, "rival by words")) > self._enough + 1.5:
                    self._odds[other] = min(odds, self._odds[likest])
        strongest: dict[object, Candidate] = {}
        for each in sorted(self._odds, key=lambda each: (-self._odds[each], each.claim.id)):
            strongest.setdefault(_voice(each), each)
        rows = [each for each in (self._best, *strongest.values()) if each.claim.context]
        return [each for each in strongest.values() if not any(_outdoes(row, each) for row in rows)]

    def _judge(self, best: Candidate, other: Candidate) -> None:
        signs = word_signs(self._question, best, other)
        odds = weights.total(signs, "rival by words")
        if signs["same frame"] and not _has_lost(best, other):
            odds = max(odds, self._enough + _PLAIN)
        elif _HOPELESS < odds - self._enough < _PLAIN and self._question.is_english:
            pair = best.sentence, other.sentence
            if pair not in self._read and len(self._read) < _MOST_READ:
                self._read[pair] = model_signs(self._question, best, other)
            if self._read.get(pair):
                odds = weights.total(signs | self._read[pair], "rival by models")
        odds += _SUCCESSOR * (_replaces(other.claim, best.claim) or _replaces(best.claim, other.claim))
        if odds > self._enough:
            self._odds[other] = odds
        elif odds > 2 * _HOPELESS:
            self._doubtful.append((other, odds))


def is_close(best: Candidate, other: Candidate) -> bool:
    """Enough for a claim already known to oppose an answer: it may oppose some other part of that sentence."""
    is_stranger = _has_lost(best, other) and best.claim.path == other.claim.path
    return not is_stranger and bool(other.values or not best.values) and other.fit > best.fit - _FAR_BEHIND / 2


def could_rival(best: Candidate, other: Candidate) -> bool:
    only_introduces = other.sentence.endswith(":") and not other.values
    if only_introduces or other.claim.kind in (Kind.BACKGROUND, Kind.REJECTED_OPTION):
        return False
    if _share_a_table(best, other):
        return not _has_lost(best, other) and _voice(best) != _voice(other)
    lacks_value = best.signs.get("value", 0) > 0.5 and not other.values
    return not lacks_value and (best.claim.path != other.claim.path or _voice(best) != _voice(other))


def word_signs(question: Question, best: Candidate, other: Candidate) -> Signs:
    ours, theirs = _subject(best), _subject(other)
    only_ours, only_theirs = _unmatched(ours, theirs, other), _unmatched(theirs, ours, best)
    values = [(a, b) for a in best.values for b in other.values]
    return {
        "prior": 1.0,
        "corpus": other.signs["corpus"],
        "fit": max(-2.0, min(1.0, other.fit / 4)),
        "worse fit": max(0.0, min(2.0, (best.fit - other.fit) / 4)),
        "lost name": other.signs["missing name"] * (1 - best.signs["missing name"]),
        "ours alone": len(only_ours) / (len(ours.content) or 1),
        "theirs alone": len(only_theirs) / (len(theirs.content) or 1),
        "other kind": float(_qualify_apart(ours, only_ours, theirs, only_theirs)),
        "same frame": float(bool(ours.content) and ours.content.keys() == theirs.content.keys()),
        "same sort": float(any(a.kind == b.kind for a, b in values)),
        "same unit": float(any((a.kind, a.unit, a.per) == (b.kind, b.unit, b.per) for a, b in values)),
        "both name": float(bool(best.names and other.names)),
        "open question": float(not best.values),
        "length": other.signs["length"],
    }


def model_signs(question: Question, best: Candidate, other: Candidate) -> Signs:
    """With the same value put into both, two answers to one question say the same thing."""
    embedder = models.embedder()
    if embedder is None or (entailer := models.entailer()) is None:
        return {}
    ours, theirs = _worded_with(best, best), _worded_with(other, best)
    vectors = embedder.embed([ours, theirs, question.gist])
    forward, backward = entailer.judge([(ours, theirs), (theirs, ours)])
    signs = {
        "likeness": 4 * float(vectors[0] @ vectors[1]) - 3,
        "further": 4 * float((vectors[0] - vectors[1]) @ vectors[2]),
    }
    if _answer_span(best) and _answer_span(other):
        signs["entails"] = log_chance(max(forward[1], backward[1]))
        signs["contradicts"] = log_chance(min(forward[0], backward[0]))
    else:
        signs["bears on"] = log_chance(1 - min(forward[2], backward[2]))
    return signs


def _share_a_table(one: Candidate, other: Candidate) -> bool:
    return bool(one.claim.context) and (one.claim.path, one.claim.context) == (other.claim.path, other.claim.context)


def _outdoes(row: Candidate, other: Candidate) -> bool:
    """A table answers by the row that fits best, however like it the next one is."""
    return _share_a_table(row, other) and row.credits != other.credits and all(map(ge, row.credits, other.credits))


def _repeats(one: Candidate, other: Candidate) -> bool:
    is_on_subject = one.signs["said"] > 0.3 and not one.signs["other kind"]
    return is_on_subject and any(not a.bare and a.equals(b) for a in one.values for b in other.values)


def _replaces(later: Claim, earlier: Claim) -> bool:
    source = earlier.source
    return bool(source and later.path and later.path in (source.superseded_by, *source.partly_superseded_by))


def _has_lost(best: Candidate, other: Candidate) -> bool:
    return any(ours and not theirs for ours, theirs in zip(best.credits, other.credits, strict=True))


def _voice(candidate: Candidate) -> object:
    """A source gives one answer for each scope and period. Where it gives two, the scan for conflicts finds them."""
    claim = candidate.claim
    if claim.source is None or claim.replaced_by:
        return claim.id
    return with_own_period(claim, candidate.sentence).source, claim.state, scope.scope_of(claim)


def _answer_span(candidate: Candidate) -> tuple[int, int] | None:
    if candidate.values:
        return candidate.values[0].start, candidate.values[0].end
    return candidate.names[0].span() if candidate.names else None


def _worded_with(candidate: Candidate, donor: Candidate) -> str:
    text, ours, given = candidate.sentence, _answer_span(candidate), _answer_span(donor)
    if ours and given:
        text = text[: ours[0]] + donor.sentence[given[0] : given[1]] + text[ours[1] :]
    return _SPEAKER.sub("", text)


def _subject(candidate: Candidate) -> Vocabulary:
    """The sentence without its value, its scope or its speaker."""
    text = candidate.sentence
    spans = [*((value.start, value.end) for value in candidate.values), *(name.span() for name in candidate.names[:1])]
    for start, end in spans + [(m.start, m.end) for m in scope.find_mentions(text) if m.limiting]:
        text = text[:start] + " " * (end - start) + text[end:]
    return vocabulary_of(_SPEAKER.sub("", text))


def _unmatched(said: Vocabulary, other: Vocabulary, owner: Candidate) -> set[str]:
    around = vocabulary_of(" . ".join(surroundings(owner.claim)))
    return {root for root in said.content if not other.credit((root,)) and root not in around.terms}


def _qualify_apart(ours: Vocabulary, only_ours: set[str], theirs: Vocabulary, only_theirs: set[str]) -> bool:
    """Each puts its own word before one that they share: sick leave and study leave."""
    qualified = {root for before, root in pairwise(ours.stems) if before in only_ours and root in ours.terms}
    return any(before in only_theirs and root in qualified for before, root in pairwise(theirs.stems))
