"""Weigh every word around two names, for the rulings that no cue spells out.

The weights are those of a linear model over the words with the names masked. `scripts/fit_renames.py` fits them.
"""

import json
import math
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

from inforce.renames.cues import FORMER, KIND, RENAME, TERM, Force, forces_of, pattern
from inforce.renames.kinds import is_other_change, read_as_names
from inforce.renames.mood import speaks_of_change, speaks_of_names
from inforce.renames.pairs import Name, Pair
from inforce.renames.words import GRAMMAR

WEIGHTS = Path(__file__).with_name("weights.json")
_NEAR = 5
_CLAUSE_ENDS = frozenset(".;!?§")
_ARTICLES = frozenset(("the", "a", "an", "our"))

# A word also counts as its class, so one that no fitted case holds still has a weight.
_CLASSES = {
    "RENAME": rf"{RENAME} | reword\w*",
    "NAME": rf"{TERM} | naming | glossary | vocab\w* | trademark\w* | placeholder | nickname | jargon | lingo | slang",
    "CALL": r"""call(?:s|ed|ing)? | named | known? | knew | refer\w* | say(?:s|ing)? | said | writ(?:e|es|ing|ten)
        | reads? | labell?ed | titled | (?:re)?dub\w* | termed | branded | spel\w+ | mention\w* | christen\w* | hear""",
    "TEXT": r"""copy | docs | documentation | ui | strings | text | materials? | slides | decks? | screens | signs
        | templates | website | print | communications | every(?:where|thing) | throughout | across | anywhere
        | wherever | \w+-facing""",
    "RETIRE": r"""(?:retir|drop|kill|scrap|ditch|deprecat|sunset|abandon|phas|shelv|stop|avoid|outgr|disappear|remov
        |withdraw|discontinu|purg|scrub|ceas)\w* | ban(?:ned|ning)? | axed? | dead | gone | history | out | off | away
        | forget | (?:good)?bye | farewell | rip | los(?:es?|t) | bin | dies | quit""",
    "FAULT": r"(?:confus|mislead|hate|dislik|clash|conflict)\w* | bad(?:ly)? | poor(?:ly)? | wrong | incorrect | vague",
    "PAST": rf"{FORMER} | was | were | formerly | previously | originally | currently | still | once | codename",
    "NOT": r"no | not | never | nobody | longer | anymore",
    "ADOPT": r"""(?:adopt|cho[o]?s|pick|prefer|settl|standardi[sz]|consolidat|introduc|launch|relaunch|ship|favou?r)\w*
        | us(?:e|ing) | win(?:s|ner|ning)? | won | landed | hello | welcome | meet""",
    "CHOSEN": r"new | official(?:ly)? | canonical | correct | proper | real | right | replacement | successor",
    "CHANGE": r"(?:chang|switch|swap|updat|mov|migrat|turn|bec[oa]m|convert|transition|fix)\w* | →",
    "REPLACE": r"replac(?:e|es|ed|ing) | supersed\w+ | succeeds | instead | rather | place",
    "NOW": r"now | hence\w+ | here\w* | forwards? | onwards? | today | effective | starting | future | immediately",
    "RULE": r"(?:decid|decision|agree|approv|rul(?:ed|ing)|resolv|confirm|vote)\w* | final | sign-off | signed",
    "WILL": r"will | shall | should | must | needs? | going | please | let",
    "BE": r"is | are | be | being | been | =",
    "KIND": KIND,
    "MARK": r"[.,;:!()-]",
}
_OF_NAMING = frozenset(("RENAME", "NAME", "CALL"))
_OF_A_BREAK = frozenset(("RETIRE", "FAULT", "PAST", "CHOSEN", "CHANGE", "REPLACE", "NOW"))
_OF_CHANGE = _OF_A_BREAK | {"ADOPT", "RULE"}
_CLASS = "|".join(f"(?P<{name}>{words})" for name, words in _CLASSES.items())


def has_evidence(pair: Pair, words: str) -> bool:
    """Any decision is agreed or adopted, so with no word about naming something has to end. Lone words need one."""
    if is_about_naming(words):
        return speaks_of_change(words) or not _classes_in(words).isdisjoint(_OF_CHANGE)
    return " " in pair.old.mention.name + pair.new.mention.name and not _classes_in(words).isdisjoint(_OF_A_BREAK)


def is_about_naming(words: str) -> bool:
    return speaks_of_names(words) or not _classes_in(words).isdisjoint(_OF_NAMING)


def chance(pair: Pair, words: str) -> float:
    """That the text renames the old name to the new, against the reverse and against no rename at all."""
    weights = _weights()
    forward, backward = (
        math.exp(sum(weights.get(feature, 0.0) for feature in features(old, new, words)))
        for old, new in ((pair.old, pair.new), (pair.new, pair.old))
    )
    return forward / (1 + forward + backward)


def features(old: Name, new: Name, words: str) -> set[str]:
    order = "old first" if old.place < new.place else "new first"
    classes = _classes_in(words)
    facts = {
        order: True,
        f"{order}, apart": old.index != new.index,
        "speaks of names": speaks_of_names(words),
        "speaks of change": speaks_of_change(words),
        "other change": is_other_change(old.mention, new.mention),
        "read as names": read_as_names(old.mention, new.mention, Force.SWAP),
        "naming and change": bool(classes & _OF_NAMING and classes & _OF_CHANGE),
    }
    found = {fact for fact, holds in facts.items() if holds} | {f"has {kind}" for kind in classes}
    other_words = sum(word.isalpha() and word not in GRAMMAR and not _class_of(word) for word in words.split())
    found |= {f"over {count} other words" for count in (0, 2, 4, 6) if other_words > count}
    found |= {f"has {word}" for word in words.split() if word in GRAMMAR}
    for part, name in (("old", old), ("new", new)):
        found |= {f"{part} {feature}" for feature in _surroundings(name)}
    return found


def _surroundings(name: Name) -> Iterator[str]:
    as_old, as_new = forces_of(name.sentence, name.mention)
    yield f"cue for old {as_old.name}"
    yield f"cue for new {as_new.name}"
    yield f"opens a clause {name.opens_clause}, closes one {name.closes_clause}"
    before, after = name.before.split()[::-1], name.after.split()
    if before and before[0] in _ARTICLES:
        yield "has an article"
    for side, words in (("after", before), ("before", after)):
        near = _within_clause([word for word in words if word not in _ARTICLES][:_NEAR])
        kinds = [_class_of(word) or (word if word in GRAMMAR or not word.isalpha() else "OTHER") for word in near]
        yield from (f"{side} {word}" for word in (*near, *kinds))
        yield from (f"just {side} {' '.join(each[:size])}" for each in (near, kinds) for size in (1, 2))


def _within_clause(words: list[str]) -> list[str]:
    end = next((index for index, word in enumerate(words) if word in _CLAUSE_ENDS), len(words))
    return [*words, "."][: end + 1] if len(words) < _NEAR else words[: end + 1]


def _classes_in(words: str) -> set[str]:
    return {kind for word in words.split() if (kind := _class_of(word))}


@lru_cache(maxsize=4096)
def _class_of(word: str) -> str | None:
    match = pattern(_CLASS).fullmatch(word)
    return match.lastgroup if match else None


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    return weights
