"""Questions and tasks, each with the sentences among which its answers are to be found."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from inforce.ask.relevance import as_task
from inforce.ask.search import fused
from inforce.core.claims import Claim, words_of
from inforce.core.sources import Source
from inforce.documents import reader
from inforce.ingest.extract import sentences_of
from inforce.language.index_text import searchable_text, sentence_of
from inforce.text.markup import plain_text
from inforce.text.words import terms
from training.documents import Corpus, Label, embedded
from training.repositories import LABELS, rows_of

_SATURATION, _LENGTH_WEIGHT = 1.2, 0.75  # BM25's k1 and b, as in SQLite


@dataclass(frozen=True, slots=True)
class Query:
    text: str  # as the models read it
    right: tuple[Claim, ...]  # the most direct first
    wrong: tuple[Claim, ...]  # the likeliest first


class WordIndex:
    def __init__(self, claims: Sequence[Claim]) -> None:
        counts = [Counter(searchable_text(claim).split()) for claim in claims]
        mean = sum(count.total() for count in counts) / len(counts)
        self._size = len(claims)
        self._postings: dict[str, list[tuple[int, float]]] = defaultdict(list)
        for index, count in enumerate(counts):
            damping = _SATURATION * (1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * count.total() / mean)
            for term, times in count.items():
                self._postings[term].append((index, times / (times + damping)))

    def matching(self, text: str, limit: int) -> list[int]:
        """Indexes of the claims, best first by BM25."""
        scores: Counter[int] = Counter()
        for term in dict.fromkeys(terms(text)):
            postings = self._postings[term]
            rarity = max(1e-6, math.log((self._size - len(postings) + 0.5) / (len(postings) + 0.5)))
            for index, weight in postings:
                scores[index] += rarity * weight
        return [index for index, _ in scores.most_common(limit)]


def answers_to(corpus: Corpus, label: Label) -> tuple[Claim, ...]:
    return tuple(corpus.claims[at] for at in label.about)


def repository_queries(corpus: Corpus, *kinds: str) -> Iterator[Query]:
    index = WordIndex(corpus.claims)
    for label in corpus.labelled(*kinds):
        [text] = label.texts
        right = answers_to(corpus, label)
        answers = {sentence_of(claim) for claim in right}
        found = (corpus.claims[at] for at in index.matching(text, 30))
        wrong = tuple(claim for claim in found if sentence_of(claim) not in answers)
        yield Query(as_task(text) if label.kind in ("task", "routine") else text, right, wrong)


def fused_queries(corpus: Corpus, chance: random.Random, *kinds: str) -> Iterator[Query]:
    """The same queries, with what both searches together would fetch, and last a sentence drawn at random."""
    texts = [label.texts[0] for label in corpus.labelled(*kinds)]
    reviewed = {row["question"]: row["at"] for row in written("also_right") if row["repository"] == corpus.repository}
    for query, vector in zip(repository_queries(corpus, *kinds), embedded(texts) if texts else (), strict=True):
        also = {f"{file}:{start}" for file, start in reviewed.get(query.text, ())}
        right = (*query.right, *(claim for claim in corpus.claims if claim.id in also))
        nearest = [corpus.claims[at] for at in (corpus.vectors @ -vector).argsort()[:30]]
        wrong = {claim.statement: claim for claim in (*fused([query.wrong, nearest]), chance.choice(corpus.claims))}
        answers = {claim.statement for claim in right}
        yield Query(query.text, right, tuple(claim for claim in wrong.values() if claim.statement not in answers))


def topic_queries(chance: random.Random) -> Iterator[Query]:
    for topic in written("topics"):
        for question in topic["questions"]:
            right, wrong = ([_placed(s, topic["title"], chance) for s in topic[key]] for key in ("answers", "near"))
            yield Query(question, tuple(chance.sample(right, len(right))), tuple(chance.sample(wrong, len(wrong))))


def family_queries(chance: random.Random, name: str = "families") -> Iterator[Query]:
    """Rules that are worded alike and differ only in their subject, or in what they say of it."""

    def sentence(family: dict, names: list[str], kind: str = "answers") -> Claim:
        text = chance.choice(family[kind]).format(subject=chance.choice(names), value=chance.choice(family["values"]))
        return _placed(text[0].upper() + text[1:] if text.endswith(".") else text, "Company", chance)

    for family in written(name):
        for names in family["subjects"]:
            siblings = chance.sample([other for other in family["subjects"] if other != names], 2)
            question = chance.choice(family["questions"]).format(subject=chance.choice(names))
            right, wrong = sentence(family, names), [sentence(family, other) for other in siblings]
            if "near" in family:
                wrong[-1] = sentence(family, names, "near")
            yield Query(question, (right,), tuple(wrong))


def written(name: str) -> list[dict]:
    return rows_of(LABELS / "answers" / f"{name}.jsonl")


def policy_queries() -> Iterator[Query]:
    """Every wording of an answer is right, in force or not: precedence chooses among them."""
    for case in written("policies"):
        claims = [claim for document in case["documents"] for claim in _claims_in(**document)]
        answers = [answer.casefold() for answer in case["answers"]]
        right = tuple(c for c in claims if any(answer in plain_text(c.quote).casefold() for answer in answers))
        found = (claims[at] for at in WordIndex(claims).matching(case["question"], 30))
        yield Query(case["question"], right, tuple(claim for claim in found if claim not in right))


def _placed(sentence: str, topic: str, chance: random.Random) -> Claim:
    title = chance.choice([f"{topic} Policy", f"{topic} FAQ", topic, "Team Handbook", "Weekly sync", "", ""])
    return Claim(id=sentence, quote=sentence, statement=sentence, source=Source(path="", title=title))


def _claims_in(path: str, text: str) -> Iterator[Claim]:
    document = reader.read(text.encode(), Path(path).name)
    source = Source(path=path, title=document.header.title)
    for number, found in enumerate(sentences_of(document)):
        yield Claim(id=f"{path}:{number}", path=path, line=found.line, source=source, **words_of(found.wording))
