"""Read a question into its subject, the scope that it names and the day that it asks about."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from inforce.language import scope
from inforce.language.english import is_english
from inforce.text.dates import find_dates
from inforce.text.retired_names import mentions
from inforce.text.words import STOP_WORDS, terms, words

_Period = tuple[int, int, date, date]  # its start and end in the text, and its first and last day

_CLAUSE_END = re.compile(r"(?<=[.!?])\s+|\s[-–—]\s|[,;:]\s")
_OPENS_ON_ASKER = re.compile(r"(?i)\s*(?:i|we|as|for|in|if|being|based|my|our|speaking)\b")
_ASKS = re.compile(r"(?i)\b(?:how|what|which|who|whom|whose|when|where|why)\b")
_ASKS_WHO = re.compile(r"(?i)\b(?:who|whom|whose)\b")
_CAPITALISED = re.compile(r"(?<=[^.?!] )[A-Z][a-z]\w+")  # but not at the start of a sentence
_ABOUT_ASKER = frozenset(
    "based live living located sit employee employees staff member office department team work working "  # noqa: SIM905
    "employed plan customer customers one".split()
)
# The words that shape a question in German, French, Spanish, Portuguese, Italian and Dutch.
_FOREIGN_WORDS = """
    wie viel viele lange welche welcher wann wer ist sind habe haben ich wir darf kann muss der das ein eine fur gibt
    combien quel quelle quels quelles quand qui je nous puis sont les des une pour dans
    cuanto cuanta cuantos cuantas cual cuando quien que tengo puedo los las una del
    quanto quantos quantas qual quando tenho posso quanti quante quale sono hoeveel welke wanneer heb ik het een
"""
FOREIGN_TERMS = frozenset(terms(_FOREIGN_WORDS))

# The words on each side of "Lisbon" in "in the Lisbon office".
_LEADS_TO_A_PLACE = re.compile(r" (?:in|at|for) (?:the |our )?$")
_KIND_OF_PLACE = re.compile(r"^ (?:office|site|region|team|staff|employees)\b")

_AT_TIME = r"(?i)\b(?:back in|in|on|during|as (?:of|at)) (?:the )?"
_AT_YEAR = re.compile(rf"{_AT_TIME}((?:19|20)\d\d)(?=[?,!]|\.?$|\. )")  # "back in 2023?"
_BEFORE_DATE = re.compile(rf"{_AT_TIME}$")
_PRESENT = {"was": "is", "were": "are", "did": "do"}
_PAST_TENSE = re.compile(rf"\b(?:{'|'.join(_PRESENT)})\b")


@dataclass(frozen=True)
class ParsedQuestion:
    subject: str  # without its date, or the clauses that only place the asker
    situation: str = ""  # everything that can name a scope
    day: date | None = None
    other_names: tuple[str, ...] = ()  # every name of the renamed thing that it asks about

    @cached_property
    def search_terms(self) -> list[str]:
        return list(dict.fromkeys(terms(" ".join([self.subject, *self.other_names]))))

    @cached_property
    def is_english(self) -> bool:
        """Whether it is near enough to English for the models, which read little else."""
        return is_english(self.subject) and len(FOREIGN_TERMS.intersection(self.search_terms)) < 2

    @property
    def asks_who(self) -> bool:
        return bool(_ASKS_WHO.search(self.subject))

    @property
    def proper_names(self) -> list[str]:
        """Its capitalised words, but for scopes and renamed things, which an answer need not name in those words."""
        if self.subject.istitle():
            return []
        exempt = [self.subject[mention.start : mention.end] for mention in scope.find_mentions(self.subject)]
        exempt_terms = set(terms(" ".join([*exempt, *self.other_names])))
        asking = re.split(r"(?<=[.!]) ", self.subject)[-1]  # an earlier sentence is about the asker
        return [term for name in _CAPITALISED.findall(asking) for term in terms(name) if term not in exempt_terms]

    def worded_for(self, text: str) -> str:
        """The subject, with the text's name for a renamed thing, and without the places that the text leaves out."""
        subject = _without_other_places(self.subject, text)
        theirs = next((name for name in self.other_names if mentions(text, name)), None)
        if theirs is None or mentions(subject, theirs):
            return subject
        ours = "|".join(map(re.escape, sorted(self.other_names, key=len, reverse=True)))
        return re.sub(ours, lambda _: theirs, subject, flags=re.IGNORECASE)


def read_question(text: str, stated_scope: str = "") -> ParsedQuestion:
    text = " ".join(text.split())
    undated, day = _without_date(text)
    if day:  # the rules of that day are worded in the present
        undated = _PAST_TENSE.sub(lambda verb: _PRESENT[verb[0]], undated, count=1)
    return ParsedQuestion(_without_asker(undated), f"{text} {stated_scope}".strip(), day)


def _without_other_places(subject: str, text: str) -> str:
    """The subject without the places that the text does not name.

    A rule for everyone holds "in the Lisbon office" too. Precedence, not a model, decides where a rule applies.
    """
    for mention in reversed(scope.find_mentions(subject)):
        lead = _LEADS_TO_A_PLACE.search(subject, 0, mention.start)
        if lead and mention.term[0] == "place" and subject[mention.start : mention.end] not in text:
            subject = subject[: lead.start()] + _KIND_OF_PLACE.sub("", subject[mention.end :], count=1)
    return subject


def _without_date(text: str) -> tuple[str, date | None]:
    """The rest of the text, and the day asked about: the last of a month or a year, or today if that is within it."""
    periods = list(_dated_periods(text)) or list(_years(text))
    if len(periods) != 1:
        return text, None
    [(start, end, first, last)] = periods
    rest = (text[:start].rstrip() + text[end:]).lstrip(", ")
    return rest, date.today() if first <= date.today() <= last else last


def _dated_periods(text: str) -> Iterator[_Period]:
    for written in find_dates(text):
        lead = _BEFORE_DATE.search(text, 0, written.start)
        if lead and written.first and written.last:
            yield lead.start(), written.end, written.first, written.last


def _years(text: str) -> Iterator[_Period]:
    for found in _AT_YEAR.finditer(text):
        year = int(found[1])
        yield found.start(), found.end(), date(year, 1, 1), date(year, 12, 31)


def _without_asker(text: str) -> str:
    """The text without clauses such as "I'm based in Spain", which choose among answers but mislead the search."""
    kept, start = text, 0
    for end in (*_CLAUSE_END.finditer(text), None):
        clause = text[start : end.end() if end else None]
        start += len(clause)
        if clause != text and _OPENS_ON_ASKER.match(clause) and _only_places_asker(clause):
            kept = kept.replace(clause, "", 1)
    return kept.strip() or text


def _only_places_asker(clause: str) -> bool:
    places = scope.find_mentions(clause)
    placed = {word for mention in places for word in words(clause[mention.start : mention.end])}
    others = [word for word in words(clause) if word not in STOP_WORDS | _ABOUT_ASKER | placed]
    return bool(places) and not _ASKS.search(clause) and not others
