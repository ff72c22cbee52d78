"""Which of the listed cues a sentence shows."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product

from inforce.language import lexicon
from inforce.text.markup import plain_text
from inforce.text.quantities import find_quantities

_START, _QUANTITY, _END = "^", "#", "$"
_QUOTED = re.compile(r"""["“][^"“”]{25,600}["”]|`[^`]{1,300}`""")
_TOKEN = re.compile(r"[^\W_]+(?:'[a-z]+)?|#|[,:;—]|\s-\s")
_NAME = re.compile(r"[a-z] [A-Z]\w")
_NO_HEARSAY = re.compile(r"\b(?:says?|said|states|told) otherwise")
_LABEL = re.compile(
    r"(?:(?:final|my|our|new|team) )?(?:decision|decided|ruling|rule)(?::| [-–—]) \S+ \S", re.IGNORECASE
)
_ALTERNATIVES = re.compile(r"\(([^()]*)\)|(\S+)")
_ENDINGS = {"n't": "not", "'ll": "will", "'re": "are", "'ve": "have", "'m": "am", "'d": "would", "'s": "is"}
_SPELLED_OUT = dict(
    pair.split("=")
    for pair in """let's=let us,lets=let us,won't=will not,wont=will not,can't=can not,cant=can not,cannot=can not
    ,dont=do not,arent=are not,gonna=going to,gotta=have to,im=i am,ive=i have,weve=we have,thats=that is,r=are
    ,u=you,shan't=shall not,havent=have not,didnt=did not,doesnt=does not""".replace("\n    ", "").split(",")
)
_OFTEN_MISTYPED = (
    "always",
    "decided",
    "decision",
    "forward",
    "everything",
    "everywhere",
    "should",
    "going",
    "dropping",
)


@lru_cache(maxsize=512)
def cues(quote: str) -> frozenset[str]:
    words = _words(quote)
    found = _listed_in(words)
    text = plain_text(quote)
    if _QUANTITY in words:
        found.add("quantity")
    if text.rstrip("!)\"”'").endswith("?"):
        found.add("question")
    if sum(len(part) for part in _QUOTED.findall(text)) > len(text) / 3:
        found.add("quotation")
    if _LABEL.match(text):
        found.add("labels a decision")
    if _NAME.search(text):
        found.add("name")
    if text.endswith(":"):
        found.add("introduces")
    return frozenset(found)


def opening_cues(quote: str) -> set[str]:
    """Those of its first clause, unless a later one decides after all: "Suppose so, but from now on ..."."""
    words = _words(quote)
    pause = words.index(_END) + 1
    if "but" in quote.split() and _listed_in(words[pause:]) & {"lasting", "we will", "let us", "changes", "decided"}:
        return set()
    return _listed_in(words[:pause])


def _listed_in(words: list[str]) -> set[str]:
    return {name for name, phrases in _phrases().items() if any(phrases.find(words))}


def _words(quote: str) -> list[str]:
    """Words in quotation marks or backticks are someone else's, so they give no cues."""
    text = plain_text(_NO_HEARSAY.sub("otherwise", _QUOTED.sub("it", quote))).replace("’", "'").replace(_QUANTITY, " ")
    for quantity in reversed(find_quantities(text)):
        text = f"{text[: quantity.start]} {_QUANTITY} {text[quantity.end :]}"
    words = [_START]
    for token in _TOKEN.findall(text.lower()):
        if token[0].isalnum() or token == _QUANTITY:
            if words[-1] != _START or token not in lexicon.listed("capture", "filler"):
                words += _spelled_out(token)
        elif words[-1] != _START:
            words += [_END, _START]
    return [*words, _END]


def _spelled_out(word: str) -> list[str]:
    if word in _SPELLED_OUT:
        return _SPELLED_OUT[word].split()
    for ending, meaning in _ENDINGS.items():
        if word.endswith(ending):
            return [word.removesuffix(ending), meaning]
    return [_slips().get(word, word)]


@cache
def _slips() -> dict[str, str]:
    """Two letters swapped, or one left out of the middle."""
    return {
        slip: word
        for word in _OFTEN_MISTYPED
        for at in range(1, len(word) - 1)
        for slip in (word[:at] + word[at + 1] + word[at] + word[at + 2 :], word[:at] + word[at + 1 :])
    }


@cache
def _phrases() -> dict[str, lexicon.Phrases[bool]]:
    return {
        name: lexicon.Phrases((words, True) for pattern in lexicon.listed("capture", name) for words in _runs(pattern))
        for name in lexicon.sections("capture")
        if name not in ("filler", "follow-up")
    }


def _runs(pattern: str) -> Iterator[tuple[str, ...]]:
    choices = [(either or word).split("|") for either, word in _ALTERNATIVES.findall(pattern)]
    return (tuple(" ".join(chosen).split()) for chosen in product(*choices))
