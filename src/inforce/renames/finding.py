"""Recognise a ruling that something has a new name.

Each name is cast as old or new by the words beside it. An old and a new name close together are a rename if the text
speaks of naming, or if nothing else explains the change; and if the sentence rules rather than asks or denies.
Where the cues find nothing in a short text with just two names, all its words vote.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from inforce.core.documents import LONGEST_QUOTE, Passage
from inforce.renames.ballots import after_the_vote
from inforce.renames.cues import Force, pattern
from inforce.renames.mentions import Sentence
from inforce.renames.mood import speaks_of_a_ruling, speaks_of_names
from inforce.renames.pairs import Name, Pair
from inforce.renames.reading import MARKED_NAME, SPAN, Reading, stands, windows
from inforce.text import sentences
from inforce.text.names.forms import key_of

_LONGEST_REMARK = 12
_SHORT = 160

_WORTH_READING = r"""
    \b(?: re-?(?:nam|brand|titl|label|christen|badg|designat|word) | nam(?:e|ing) | call | term | say | known | refer
        | label | titled | word(?:ing)?\b | dubbed | go(?:es)?\ by | former | previously | f[./]?k[./]?a | n[ée]e\b
        | now\b | bec[oa]m | hence | here(?:by|after) | replac | supersed | succe(?:eds|ssor) | instead | rather
        | favou?r | everywhere | throughout | across | forward | fwd | used\ to | retir | dead | out[,.;:] | out\ with
        | is\ in\b | officially | turns?\ into | drop | ditch | scrap | go(?:ing)?\ with | (?:good)?bye | farewell
        | rip\b | no\ more | no\ longer | deprecat | banned | (?:old|was|before): | is\ the\ new | chang\w+\ to
        | way\ to | exist | \ done | prefer | wher(?:ever|e\ you)
        | place | takes\ over | should\ read | copy | mentions?\ of | s/ | substitut | shortened | trademark | spel
        | (?:landed|settled)\ on | from\ here | construed | lieu | started\ (?:life|out)
        | gone | sunset | forget | today | glossary | same\ (?:thing|feature) | (?:launch|ship|trad|lives?\ on)\w*\ as )
    | [-=>]> | [→⟶⇒➔➜➡⟹↦] | ~~ | [,(]\ ?not\b | \(was\b | s\ not\b | :arrow"""
_PLAINLY_RULED = (
    r"\ (?:call|called|calling|known\ as|named|referred\ to|say|saying|goes\ by|(?:is|are)\ now|becomes?|→)\ "
)


@dataclass(frozen=True, slots=True, kw_only=True)
class FoundRename:
    first: int
    last: int
    old: str
    new: str
    quote: str


def renames_in(text: str) -> list[FoundRename]:
    return find_renames([Passage(quote=sentence, line=1) for sentence in sentences.split(text)])


def find_renames(passages: Sequence[Passage]) -> list[FoundRename]:
    readings = [Reading(index, passage) for index, passage in enumerate(passages)]
    pairs = []
    for reading, window in windows(readings):
        if _is_worth_reading(reading.text):
            pairs += _pairs_from(reading, window)
    pairs = after_the_vote(pairs, readings)
    found: list[FoundRename] = []
    taken: set[tuple[int, int]] = set()
    said_at: dict[str, int] = {}
    for pair in sorted(pairs, key=lambda pair: pair.rank):
        first, last, old = pair.first.index, pair.last.index, pair.old.mention.name
        quote = " ".join(passage.quote for passage in passages[first : last + 1])
        is_repeat = key_of(old) in said_at and abs(said_at[key_of(old)] - first) <= SPAN
        if taken.isdisjoint((pair.old.place, pair.new.place)) and len(quote) <= LONGEST_QUOTE and not is_repeat:
            found.append(FoundRename(first=first, last=last, old=old, new=pair.new.mention.name, quote=quote))
            taken |= {pair.old.place, pair.new.place}
            said_at[key_of(old)] = first
    return sorted(found, key=lambda rename: rename.first)


def _is_worth_reading(text: str) -> bool:
    """Most sentences stop here. A short one with two marked names goes on whatever its other words are."""
    if len(text) <= _SHORT and len(pattern(MARKED_NAME).findall(text)) == 2:
        return True
    return bool(pattern(_WORTH_READING).search(text.lower()))


def _pairs_from(reading: Reading, window: dict[int, Reading]) -> list[Pair]:
    """Names in plain words are a last resort."""
    is_about_names = any(speaks_of_names(words) for words in (reading.sentence.whole, reading.setting))
    weakest = Force.HINT if is_about_names or speaks_of_a_ruling(reading.sentence.whole) else Force.SWAP
    for how in ("marked", "loose"):
        if how == "loose" and not is_about_names and not pattern(_PLAINLY_RULED).search(reading.sentence.whole):
            break
        readings = [other for other in window.values() if abs(other.index - reading.index) <= is_about_names]
        own = [name for other in readings for name in getattr(other, how) if name.force >= weakest]
        names = [name for other in window.values() for name in getattr(other, how)] if own else []
        if pairs := [pair for pair in _pairings(own, names) if _is_ruled(pair, names, window)]:
            return pairs
    return []


def _pairings(own: list[Name], names: list[Name]) -> Iterator[Pair]:
    for name in own:
        for other in names:
            if other.place != name.place and other.is_old != name.is_old:
                yield Pair(name, other) if name.is_old else Pair(other, name)


def _is_ruled(pair: Pair, names: list[Name], window: dict[int, Reading]) -> bool:
    indexes = range(pair.first.index, pair.last.index + 1)
    if any(index not in window for index in indexes):
        return False
    opening = window[pair.first.index]
    beside = [window[index].sentence for index in (indexes.start - 1, indexes.stop) if index in window]
    remarks = [sentence.whole for sentence in beside if not pair.plain and _is_remark(sentence)]
    own = " " + "".join(window[index].sentence.whole[1:] for index in indexes)
    span = "".join([opening.setting, own, *remarks])
    surroundings = "".join(reading.sentence.whole for reading in window.values())
    return pair.is_rename(span, surroundings, names) and stands(pair, window)


def _is_remark(sentence: Sentence) -> bool:
    """Short and with no name of its own, such as "That is the name", so it is about its neighbour."""
    return len(sentence.whole.split()) <= _LONGEST_REMARK and all(
        m.start == 0 and " " not in m.name for m in sentence.marked
    )
