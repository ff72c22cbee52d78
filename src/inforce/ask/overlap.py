"""Judge an answer by the question's words that it has: with no model, and in languages that the models cannot read."""

import math
import re

from inforce.ask.question import FOREIGN_TERMS, ParsedQuestion
from inforce.core.claims import Claim
from inforce.language.index_text import searchable_text, sentence_of
from inforce.store.search import Search
from inforce.text.quantities import find_quantities
from inforce.text.words import is_unspaced, terms

_ASKING_TERMS = frozenset(terms("long many much often soon quickly far get need have allowed use current now please"))
# Hiragana, which mostly spells grammar, and the question words of Japanese and Chinese.
_ASKING_CHARACTERS = re.compile("[\u3041-\u309f何多少几幾什么麼吗嗎呢哪谁誰]")
_ASKS_FOR_AMOUNT = re.compile(r"(?i)\bhow (?:long|many|much|often|soon|quickly|fast|large|big)\b")
_SMALLEST_CORPUS = 300  # with fewer claims than this, rarity says little about a word
_STRADDLING_WEIGHT = 0.25  # of a pair of characters that no claim has, since it may straddle two words
_CONTEXT_CREDIT = 0.8  # for a term that is only in the claim's title, headings or lead
_EVEN_ODDS_SHARE = 0.55  # of the question's terms
_SLOPE = 10.0  # from that share to log odds
_NO_AMOUNT_PENALTY = -4.0


class Overlap:
    def __init__(self, question: ParsedQuestion, search: Search) -> None:
        self._question = question
        self._wants_amount = bool(_ASKS_FOR_AMOUNT.search(question.subject))
        self._counts = search.frequencies(question.search_terms)
        self._max_rarity = math.log(search.size() + _SMALLEST_CORPUS)
        self._scores: dict[str, float] = {}

    def log_odds(self, claim: Claim) -> float:
        """The log odds that the claim answers, from its share of the question's terms. Rare ones count more."""
        if claim.id not in self._scores:
            self._scores[claim.id] = self._score(claim)
        return self._scores[claim.id]

    def _score(self, claim: Claim) -> float:
        sentence = sentence_of(claim)
        credit = dict.fromkeys(searchable_text(claim).split(), _CONTEXT_CREDIT) | dict.fromkeys(terms(sentence), 1.0)
        weights = {term: self._weight(term) for term in terms(self._question.worded_for(sentence))}
        found = sum(weight * credit.get(term, 0.0) for term, weight in weights.items())
        share = found / (sum(weights.values()) or 1)
        odds = _SLOPE * (share - _EVEN_ODDS_SHARE)
        if self._wants_amount and not find_quantities(sentence):
            odds += _NO_AMOUNT_PENALTY
        return odds

    def _weight(self, term: str) -> float:
        if term in _ASKING_TERMS or term in FOREIGN_TERMS or _ASKING_CHARACTERS.search(term):
            return 0.0
        count = self._counts.get(term, 0)
        if is_unspaced(term) and not count:
            return _STRADDLING_WEIGHT
        return 1 - math.log(count + 1) / self._max_rarity
