"""Whether an old name and a new name, each with its cue, add up to a rename."""

from dataclasses import dataclass

from inforce.renames.cues import FROM_NOW, Force, pattern
from inforce.renames.kinds import can_be_names, is_name_like, is_other_change, read_as_names
from inforce.renames.mentions import NAME, Form, Mention, Sentence
from inforce.renames.mood import (
    announces_a_rename,
    marks_a_break,
    speaks_of_a_ruling,
    speaks_of_change,
    speaks_of_names,
)
from inforce.renames.words import JOBS
from inforce.text.names import same_name

_LONGEST_LINK = 7
_LONGEST_RULING = 220
_LONGEST_BARE_RULING = 120
_REFERS_BACK = (
    r"\ (?:it|its|they|them|their|(?:new|official|real)\ \w+|(?:the|this)\ (?:\w+\ )?(?:name|term|feature))\ "
)
_OPENS_CLAUSE = r"""
    (?: ^ | [:;,.()\]|>!-] | \b(?:that|and|so|but|fyi|btw|psa|ok|up|today|forward|on|say|know|\d\w*|\w+day|\w+ly|now
        |sprint|week|release|morning|here|thing\ called) )
    \ (?:(?:the|our|all|an?|old|name|term|word|label|ui)\ ){0,3}$"""
_CLOSES_CLAUSE = r"""
    \ (?: $ | [^\w§→/] | (?:now|from|going|moving|everywhere|anywhere|in|across|throughout|as\ of|effective|starting
        |since|because|and|but|so|per|today|instead|next|this|on|after|please|btw|fyi|ok|henceforth|is\ in|it\ is
        |any\ ?more|for\ (?:good|short|clarity|consistency|all)|with\ (?:immediate|effect|this|the\ next)
        |to\ (?:avoid|match)|then|wherever|when\ you|not|as\ (?:the|its|our)\ (?:\w+\ )?(?:name|term))\b )"""
_CHOOSES = r"""
    \ (?:us(?:e|ing)|with|on|is|it|be|no|prefers?|adopt\w*|cho[o]?sen?|picked|say|replac\w+|retir\w+|drop\w*|ditch\w*
        |forget|chang\w+|swap\w*|out|goes
        |scrap\w*|kill\w*|more|of|than|see|bye|goodbye|rip|to|not|was|formerly|deprecat\w+|sunset\w*|substitute)
    \ (?:the\ |an?\ )?$"""
_IN_A_PHRASE = r"\ (?:of|for|in|on|at|to|from|with|by|under|via|when|once|if|every|each)\ (?:the\ |an?\ |our\ )?$"
_PLACE_OR_SPEAKER = r"(?:\ (?:in|at|inside)|,\ (?:says|said|according\ to))\ (?:the\ )?$"
_FOR_GOOD = (" from now", " from here", " from today", " going forward", " henceforth")
_IS_SUBJECT = (" is ", " are ", " bec", " → ", " will ", " = ", " should ")


@dataclass(frozen=True, slots=True)
class Name:
    """A mention in one part, old or new."""

    index: int
    sentence: Sentence
    mention: Mention
    is_old: bool
    force: Force

    @property
    def place(self) -> tuple[int, int]:
        return self.index, self.mention.start

    @property
    def before(self) -> str:
        return self.sentence.words(0, self.mention.start)

    @property
    def after(self) -> str:
        return self.sentence.words(self.mention.end)

    @property
    def opens_clause(self) -> bool:
        return bool(pattern(_OPENS_CLAUSE).search(self.before[-60:]))

    @property
    def closes_clause(self) -> bool:
        return bool(pattern(_CLOSES_CLAUSE).match(self.after))

    @property
    def is_place_or_speaker(self) -> bool:
        return bool(pattern(_PLACE_OR_SPEAKER).search(self.before))


class Pair:
    def __init__(self, old: Name, new: Name) -> None:
        self.old, self.new = old, new
        self.first, self.last = (old, new) if old.place < new.place else (new, old)
        self.weaker, self.stronger = sorted((old.force, new.force))
        self.plain = sum(name.mention.form is Form.PLAIN for name in (old, new))
        self.apart = self.last.index - self.first.index

    @property
    def rank(self) -> tuple[int, ...]:
        """Lowest is best."""
        unquoted = sum(name.mention.form is not Form.QUOTED for name in (self.old, self.new))
        distance = abs(self.old.mention.start - self.new.mention.start)
        force = self.weaker + self.stronger
        return not self.weaker, self.plain, self.apart, -force, unquoted, self.first is self.new, distance

    @property
    def is_close(self) -> bool:
        return not self.apart and len(self._between.split()) <= _LONGEST_LINK and NAME not in self._between

    def is_rename(self, span: str, surroundings: str, others: list[Name]) -> bool:
        """Given the words of the sentences it spans and of those around, and the other names in them."""
        if not self._are_two_names() or not self._is_one_step():
            return False
        if any(name.force < Force.SWAP and name.is_place_or_speaker for name in (self.old, self.new)):
            return False
        if self._is_in_exposition and not marks_a_break(span):
            return False
        if self.old.force not in (Force.SWAP, Force.TURN) and not speaks_of_change(span):
            return False
        return self._follows_from_cues(span, surroundings, others) or self._follows_by_elimination(span, others)

    def _follows_by_elimination(self, span: str, others: list[Name]) -> bool:
        """However it is worded, a ruling on names that mentions only two things, and picks one, retires the other."""
        old, new = self.old.mention, self.new.mention
        if self.plain or not self.new.force or not speaks_of_names(span) or is_other_change(old, new):
            return False
        if not (is_name_like(old) and is_name_like(new)) or self._between.strip() in ("and", "or", ","):
            return False
        is_picked = self.new.closes_clause or self.new.after.startswith((" as ", " wher", " is "))
        is_in_order = self.first is self.old or (self.old.force > Force.NONE and self.stronger >= Force.SWAP)
        if not self.old.force and self.new.force is Force.HINT and self.new.before.endswith((" to ", " for ", " : ")):
            return False
        return (
            is_picked and is_in_order and self.apart <= 1 and self._are_alone(others) and len(span) <= _LONGEST_RULING
        )

    def _rivals(self, others: list[Name]) -> list[Name]:
        own = (self.old.mention.name, self.new.mention.name)
        return [name for name in others if not any(same_name(name.mention.name, each) for each in own)]

    def _are_alone(self, others: list[Name]) -> bool:
        inside = (name for name in self._rivals(others) if self.first.index <= name.index <= self.last.index)
        return not any(is_name_like(name.mention) and " " in name.mention.name for name in inside)

    def _follows_from_cues(self, span: str, surroundings: str, others: list[Name]) -> bool:
        if self.weaker is Force.NONE:
            return not self.plain and self._is_implied(span, others)
        if self.plain:
            return self._holds_in_plain_words(span)
        if self.stronger is Force.NAMING:
            return self.is_close or self.weaker >= Force.SWAP or self._hint_is_clear()
        if self.is_close and self.weaker is Force.TURN and announces_a_rename(span):
            return True
        if is_other_change(self.old.mention, self.new.mention) or not self._subject_is_whole():
            return False
        if speaks_of_names(span):
            return self.is_close or (
                self.stronger >= Force.SWAP and (self.weaker >= Force.SWAP or self._hint_is_clear())
            )
        is_ruled = speaks_of_a_ruling(span) and not self.old.before.endswith(" from ")
        return self._needs_no_word_about_naming(is_ruled or speaks_of_names(surroundings))

    def _are_two_names(self) -> bool:
        old, new = self.old.mention, self.new.mention
        if any(name.mention.is_partial and name.force for name in (self.old, self.new)):
            return False
        if self.new.after.strip().partition(" ")[0] in JOBS:  # "Marta is now the Field Kit owner"
            return False
        is_respelling = old.form is new.form and old.name.rstrip("s") != new.name.rstrip("s") and self.is_close
        return (is_respelling or not same_name(old.name, new.name)) and can_be_names(old, new)

    def _hint_is_clear(self) -> bool:
        hinted = self.old if self.old.force is Force.HINT else self.new
        return is_name_like(hinted.mention) and (hinted.closes_clause or hinted.opens_clause) and self.apart <= 1

    def _subject_is_whole(self) -> bool:
        """In "the owner of Billing Portal is now Ada", the portal is not what changes."""
        is_subject = self.first is self.old and self.first.after.startswith(_IS_SUBJECT)
        return not is_subject or self.first.opens_clause or not pattern(_IN_A_PHRASE).search(self.first.before)

    def _is_implied(self, span: str, others: list[Name]) -> bool:
        """One name has no cue, but is the only thing that the other's can refer to."""
        bare, cued = (self.old, self.new) if self.new.force else (self.new, self.old)
        if not is_name_like(bare.mention) or is_other_change(bare.mention, cued.mention):
            return False
        if any(name.force >= Force.SWAP and name.is_old == bare.is_old for name in self._rivals(others)):
            return False
        is_ruled = speaks_of_names(span) or (cued.before.endswith(" it is ") and cued.after.startswith(_FOR_GOOD))
        is_named = cued.force is Force.NAMING or (cued.force >= Force.SWAP and is_ruled)
        if not is_named or not is_name_like(cued.mention):
            return False
        if (
            bare is self.first is self.old
            and pattern(_REFERS_BACK).search(cued.before)
            and speaks_of_change(cued.sentence.whole)
        ):
            return cued.closes_clause
        is_whole = (bare.opens_clause and not bare.mention.is_partial) or bare.closes_clause
        return self._are_alone(others) and self.apart <= 1 and is_whole and speaks_of_change(cued.sentence.whole)

    def _holds_in_plain_words(self, span: str) -> bool:
        """Nothing marks where such a name starts and ends, so the grammar has to."""
        is_bounded = self.last.closes_clause or self.last.after.startswith((" is ", " as the "))
        if not is_bounded or not (self.is_close or self.weaker >= Force.SWAP) or not self._subject_is_whole():
            return False
        are_name_like = all(is_name_like(name.mention) for name in (self.old, self.new))
        if self.stronger is Force.NAMING:
            return are_name_like or (self.weaker >= Force.SWAP and self.is_close)
        if not self.is_close or not are_name_like:
            return False
        if speaks_of_names(span):
            return not is_other_change(self.old.mention, self.new.mention)
        return self.weaker is Force.TURN and read_as_names(self.old.mention, self.new.mention, Force.TURN)

    def _needs_no_word_about_naming(self, is_hinted: bool) -> bool:
        force = self.stronger
        if self._is_copula and pattern(FROM_NOW).search(self.first.before):
            force = Force.TURN
        if is_hinted and self.is_close:
            force = max(force, Force.SWAP)
        is_tied = self.is_close or (self.old.force >= Force.SWAP and self.apart <= 1)
        is_bounded = self.last.closes_clause or (self.last.opens_clause and self.last.force >= Force.SWAP)
        if force < Force.SWAP or not is_tied or not is_bounded or self._is_about_things(force):
            return False
        return read_as_names(self.old.mention, self.new.mention, force)

    def _is_about_things(self, force: Force) -> bool:
        """Articles give it away: "use the Side Entrance instead of the Main Lobby", "Acme is now a Gold Partner"."""
        old, new = (name.before.rstrip().rpartition(" ")[2] for name in (self.old, self.new))
        if force is Force.TURN:
            return new in ("a", "an") and old not in ("a", "an")
        is_chosen = self.first.opens_clause or pattern(_CHOOSES).search(self.first.before)
        is_sent_to = self.first is self.new and old != "to" and new == "to"
        return {old, new} <= {"the", "a", "an"} or not is_chosen or is_sent_to

    def _is_one_step(self) -> bool:
        """What follows "is now" has to be the new name itself, and a chain of arrows is a route."""
        if self.first.before.endswith("§ → ") or self.last.after.startswith(" → ") or (" → § → " in self._between):
            return False
        is_open = self.first is self.old and self.old.force is Force.TURN and self.new.force is Force.HINT
        return not is_open or not self.first.after.startswith(_IS_SUBJECT) or self._is_copula

    @property
    def _is_in_exposition(self) -> bool:
        """Long technical prose sets identifiers and plain words against each other without renaming any."""
        names = (self.old, self.new)
        is_technical = self.plain or any(f"`{name.mention.name}`" in name.sentence.text for name in names)
        length = sum(map(len, {name.sentence.text for name in names}))
        return length > (_LONGEST_BARE_RULING if is_technical else _LONGEST_RULING)

    @property
    def _is_copula(self) -> bool:
        return {"is", "are", "=", "will", "shall", "be", "the", "a", "an"}.issuperset(self._between.split())

    @property
    def _between(self) -> str:
        return self.first.sentence.words(self.first.mention.end, None if self.apart else self.last.mention.start)
