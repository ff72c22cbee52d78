"""Read a question into its subject, the scope that it names and the sort of answer that it wants."""

import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from inforce.ask.vocabulary import LONGEST_PHRASE, Phrase, listed, senses_of, synonyms_of
from inforce.ask.wanted import Wanted, wanted_by
from inforce.language import lexicon, scope
from inforce.text.words import STOP_WORDS, is_unspaced, stem, words

_CLAUSE_END = re.compile(r"(?<=[.!?])\s+|\s[-–—]\s|[,;:]\s")
_OPENS_ON_ASKER = re.compile(r"(?i)\s*(?:i|we|as|for|in|if|being|based|my|our|speaking)\b")
_ASKS = re.compile(r"(?i)\b(?:how|what|which|who|whom|whose|when|where|why)\b")
_HOW = re.compile(r"\bhow (?:long|soon|quickly|fast|often|frequently|regularly|far|early|late|big|large|promptly)\b")
_CAPITALISED = re.compile(r"(?<![\w'’])[A-Z][A-Za-z0-9]+")
_ABOUT_ASKER = frozenset(
    "based live living located sit employee employees staff member office department team work working "  # noqa: SIM905
    "employed plan customer customers one".split()
)
_CJK_FILLER = re.compile("[\u3041-\u309f何多少几幾什么麼吗嗎呢哪谁誰]")
_LIGHT, _GENERIC, _PREAMBLE = 0.25, 0.55, 0.7
_RARE_SHARE = 0.05
_SMALLEST_CORPUS = 300  # with fewer claims than this, rarity says little about a word


@dataclass(frozen=True, slots=True)
class Topic:
    """One word or fixed phrase of the subject."""

    written: str
    phrase: Phrase
    at: int
    weight: float
    is_name: bool = False
    is_known: bool = True  # some claim has it, or a synonym of it
    is_coined: bool = False  # a name that only a few claims have, so it picks out one thing
    aliases: tuple[Phrase, ...] = ()

    @property
    def is_light(self) -> bool:
        return self.phrase in listed("light")


@dataclass(frozen=True)
class Question:
    gist: str  # without the clauses that only place the asker
    asking: str  # the one sentence that asks
    situation: str  # everything that can name a scope
    wanted: Wanted
    topics: tuple[Topic, ...]
    corpus: int = 0  # how many claims could be mistaken for its answer

    @cached_property
    def is_english(self) -> bool:
        """Near enough for the models, which read little else."""
        marks = sum(word in lexicon.listed("asking", "foreign") for word in words(self.asking))
        return marks < 2 and sum(topic.written.isascii() for topic in self.topics) * 2 >= len(self.topics)

    def search_terms(self, *, synonyms: bool = False) -> list[str]:
        phrases = [phrase for topic in self.topics for phrase in (topic.phrase, *topic.aliases)]
        if synonyms:
            phrases += [other for topic in self.topics if not topic.is_light for other in synonyms_of(topic.phrase)]
        return list(dict.fromkeys(part for phrase in phrases for part in phrase if part not in STOP_WORDS))


def read_question(text: str, stated_scope: str = "") -> Question:
    text = " ".join(text.split())
    gist = _without_asker(text)
    sentences = re.split(r"(?<=[.!?])\s+", gist)
    asking = next((s for s in sentences if _ASKS.search(s) and s.endswith("?")), None)
    asking = asking or next((s for s in sentences if s.endswith("?")), sentences[-1])
    clause = next((c for c in _CLAUSE_END.split(asking) if _ASKS.match(c)), asking)
    topics = tuple({topic.phrase: topic for topic in _topics(gist, asking)}.values())
    return Question(gist, asking, f"{text} {stated_scope}".strip(), wanted_by(clause), topics)


def weighted(question: Question, count: Callable[[Sequence[str]], Mapping[str, int]], corpus: int) -> Question:
    """Rare words say more about the subject. ``count`` gives the number of claims that have each term."""
    counts = count(question.search_terms(synonyms=True))
    ceiling = math.log(corpus + _SMALLEST_CORPUS)

    def claims_with(phrase: Phrase) -> int:
        return min((counts.get(part, 0) for part in phrase if part not in STOP_WORDS), default=0)

    def weigh(topic: Topic) -> Topic:
        found = sum(map(claims_with, (topic.phrase, *topic.aliases)))
        known = bool(found) or topic.is_light or any(map(claims_with, synonyms_of(topic.phrase)))
        coined = topic.is_name and 0 < found < _RARE_SHARE * corpus and topic.written in _titled(question.gist)
        rarity = 1 - math.log(found + 1) / ceiling
        if is_unspaced(topic.written) and not known:
            rarity *= _LIGHT  # the pair may straddle two words
        return replace(topic, weight=topic.weight * rarity, is_known=known, is_coined=coined)

    return replace(question, topics=tuple(map(weigh, question.topics)), corpus=corpus)


def _without_asker(text: str) -> str:
    """ "I'm based in Spain" chooses among the answers, and would only mislead the search for them."""
    kept, start = text, 0
    for end in (*_CLAUSE_END.finditer(text), None):
        clause = text[start : end.end() if end else None]
        start += len(clause)
        if clause != text and _OPENS_ON_ASKER.match(clause) and _only_places_asker(clause):
            kept = kept.replace(clause, "", 1)
    return kept.strip() or text


def _only_places_asker(clause: str) -> bool:
    mentions = scope.find_mentions(clause)
    placed = {word for mention in mentions for word in words(clause[mention.start : mention.end])}
    others = [word for word in words(clause) if word not in STOP_WORDS | _ABOUT_ASKER | placed]
    return bool(mentions) and not _ASKS.search(clause) and not others


def _topics(gist: str, asking: str) -> Iterator[Topic]:
    written = _HOW.sub("how", " ".join(words(gist))).split()
    stems = tuple(map(stem, written))
    placed = {word for mention in scope.find_mentions(gist) for word in words(gist[mention.start : mention.end])}
    names, asked = _names(gist), set(words(asking))
    at = 0
    while at < len(stems):
        size = next((n for n in range(LONGEST_PHRASE, 1, -1) if senses_of(stems[at : at + n])), 1)
        word, phrase = " ".join(written[at : at + size]), stems[at : at + size]
        if word not in STOP_WORDS and phrase not in listed("empty") and not _is_foreign_filler(word):
            light = phrase in listed("light") or word in placed
            is_name = word in names and not light  # names have signs of their own, and must not drown the rest
            weight = _LIGHT if light else _GENERIC if is_name or phrase in listed("generic") else 1.0
            yield Topic(word, phrase, at, weight * (1.0 if written[at] in asked else _PREAMBLE), is_name)
        at += size


def _is_foreign_filler(word: str) -> bool:
    return word in lexicon.listed("asking", "foreign") or bool(_CJK_FILLER.search(word))


def _titled(text: str) -> set[str]:
    """Leaves out initialisms, which an answer often spells out."""
    return {word.lower() for word in _CAPITALISED.findall(text) if not word.isupper()}


def _names(text: str) -> set[str]:
    """Capitals mark a name, but not at the start of a sentence, nor in a question that is all capitals."""
    found = [m for m in _CAPITALISED.finditer(text) if m.start() and text[max(0, m.start() - 2)] not in ".?!"]
    return set() if text.isupper() or text.istitle() else {word for match in found for word in words(match.group())}
