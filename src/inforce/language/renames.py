"""Recognise a ruling that something has a new name.

Each name is cast as old or new by the words beside it. An old and a new name close together are a rename if the text
speaks of naming, or if nothing else explains the change; and if the sentence rules rather than asks or denies.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from inforce.core.documents import LONGEST_QUOTE, Passage, Role
from inforce.language.renames_cues import Cast, Force, cast_of
from inforce.language.renames_kinds import can_be_names, could_be_the_thing, is_other_change, read_as_names
from inforce.language.renames_mentions import Form, Mention, Sentence
from inforce.language.renames_mood import KEPT, SPEAKS_OF_CHANGE, SPEAKS_OF_NAMES, is_no_ruling
from inforce.language.renames_tables import as_labelled_cells
from inforce.text import sentences
from inforce.text.names import same_name

_SPAN = 2  # how many sentences away the other name may be

_WORTH_READING = re.compile(
    r"""\b(?: re-?(?:nam|brand|titl|label|christen|badg|designat) | nam(?:e|ing) | call | term | say | known | refer(?:red|ring)?\ to
        | label | titled | word(?:ing)?\b | dubbed | go(?:es)?\ by | former | previously | f[./]?k[./]?a | n[ée]e\b | now\b | bec[oa]m
        | hence | hereby | replac | supersed | instead | rather | favou?r | everywhere | throughout | forward | fwd | used\ to | retir
        | dead | out[,.;] | out\ with | goodbye | farewell | bye | rip\b | no\ more | deprecated | old: | was: | before: | is\ the\ new
        | chang(?:es|ing|ed)\ to | way\ to | place\ of | takes\ over | should\ read | copy | mentions?\ of | references?\ to | s/ )
      | [-=]> | [→⟶⇒➔➜➡⟹↦] | ~~ | ,\ not\b | \(was\b | :arrow""",
    re.VERBOSE,
)
_REFERS_BACK = re.compile(r" (?:it|its|they|them|their|this|these|new \w+|the (?:\w+ )?(?:name|term|feature)) ")
_OPENS_CLAUSE = re.compile(
    r"(?:^|[:;,.()\]|>-]|\b(?:that|and|so|but|fyi|btw|psa|ok|today|forward|on|\d\w*|\w+day|\w+ly|now)) (?:(?:the|our|all|an?) )?$"
)
_CLOSES_CLAUSE = re.compile(
    r" (?:$|[^\w§→/]|(?:now|from|going|moving|everywhere|in|across|throughout|as of|effective|starting|since|because"
    r"|and|but|so|per|today|instead|next|this|on|after|please|btw|fyi|ok|henceforth|is in|it is|for (?:good|short|clarity))\b)"
)


@dataclass(frozen=True, slots=True, kw_only=True)
class FoundRename:
    first: int
    last: int
    old: str
    new: str
    quote: str


@dataclass(frozen=True, slots=True)
class _Name:
    index: int
    sentence: Sentence
    mention: Mention
    cast: Cast

    @property
    def place(self) -> tuple[int, int]:
        return self.index, self.mention.start

    @property
    def before(self) -> str:
        return self.sentence.words(0, self.mention.start)

    @property
    def after(self) -> str:
        return self.sentence.words(self.mention.end)


class _Reading:
    """One passage, parsed only as far as it is needed."""

    def __init__(self, index: int, passage: Passage) -> None:
        self.index, self.passage = index, passage
        self.text = as_labelled_cells(passage.quote, passage.lead)

    @cached_property
    def sentence(self) -> Sentence:
        return Sentence(self.text[:LONGEST_QUOTE])

    @cached_property
    def marked(self) -> list[_Name]:
        return self._cast(self.sentence.marked)

    @cached_property
    def loose(self) -> list[_Name]:
        return self._cast(self.sentence.loose())

    @cached_property
    def setting(self) -> str:
        """The words that introduce it: its list's lead, or else its heading."""
        return Sentence((self.passage.lead or "".join(self.passage.headings[-1:])).lower()).whole

    def _cast(self, mentions: list[Mention]) -> list[_Name]:
        return [_Name(self.index, self.sentence, mention, cast_of(self.sentence, mention)) for mention in mentions]


def renames_in(text: str) -> list[FoundRename]:
    return find_renames([Passage(quote=sentence, line=1) for sentence in sentences.split(text)])


def find_renames(passages: Sequence[Passage]) -> list[FoundRename]:
    readings = [_Reading(index, passage) for index, passage in enumerate(passages)]
    candidates = []
    for reading in readings:
        if _is_readable(reading.passage) and _WORTH_READING.search(reading.text.lower()):
            nearby = readings[max(0, reading.index - _SPAN) : reading.index + _SPAN + 1]
            window = [r for r in nearby if r.passage.headings == reading.passage.headings and _is_readable(r.passage)]
            candidates += _candidates(reading, {r.index: r for r in window})
    found: list[FoundRename] = []
    taken: set[tuple[int, int]] = set()
    for old, new in sorted(candidates, key=lambda pair: _rank(*pair)):
        first, last = sorted((old.index, new.index))
        quote = " ".join(passage.quote for passage in passages[first : last + 1])
        is_repeat = any(abs(f.first - first) <= _SPAN and same_name(f.old, old.mention.name) for f in found[-50:])
        if taken.isdisjoint((old.place, new.place)) and len(quote) <= LONGEST_QUOTE and not is_repeat:
            found.append(FoundRename(first=first, last=last, old=old.mention.name, new=new.mention.name, quote=quote))
            taken |= {old.place, new.place}
    return sorted(found, key=lambda rename: rename.first)


def _is_readable(passage: Passage) -> bool:
    return passage.role not in (Role.OPTION, Role.REJECTED_OPTION)


def _rank(old: _Name, new: _Name) -> tuple[int, ...]:
    plain = sum(name.mention.form is Form.PLAIN for name in (old, new))
    apart = abs(old.mention.start - new.mention.start) if old.index == new.index else 0
    is_uncued = Force.NONE in (old.cast.force, new.cast.force)
    unquoted = sum(name.mention.form is not Form.QUOTED for name in (old, new))
    force = old.cast.force + new.cast.force
    return is_uncued, plain, abs(old.index - new.index), -force, unquoted, old.place > new.place, apart


def _candidates(reading: _Reading, window: dict[int, _Reading]) -> list[tuple[_Name, _Name]]:
    for how in ("marked", "loose"):
        own = [name for name in getattr(reading, how) if name.cast.force > Force.HINT or _speaks_of_names(reading)]
        names = [name for other in window.values() for name in getattr(other, how)] if own else []
        if pairs := [pair for pair in _pairs(own, names) if _is_rename(*pair, names, window)]:
            return pairs
    return []


def _speaks_of_names(reading: _Reading) -> bool:
    return bool(SPEAKS_OF_NAMES.search(reading.sentence.whole + reading.setting))


def _pairs(own: list[_Name], names: list[_Name]) -> Iterator[tuple[_Name, _Name]]:
    for name in own:
        for other in names if name.cast.force else ():
            if other.place != name.place and (not other.cast.force or other.cast.is_old != name.cast.is_old):
                yield (name, other) if name.cast.is_old else (other, name)


def _is_rename(old: _Name, new: _Name, names: list[_Name], window: dict[int, _Reading]) -> bool:
    first, last = sorted((old, new), key=lambda name: name.place)
    if not _are_two_names(old, new) or any(index not in window for index in range(first.index, last.index + 1)):
        return False
    span = "".join(window[index].sentence.whole for index in range(first.index, last.index + 1))
    if not _is_supported(old, new, span, names, window) or KEPT.search(new.before):
        return False
    following = window[last.index + 1].sentence.whole if last.index + 1 in window else ""
    cued = [name for name in (first, last) if name.cast.force >= Force.TURN or name is last]
    ends = {name.index: name for name in cued}.values()
    lead = window[first.index].setting if window[first.index].passage.lead else " "
    return not any(is_no_ruling(lead[:-1] + name.before + "§ ", name.after, following) for name in ends)


def _are_two_names(old: _Name, new: _Name) -> bool:
    if any(name.mention.is_partial and name.cast.force for name in (old, new)):
        return False
    is_respelling = old.mention.form is new.mention.form and old.mention.name.rstrip("s") != new.mention.name.rstrip(
        "s"
    )
    is_distinct = not same_name(old.mention.name, new.mention.name) or (is_respelling and old.index == new.index)
    return is_distinct and can_be_names(old.mention, new.mention)


def _is_supported(old: _Name, new: _Name, span: str, names: list[_Name], window: dict[int, _Reading]) -> bool:
    weaker, stronger = sorted((old.cast.force, new.cast.force))
    first, last = sorted((old, new), key=lambda name: name.place)
    between = first.sentence.words(first.mention.end, last.mention.start) if old.index == new.index else None
    is_close = between is not None and len(between.split()) <= 7 and "§" not in between
    is_plain = Form.PLAIN in (old.mention.form, new.mention.form)
    if weaker is Force.NONE:
        return stronger is Force.NAMING and not is_plain and _is_referred_to(old, new, names)
    if is_plain and not _CLOSES_CLAUSE.match(last.after) and last.cast.force < Force.NAMING:
        return False
    if stronger is Force.NAMING:
        is_tied = is_close or weaker >= Force.SWAP or (not is_plain and abs(old.index - new.index) <= 1)
        return is_tied and bool(SPEAKS_OF_CHANGE.search(span))
    if is_other_change(old.mention, new.mention):
        return False
    if SPEAKS_OF_NAMES.search(span + window[first.index].setting) and SPEAKS_OF_CHANGE.search(span):
        return is_close or (not is_plain and stronger >= Force.SWAP)
    return _needs_no_word_about_naming(old, new, is_close, window)


def _is_referred_to(old: _Name, new: _Name, names: list[_Name]) -> bool:
    """One name has no cue: "Nobody likes Shift Memo. From now on it is called Activity Brief"."""
    bare, cued = (old, new) if new.cast.force else (new, old)
    if (
        bare.index > cued.index + 1
        or (bare.place > cued.place) != (bare is new)
        or not could_be_the_thing(bare.mention)
    ):
        return False
    if any(name.cast.force >= Force.SWAP and name.cast.is_old != cued.cast.is_old for name in names):
        return False
    is_changed = SPEAKS_OF_CHANGE.search(cued.sentence.whole)
    return bool(is_changed and (_REFERS_BACK.search(cued.before) if bare is old else _OPENS_CLAUSE.search(bare.before)))


def _needs_no_word_about_naming(old: _Name, new: _Name, is_close: bool, window: dict[int, _Reading]) -> bool:
    first, last = sorted((old, new), key=lambda name: name.place)
    force = max(old.cast.force, new.cast.force)
    is_hinted = any(SPEAKS_OF_NAMES.search(reading.sentence.whole) for reading in window.values())
    if is_hinted and is_close and old.mention.form is new.mention.form is not Form.PLAIN:
        force = max(force, Force.TURN if force > Force.HINT else Force.SWAP)
    if force < Force.SWAP or not (is_close or (old.cast.force >= Force.SWAP and last.index - first.index == 1)):
        return False
    is_subject = first is old and first.sentence.words(first.mention.end).startswith((" is", " are", " bec", " →"))
    if is_subject and not _OPENS_CLAUSE.search(first.before):
        return False
    return bool(_CLOSES_CLAUSE.match(last.after)) and read_as_names(old.mention, new.mention, force)
