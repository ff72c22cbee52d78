"""Judge an answer by the question's words that it has: with no model, and in languages that the models cannot read."""

import math
import re

from inforce.ask.question import FOREIGN_TERMS, Question
from inforce.core.claims import Claim
from inforce.language.index_text import searchable_text, sentence_of
from inforce.store.search import Search
from inforce.text.quantities import find_quantities
from inforce.text.words import is_unspaced, terms

_ASKING_TERMS = frozenset(terms("long many much often soon quickly far get need have allowed use current now please"))
_ASKING_CHARACTERS = re.compile("[\u3041-\u309f何多少几幾什么麼吗嗎呢哪谁誰]")
_ASKS_FOR_AMOUNT = re.compile(r"(?i)\bhow (?:long|many|much|often|soon|quickly|fast|large|big)\b")
_SMALLEST_CORPUS = 300  # with fewer claims than this, rarity says little about a word
_STRADDLING = 0.25  # the weight of a pair of characters that no claim has, since it may straddle two words
_IN_HEADINGS = 0.8
_EVEN_ODDS, _SLOPE, _NO_AMOUNT = 0.55, 10.0, -4.0


class Overlap:
    def __init__(self, question: Question, search: Search) -> None:
        self._question, self._wants_amount = question, bool(_ASKS_FOR_AMOUNT.search(question.subject))
        self._counts = search.frequencies(question.search_terms)
        self._ceiling = math.log(search.size() + _SMALLEST_CORPUS)
        self._known: dict[str, float] = {}

    def log_odds(self, claim: Claim) -> float:
        """On the models' scale, from the share of the question's words that the claim has. Rare ones count more."""
        if claim.id not in self._known:
            self._known[claim.id] = self._weighed(claim)
        return self._known[claim.id]

    def _weighed(self, claim: Claim) -> float:
        sentence = sentence_of(claim)
        said, around = set(terms(sentence)), set(searchable_text(claim).split())
        weights = {term: self._weight(term) for term in terms(self._question.worded_for(sentence))}
        found = sum(
            weight * (1 if term in said else _IN_HEADINGS * (term in around)) for term, weight in weights.items()
        )
        odds = _SLOPE * (found / (sum(weights.values()) or 1) - _EVEN_ODDS)
        return odds + _NO_AMOUNT if self._wants_amount and not find_quantities(sentence) else odds

    def _weight(self, term: str) -> float:
        if term in _ASKING_TERMS or term in FOREIGN_TERMS or _ASKING_CHARACTERS.search(term):
            return 0.0
        count = self._counts.get(term, 0)
        if is_unspaced(term) and not count:
            return _STRADDLING
        return 1 - math.log(count + 1) / self._ceiling
