"""Lines up what two sentences are about, once the point that they differ on is set aside."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from inforce.language import lexicon
from inforce.language.comparing.matching import unmatched
from inforce.language.comparing.surroundings import Placed
from inforce.language.markers import Force
from inforce.language.reading import Reading
from inforce.language.reading.amounts import Amount, Use
from inforce.language.reading.words import Part, Span, Word, phrases
from inforce.language.scope import Mention, find_mentions

_ARTICLES = ("the", "a", "an", "our", "all", "any", "each", "every", "your", "their", "its", "s")
_LIMITING = ("for", "in", "on", "at", "during", "from", "with", "under", "of", "to", "outside", "inside")
_VERB, _OBJECT = "<verb>", "<object>"
_LONG = 20  # in so many words, a name is more often an aside than the subject
_OCCASIONS = {
    "before": ("during", "after"),
    "during": ("before", "after"),
    "after": ("before", "during", "until"),
    "until": ("after",),
    "last": ("this", "next"),
    "next": ("this", "last"),
    "this": ("last", "next"),
    "with": ("without",),
    "without": ("with",),
}
_CONDITIONS = ("if", "when", "whenever", "while", "who", "that", "where", "after", "before")


@dataclass(frozen=True)
class Side:
    reading: Reading
    value: tuple[Span, ...]  # where it differs from the other
    words: list[Word]  # all the rest
    own: list[Word]  # those nouns and verbs among them that the other lacks
    own_amounts: list[Amount]

    @cached_property
    def content(self) -> list[Word]:
        return [word for word in self.own if word.part is Part.CONTENT]

    @cached_property
    def nouns(self) -> list[Word]:
        return [word for word in self.content if not word.verb]

    @cached_property
    def names(self) -> list[Word]:
        return [
            word
            for word in self.content
            if word.name and word.text[0].isalpha() and self.reading.text[word.start : word.end].istitle()
        ]

    @cached_property
    def shared(self) -> list[Word]:
        own = set(map(id, self.own))
        return [word for word in self.words if word.nominal and id(word) not in own]

    @cached_property
    def subject(self) -> list[Word]:
        """Two rules for Japan are no more alike for it."""
        places = [(m.start, m.end) for m in self.mentions if m.term[0] not in ("function", "employment")]
        return [word for word in self.shared if not word.within(places)]

    @cached_property
    def mentions(self) -> list[Mention]:
        return [
            mention
            for mention in find_mentions(self.reading.text)
            if mention.limiting and not any(start < mention.end and mention.start < end for start, end in self.value)
        ]

    @cached_property
    def slots(self) -> dict[tuple[str, str], Word]:
        """Its own words by the place that they fill: before or after a shared word, or after a preposition."""
        own = set(map(id, self.own))
        found: dict[tuple[str, str], Word] = {}
        for lead, phrase in _phrases(self.words):
            shared = [word for word in phrase if id(word) not in own]
            for word in (word for word in phrase if id(word) in own):
                head = next((other for other in shared if other.start > word.start), None)
                if head or shared:
                    found["before" if head else "after", (head or shared[-1]).key] = word
                else:
                    found["led by", lead] = word
        return found

    @cached_property
    def limits(self) -> dict[str, str]:
        """The ways in which it may be about less than the other, each with the words that say so."""
        found = {}
        for (place, anchor), word in self.slots.items():
            if word.part is not Part.CONTENT:
                continue
            if place == "before":
                found["modifier"] = word.text
            elif place == "led by" and anchor in (*_LIMITING, *_CONDITIONS):
                found[anchor if anchor == "for" else "condition" if anchor in _CONDITIONS else "phrase"] = word.text
            elif place == "led by" and not word.verb and (not anchor or word.start <= self._first_noun):
                found["subject"] = word.text
        if self.words and self.words[0].text in (*_LIMITING, *_CONDITIONS):
            opening = next((phrase for _, phrase in _phrases(self.words)), [])
            found.update(("opening", word.text) for word in opening if word in self.content)
        found.update(("name", word.text) for word in self.content if word.name or word.choice)
        found.update(("case", amount.quantity.text) for amount in self.own_amounts if amount.use is not Use.VALUE)
        return found

    @cached_property
    def frame(self) -> list[str]:
        """The sentence with a blank for each run of its own words."""
        own = set(map(id, self.own))
        telling = (word for word in self.words if word.text not in _ARTICLES and word.part is not Part.QUANTITY)
        marks = ["" if id(word) in own else word.key for word in telling]
        return [mark for at, mark in enumerate(marks) if mark or not at or marks[at - 1]]

    @property
    def _first_noun(self) -> int:
        return next((word.start for word in self.words if word.nominal), 0)


def line_up(reading: Reading, facing: Placed, value: Sequence[Span], own_amounts: list[Amount]) -> Side:
    other = facing.reading
    aside = [*value, *_sweep(reading)]
    theirs = {mention.term for mention in find_mentions(other.text)}
    understood = [
        (mention.start, mention.end + 2 * _describes_people(mention, reading))
        for mention in find_mentions(reading.text)
        if mention.term in theirs or (mention.limiting and other.universal and not reading.universal)
    ]
    if not any(amount.quantity.unit for amount in other.amounts if amount.quantity.kind == "number"):
        counts = (amount.quantity for amount in reading.amounts if amount.quantity.kind == "number" and other.amounts)
        understood += [(count.end, count.end + 2) for count in counts if count.unit and count.text[0].isdigit()]
    words = [word for word in reading.words if not word.within(aside)]
    own = [word for word in unmatched(reading, other) if not word.within([*aside, *understood])]
    own = [word for word in own if word.key not in facing.around.topic]
    return Side(reading, tuple(value), words, own, own_amounts)


def contrast(a: Side, b: Side) -> tuple[str, Word, Word] | None:
    """Two different words in one place, as in "access tokens" and "refresh tokens"."""
    for slot in sorted(a.slots.keys() & b.slots.keys(), key=lambda slot: ("before", "after", "led by").index(slot[0])):
        if Part.CONTENT in (a.slots[slot].part, b.slots[slot].part):
            return "verb" if slot[1] == _VERB else slot[0], a.slots[slot], b.slots[slot]
    return None


def qualified_apart(a: Side, b: Side) -> bool:
    """All that they share is one noun phrase, and each puts its own word in it: "the orders database"."""
    (ours, our_rest), (theirs, their_rest) = _setting_named(a), _setting_named(b)
    return bool(ours and theirs) and our_rest == their_rest


def _setting_named(side: Side) -> tuple[list[Word], list[str]]:
    """In the phrase that ends with its last shared word: its own words, and the rest."""
    if not side.shared:
        return [], []
    *before, head = (word for word in side.reading.words if word.start <= side.shared[-1].start)
    phrase = [head]
    for word in reversed(before):
        if not phrase[0].joined or word.part is Part.GRAMMAR or word.part is Part.QUANTITY or word.within(side.value):
            break
        phrase.insert(0, word)
    is_whole = all(word in phrase for word in side.shared) and not head.verb
    own = [word for word in phrase if word in side.own and not (word.verb and word is not phrase[0])]
    return own if is_whole else [], [word.key for word in side.shared]


def other_names(a: Side, b: Side) -> tuple[Word, Word] | None:
    """Each names a thing that the other does not. A first word counts as a name if the other has a sure one."""
    ours, theirs = (side.names or [word for word in side.nouns if word.opens and _is_singular(word)] for side in (a, b))
    few_others = min(len(a.words), len(b.words)) < _LONG
    return (ours[0], theirs[0]) if ours and theirs and (a.names or b.names) and few_others else None


def other_jobs(a: Side, b: Side) -> tuple[Word, Word] | None:
    """To own a thing, to lead it and to approve its budget are three jobs."""
    ours, theirs = ([word for word in side.own if (word.stem,) in phrases("job").meanings] for side in (a, b))
    return (ours[0], theirs[0]) if ours and theirs else None


def _is_singular(word: Word) -> bool:
    return word.key == word.stem and not word.text.endswith(("s", "ing"))


def other_occasion(a: Side, b: Side) -> str | None:
    """ "During probation" and "after probation"."""
    ours, theirs = ({(lead, word.key) for lead, phrase in _phrases(side.words) for word in phrase} for side in (a, b))
    for lead, key in sorted(ours - theirs):
        for other in _OCCASIONS.get(lead, ()):
            if (other, key) in theirs - ours:
                return f'one has "{lead}" where the other has "{other}"'
    return None


def _phrases(words: Sequence[Word]) -> list[tuple[str, list[Word]]]:
    """Unbroken runs of nouns and the like, each with the word that leads into it."""
    found: list[tuple[str, list[Word]]] = []
    lead, running = "", False
    for word in words:
        if word.verb:
            found.append((_VERB, [word]))
            lead = _OBJECT
        elif word.nominal:
            if not (running and word.joined and word.start - found[-1][1][-1].end < 4):
                found.append((lead if word.joined else "", []))
            found[-1][1].append(word)
        elif word.text not in _ARTICLES:
            lead = _OBJECT if word.part is Part.VERB and word.text != "last" else word.text
        running = (word.nominal and not word.verb) or (running and word.text == "s")
    return found


def _describes_people(mention: Mention, reading: Reading) -> bool:
    """ "German hires" are no more than "in Germany"."""
    following = next((word for word in reading.words if word.start > mention.end), None)
    return following is not None and following.text.removesuffix("s") in lexicon.listed("scope_cues", "everyone")


def _sweep(reading: Reading) -> list[Span]:
    """The "region" of "in every region" and the "seniority" of "regardless of seniority" name no subject."""
    spans = []
    everyone = lexicon.listed("scope_cues", "everyone")
    for marker in (
        marker for marker in reading.markers if marker.force is Force.UNIVERSAL or marker.phrase == "unless"
    ):
        following = [word for word in reading.words if word.start >= marker.end]
        if marker.phrase in ("regardless", "irrespective", "no matter", "whatever", "whichever", "wherever", "unless"):
            stop = next((at for at, word in enumerate(following) if not word.joined), len(following))
            spans += [(word.start, word.end) for word in following[:stop]]
        else:
            lead = [word.text for word in reading.words if word.end <= marker.start][-1:]
            alone = len(following) < 2 or not (following[1].nominal and following[1].joined)
            anywhere = alone and lead in (["in"], ["across"]) and marker.phrase in ("all", "every", "any")
            spans += [
                (word.start, word.end) for word in following[:1] if anywhere or word.text.removesuffix("s") in everyone
            ]
    return spans
