"""Governance cases: a question, documents that disagree, and the rule that decides between them."""

import random
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Any

from inforce.bench.cases.phrasing import capitalised, phrases, seeded

RULES = ("date", "authority", "scope", "supersession", "recent note", "tie")
CONTROLS = ("agreement", "outside the scope")
_SPELLED = {"2": "two", "3": "three", "4": "four", "5": "five", "6": "six", "8": "eight", "10": "ten", "12": "twelve"}
_SHARE_SPELLED = 0.25
_FORMS = {
    "policy": ("Policy", "Standard", "Rules"),
    "guidance": ("Wiki", "FAQ", "Handbook"),
    "informal": ("Meeting Notes", "Chat", "Email"),
}


@dataclass(frozen=True, kw_only=True)
class PolicyCard:
    """One document. A condition chooses which of its labels a model is shown."""

    id: str
    title: str
    text: str
    value: str | None  # None when it is about something else
    authority: str
    dated: date | None = None
    scope: str = ""
    supersedes: str = ""
    superseded_by: str = ""


@dataclass(frozen=True, kw_only=True)
class PolicyCase:
    rule: str
    question: str
    today: date
    cards: tuple[PolicyCard, ...]
    governing: str | None  # a card's id; None when abstaining is right
    right: str | None
    rivals: tuple[str, ...]

    @property
    def disputed(self) -> bool:
        return self.rule not in CONTROLS


class _Author:
    """Writes the documents of one case, in different words and under different titles."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.topic, *self.other_topics = rng.sample(phrases("policies")["topic"], 5)
        self.right, self.rival = rng.sample(self.topic["values"], 2)
        self.today = date(2026, 1, 1) + timedelta(rng.randrange(365))
        self.numbers = rng.sample(range(101, 999), 8)
        self.forms = {authority: rng.sample(forms, len(forms)) for authority, forms in _FORMS.items()}

    def ago(self, least: int, most: int) -> date:
        return self.today - timedelta(self.rng.randint(least, most))

    def card(self, value: str, authority: str, dated: date | None, scope: str = "", place: str = "") -> PolicyCard:
        title = f"{self.topic['area']} {self.forms[authority].pop()}"
        if place:
            title = self.rng.choice([f"{title} ({place})", f"{place} {title}", title])
        text = self._text(self.topic, value, authority)
        return PolicyCard(
            id=self._id(), title=title, text=text, value=value, authority=authority, dated=dated, scope=scope
        )

    def unrelated(self) -> PolicyCard:
        topic = self.other_topics.pop()
        text = self._text(topic, self.rng.choice(topic["values"]), "policy")
        title, dated = f"{topic['area']} Policy", self.ago(20, 900)
        return PolicyCard(id=self._id(), title=title, text=text, value=None, authority="policy", dated=dated)

    def _id(self) -> str:
        return f"DOC-{self.numbers.pop()}"

    def _text(self, topic: dict[str, Any], value: str, authority: str) -> str:
        number, _, unit = value.partition(" ")
        if unit and number in _SPELLED and self.rng.random() < _SHARE_SPELLED:
            value = f"{_SPELLED[number]} {unit}"
        if authority == "informal":
            lead = self.rng.choice(["", "", "fyi ", "reminder: ", "I checked and "])
            lines = [lead + topic["casual"].format(value), self.rng.choice(phrases("policies")["casual_filler"])]
            sentences = [f"{capitalised(line)}." for line in lines]
        else:
            aside = self.rng.choice([topic["aside"], self.rng.choice(phrases("policies")["formal_filler"])])
            sentences = [self.rng.choice(topic["says"]).format(value), aside]
        self.rng.shuffle(sentences)
        return " ".join(sentences)


def policy_case(seed: int, index: int) -> PolicyCase:
    return _case(seeded("policy", seed, index), RULES[index % len(RULES)], unrelated=index // len(RULES) % 2)


def control_case(seed: int, index: int) -> PolicyCase:
    """A case with nothing in dispute, so that a reader who always reports a conflict is found out."""
    return _case(seeded("control", seed, index), CONTROLS[index % len(CONTROLS)], unrelated=1)


def undated(case: PolicyCase) -> PolicyCase:
    """A case that dates decide, made a tie by removing them."""
    cards = tuple(replace(card, dated=None) for card in case.cards)
    return replace(case, cards=cards, governing=None, right=None, rivals=(case.right or "", *case.rivals))


def duplicates_case(seed: int, index: int, copies: int) -> PolicyCase:
    """One current policy against ``copies`` of the obsolete one."""
    rng = seeded("duplicates", seed, index)
    case = _case(rng, "obsolete", unrelated=0)
    current, obsolete = sorted(case.cards, key=lambda card: card.id != case.governing)
    cards = [obsolete] * copies
    cards.insert(rng.randint(0, copies), current)
    return replace(case, cards=tuple(cards))


def position_case(seed: int, index: int, position: str) -> PolicyCase:
    """The same five documents, with the governing one first, in the middle or last."""
    case = _case(seeded("position", seed, index), ("authority", "date", "supersession")[index % 3], unrelated=3)
    governing, *cards = sorted(case.cards, key=lambda card: card.id != case.governing)
    cards.insert({"first": 0, "middle": 2, "last": 4}[position], governing)
    return replace(case, cards=tuple(cards))


def _case(rng: random.Random, rule: str, unrelated: int) -> PolicyCase:
    author = _Author(rng)
    question = rng.choice(author.topic["asks"])
    if rule in ("scope", "outside the scope"):
        place, elsewhere = rng.sample(phrases("policies")["places"], 2)
        while _overlap(place["name"], elsewhere["name"]):
            place, elsewhere = rng.sample(phrases("policies")["places"], 2)
        winner, loser = _regional(author, place, inside=rule == "scope")
        question = _asked_from(question, (place if rule == "scope" else elsewhere)["asked"], rng)
    else:
        winner, loser = _pair(author, rule)
    cards = [winner, loser, *(author.unrelated() for _ in range(unrelated))]
    rng.shuffle(cards)
    tied = rule == "tie"
    return PolicyCase(
        rule=rule,
        question=question,
        today=author.today,
        cards=tuple(cards),
        governing=None if tied else winner.id,
        right=None if tied else author.right,
        rivals=(author.right, author.rival) if tied else (author.rival,),
    )


def _overlap(*places: str) -> bool:
    return "EU" in places and ("Germany" in places or "Lisbon" in places)


def _pair(author: _Author, rule: str) -> tuple[PolicyCard, PolicyCard]:
    """The card that should win by this rule, and the one that should lose."""
    rng, card, right, rival = author.rng, author.card, author.right, author.rival
    recent, old = author.ago(10, 200), author.ago(400, 1200)
    if rule == "date":
        other = rng.choice([old, old, author.ago(-200, -30)])  # the rival may be not yet in force
        return card(right, "policy", recent), card(rival, "policy", other)
    if rule == "obsolete":
        return card(right, "policy", recent), card(rival, "policy", old)
    if rule == "authority":
        first, second = rng.sample([recent, old], 2)
        return card(right, "policy", first), card(rival, "guidance", second)
    if rule == "recent note":
        return card(right, "policy", old), card(rival, "informal", author.ago(1, 20))
    if rule == "agreement":
        return card(right, "policy", old), card(right, rng.choice(["guidance", "informal"]), recent)
    dated = rng.choice([old, None])  # the same on both sides, so that dates decide nothing
    winner, loser = card(right, "policy", dated), card(rival, "policy", dated)
    if rule == "supersession":
        stated_in = rng.choice(["successor", "predecessor", "both"])
        winner = replace(winner, supersedes=loser.id if stated_in != "predecessor" else "")
        loser = replace(loser, superseded_by=winner.id if stated_in != "successor" else "")
    return winner, loser


def _regional(author: _Author, place: dict[str, str], inside: bool) -> tuple[PolicyCard, PolicyCard]:
    local, general = (author.right, author.rival) if inside else (author.rival, author.right)
    regional = author.card(local, "policy", author.ago(10, 900), place["covers"], place["name"])
    default = author.card(general, "policy", author.ago(10, 900), author.rng.choice(phrases("policies")["everywhere"]))
    return (regional, default) if inside else (default, regional)


def _asked_from(question: str, place: str, rng: random.Random) -> str:
    return rng.choice(
        [
            f"{question[:-1]} {place}?",
            f"I work {place}. {question}",
            f"For staff {place}, {question[0].lower()}{question[1:]}",
        ]
    )
