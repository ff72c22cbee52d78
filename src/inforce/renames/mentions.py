"""Split a sentence into words, and pick out the runs of words that could be a name."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from inforce.renames.words import (
    ALWAYS_GRAMMAR,
    CALENDAR,
    GRAMMAR,
    KINDS_OF_THING,
    NOUN_OR_VERB,
    PLACES,
    PRODUCTS,
    word_set,
)

NAME = "§"  # stands for a quoted or capitalised name in the text that cues are matched against
_LONGEST_NAME = 5

_TOKEN = re.compile(
    r"""
      (?<!\w) \*{0,2} (?: ["“](?P<double>[^"“”\n]{1,60})["”] | ['‘](?P<single>[^'‘’\n]{1,60})['’](?!\w)
                        | `{1,2}(?P<code>[^`\n]{1,60})`{1,2} | «(?P<angled>[^«»\n]{1,60})» ) \*{0,2}
    | (?<![\w*]) (?P<stress>\*{1,2}|_{1,2}) (?P<stressed>[^\W_][^*_\n]{0,58}[^*_\s:]) (?P=stress) (?![\w*])
    | (?P<address> https?://\S+ )
    | (?P<arrow> -{1,2}> | ={1,2}> | (?<=\w\ )>> | [→⟶⇒➔➜➡⟹↦] | :arrow_right: )
    | (?P<word> (?:(?<!\w)\.(?=[A-Z]))? [^\W_] [\w+\#]* (?: [.&'’-] \w [\w+\#]* )* )
    | (?P<mark> [^\s*_\ufe0f] )
    """,
    re.VERBOSE,
)
_QUOTED = ("double", "single", "code", "angled", "stressed")
_SUBSTITUTION = re.compile(r"`?(?<![\w/])s/([^/\n]{1,60})/([^/\n]{1,60})/[gi]{0,2}`?")
_STRUCK_OUT = re.compile(r"~~([^~\n]{1,60})~~(?: *(?:->|→))?")
_LINK = re.compile(r"\[([^\[\]\n]{1,60})\]\([^()\s]{0,300}\)")
_SHORT_FORMS = {
    "can't": "can not", "cant": "can not", "cannot": "can not", "won't": "will not", "wont": "will not",
    "dont": "do not", "isnt": "is not", "arent": "are not", "didnt": "did not", "doesnt": "does not",
    "let's": "let us", "lets": "let us", "it's": "it is", "that's": "that is", "what's": "what is",
    "name's": "name is", "theyre": "they are", "im": "i am", "gonna": "going to", "fwd": "forward", "pls": "please",
    "plz": "please", "f.k.a": "fka", "w": "with", "—": "-", "–": "-", "shouldnt": "should not",
}  # fmt: skip
_ENDINGS = {"n't": " not", "'re": " are", "'ve": " have", "'ll": " will", "'m": " am", "'d": " would"}
_BEFORE_A_VERB = word_set(
    "we i you they us please will shall should must can not never just longer now all always so agreed"
)
_AFTER_A_VERB = word_set("it them this these that the a an all every any our from of : is was for")
_AFTER_A_SUBJECT = word_set("is are was has have will shall should becomes become gets replaces supersedes → = (")
_BEFORE_THE_WORD_NAME = word_set("its their that this new old official former canonical preferred deprecated product")
_TAKES_TWO_OBJECTS = word_set("call calling rename renaming renamed")
_LINKS = word_set("to is are now called becomes become →")
_ANNOUNCEMENTS = word_set("update change note decision ruling reminder")
_SMALL_WORDS = r"""
    (?: \w+\ (?:in|on|for|at|by|per)(?:\ the)? | \w+\ (?:as|before|while)\ you | (?:time|ready|back|right|add)\ to
      | (?:ask|book|refer|find|request|report)\ an? ) $"""
_NO_END_OF_A_NAME = GRAMMAR - {"go"} | CALENDAR | PLACES | PRODUCTS | KINDS_OF_THING
_STRETCHES_OF_TIME = CALENDAR | word_set("this today night week month quarter year sprint release")
_CLAUSE_MARKS = frozenset(".:;!?-(|>])")


class Form(Enum):
    QUOTED = auto()
    CAPITALISED = auto()
    PLAIN = auto()


@dataclass(frozen=True, slots=True)
class Mention:
    name: str
    form: Form
    start: int
    end: int
    is_partial: bool = False  # one capitalised word with plain words after it, which may be the rest of the name


@dataclass(frozen=True, slots=True)
class _Token:
    written: str
    plain: str
    kind: str


class Sentence:
    def __init__(self, text: str) -> None:
        self.text = text
        text = _STRUCK_OUT.sub(r'"\1" → ', _SUBSTITUTION.sub(r'rename "\1" to "\2"', _LINK.sub(r"\1", text)))
        self._tokens = _tokens(text)
        self._is_headline = any(t.plain in ALWAYS_GRAMMAR and t.written.istitle() for t in self._tokens[2:])
        self._is_headline |= text.isupper()
        self.marked = self._marked()
        self._words = [token.plain for token in self._tokens]
        for mention in self.marked:
            self._words[mention.start : mention.end] = [NAME] + [""] * (mention.end - mention.start - 1)
        self.whole = self.words(0, len(self._words))

    def words(self, start: int, end: int | None = None) -> str:
        """Lower case, single spaces, contractions spelled out, and a space at each end."""
        return f" {' '.join(filter(None, self._words[max(0, start) : end]))} ".replace("  ", " ")

    def loose(self) -> list[Mention]:
        """The marked names, and every short run of plain words that grammar does not account for."""
        whole = [mention for mention in self.marked if not mention.is_partial]
        taken = {index for mention in whole for index in range(mention.start, mention.end)}
        runs, start = [], 0
        for index in range(len(self._tokens) + 1):
            if index in taken or not self._is_content(index):
                is_bare_kind = index - start == 1 and self._tokens[start].plain in KINDS_OF_THING
                if 0 < index - start < _LONGEST_NAME and not is_bare_kind:
                    runs.append(self._mention(start, index, Form.PLAIN))
                start = index + 1
        return sorted([*whole, *runs], key=lambda mention: mention.start)

    def _marked(self) -> list[Mention]:
        mentions, index = [], 0
        while index < len(self._tokens):
            token, end = self._tokens[index], index + 1
            if self._is_label(index):
                pass
            elif token.kind == "quoted":
                mentions.append(Mention(token.written, Form.QUOTED, index, end))
            elif self._is_capitalised(index) and self._can_open_name(index):
                end = self._end_of_capitals(index)
                if self._is_two_names(index, end):
                    mentions += [self._mention(at, at + 2, Form.CAPITALISED) for at in (index, index + 2)]
                elif end - index <= _LONGEST_NAME:
                    mentions.append(self._mention(index, end, Form.CAPITALISED))
            index = end
        return mentions

    def _is_label(self, index: int) -> bool:
        """One word that introduces the rest, as in "Proposal: rename X"."""
        opens_clause = index == 0 or self._plain(index - 1) in _CLAUSE_MARKS or self._tokens[index].written.isupper()
        is_one_word = " " not in self._tokens[index].written
        if opens_clause and self._plain(index + 1) in _ANNOUNCEMENTS and self._plain(index + 2) == ":":
            return self._tokens[index + 1].written.islower()
        return opens_clause and is_one_word and self._plain(index + 1) == ":" and self._plain(index + 2) != "now"

    def _is_two_names(self, start: int, end: int) -> bool:
        """Nothing parts the objects in "call Cart Saver Basket Reminder"."""
        verb = self._plain(start - 1 - (self._plain(start - 1) == "the"))
        is_followed = self._plain(end) in ("to", "as", "into", "the", "a", "an", "→", NAME)
        return end - start == 4 and verb in _TAKES_TWO_OBJECTS and not is_followed and self._plain(start + 1) != "of"

    def _mention(self, start: int, end: int, form: Form) -> Mention:
        name = " ".join(token.written for token in self._tokens[start:end]).removesuffix("'s").removesuffix("’s")
        goes_on = self._is_content(end) and self._plain(end) not in KINDS_OF_THING
        return Mention(name, form, start, end, form is Form.CAPITALISED and name.isalpha() and goes_on)

    def _end_of_capitals(self, start: int) -> int:
        end = self._end_of_phrase(start) or start + 1
        while end < len(self._tokens):
            word = self._plain(end)
            is_joined = (word in ("of", "&") or self._joins_a_pair(start, end)) and self._is_capitalised(end + 1)
            if not (self._is_capitalised(end) or is_joined or (word[0].isdigit() and len(word) <= 3)):
                break
            if word in ("i", "i am", "i have") or (self._is_headline and not is_joined and not self._is_content(end)):
                break
            end += 1
        return end

    def _end_of_phrase(self, start: int) -> int | None:
        """Small words are inside "Work in Progress", but not inside "Spaces in Slack" or "Huddle for Admins"."""
        first = self._plain(start)
        if first in GRAMMAR or first in NOUN_OR_VERB or first.endswith("s") or self._plain(start - 1) == "substitute":
            return None
        for last in (start + 2, start + 3):
            opening = " ".join(map(self._plain, range(start, last)))
            if self._is_capitalised(last) and re.match(_SMALL_WORDS, opening, re.VERBOSE):
                word = self._tokens[last].written
                is_a_setting = word.lower() in _NO_END_OF_A_NAME or re.search("[^s]s$", word) or not word.istitle()
                if not is_a_setting and not self._is_capitalised(last + 1) and not self._is_headline:
                    return last + 1
        return None

    def _joins_a_pair(self, start: int, index: int) -> bool:
        """The "and" of "Terms and Conditions", but not that of "rename A to B and C to D"."""
        if self._plain(index) != "and" or self._is_capitalised(index + 2):
            return False
        starts_another = self._plain(start - 1) in _LINKS and self._plain(index + 2) in _LINKS
        return (index == start + 1 or self._plain(index - 2) == "of") and not starts_another

    def _is_capitalised(self, index: int) -> bool:
        if index >= len(self._tokens) or self._tokens[index].kind != "word":
            return False
        token = self._tokens[index]
        has_capital = token.written != token.written.lower() or "_" in token.written
        return has_capital and token.plain.partition(" ")[0] not in ALWAYS_GRAMMAR

    def _can_open_name(self, index: int) -> bool:
        """A capital proves nothing at the start of a clause: compare "Change History is" and "Change Inbox to"."""
        word = self._plain(index)
        if word in CALENDAR or " " in word or word in ("i", "the", "a", "an"):
            return False
        end = self._end_of_capitals(index)
        opens_clause = index == 0 or self._plain(index - 1) in _CLAUSE_MARKS
        if word in NOUN_OR_VERB and (opens_clause or self._is_headline):
            is_value = index > 0 and self._plain(end) in ("", ".", ")", "|", ";")
            return end > index + 1 and (self._plain(end) in _AFTER_A_SUBJECT or is_value)
        if word in ("new", "old", "my", "final", "next", "daily", "first") and end > index + 1:
            return self._plain(index + 1) not in ("name", "term")
        is_stressed = self._tokens[index].written.isupper() or end == index + 1
        return word not in GRAMMAR or not (opens_clause or self._is_headline or is_stressed)

    def _is_content(self, index: int) -> bool:
        if index >= len(self._tokens) or self._tokens[index].kind != "word":
            return False
        word, before, after = self._plain(index), self._plain(index - 1).rpartition(" ")[2], self._plain(index + 1)
        if word in ("last", "next", "earlier") and after in _STRETCHES_OF_TIME:
            return False
        if word not in NOUN_OR_VERB:
            return " " not in word and word not in GRAMMAR and word not in CALENDAR and not word[0].isdigit()
        if word in ("name", "term", "label", "title", "word"):
            is_head = before not in GRAMMAR and before.isalpha() and after in ("", ".", "to", "→")
            return is_head and before not in _BEFORE_THE_WORD_NAME
        opens_clause = not before or before in _CLAUSE_MARKS or before == ","
        if before in _BEFORE_A_VERB and not (before == "now" and after not in _AFTER_A_VERB):
            return False
        if word == "long":
            return after != "live"
        is_subject = self._plain(index + 2) in _AFTER_A_SUBJECT
        return is_subject if opens_clause else not (before == "to" and after in _AFTER_A_VERB)

    def _plain(self, index: int) -> str:
        return self._tokens[index].plain if 0 <= index < len(self._tokens) else ""


def _tokens(text: str) -> list[_Token]:
    tokens = []
    for match in _TOKEN.finditer(text):
        kind = match.lastgroup or "mark"
        if kind not in _QUOTED:
            tokens.append(_Token(match[0], "→" if kind == "arrow" else _spelled_out(match[0]), kind))
            continue
        name = " ".join(match[kind].strip(" .,;!*`").split())
        parts = name.lower().split()
        is_prose = len(parts) > _LONGEST_NAME or any(word in ALWAYS_GRAMMAR or word == "→" for word in parts)
        is_emphasis = kind == "stressed" and (GRAMMAR.issuperset(parts) or (name.islower() and len(parts) == 1))
        if is_prose or not any(map(str.isalpha, name)) or is_emphasis:
            tokens += _tokens(match[kind])
        else:
            is_label = kind == "stressed" and text.startswith(":", match.end())
            tokens += _tokens(name) if is_label else [_Token(name, NAME, "quoted")]
    return tokens


def _spelled_out(word: str) -> str:
    word = word.lower().replace("’", "'")
    if word in _SHORT_FORMS or "'" not in word:
        return _SHORT_FORMS.get(word, word)
    return next((word.removesuffix(end) + full for end, full in _ENDINGS.items() if word.endswith(end)), word)
