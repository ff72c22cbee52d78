"""The tokeniser: where a word begins and ends, and the terms that words give.

The hook imports this on every prompt, so it does without re. Stored indexes hold these terms:
raise ``REVISION`` whenever the output changes.
"""

from inforce.text.negation_words import NEGATIONS

REVISION = 2

STOP_WORDS = frozenset(
    """a about am an and any are as at be been being but by can could d did do does doing for from had has have
    having he her here him his how i if in into is it its just ll m may me might must my of on onto or our ours re s
    shall she should so some such t than that the their them then there these they this those to us ve very was we
    were what when where whether which while who whom whose why will with would you your yours""".split()  # noqa: SIM905
)

_IRREGULAR = dict(
    pair.split(":")
    for pair in """began:begin begun:begin bought:buy brought:bring built:build children:child chose:choose
    chosen:choose drove:drive flew:fly flown:fly froze:freeze frozen:freeze gave:give given:give goes:go going:go
    gone:go got:get held:hold kept:keep laid:lay lent:lend lost:lose made:make met:meet paid:pay noted:note
    people:person ran:run retention:retain said:say sent:send shown:show sold:sell spent:spend stolen:steal
    submission:submit taken:take told:tell took:take used:use using:use went:go worn:wear
    written:write wrote:write""".split()  # noqa: SIM905
)
# Each ending, what it leaves behind, and the fewest letters that must come before it.
_DERIVATIONS = (
    ("ification", "ifi", 3),
    ("ibiliti", "", 4),
    ("abiliti", "", 4),
    ("ation", "at", 3),
    ("ment", "", 3),
    ("ness", "", 4),
    ("tion", "t", 4),
    ("sion", "s", 5),
    ("ibl", "", 4),
    ("abl", "", 4),
    ("anc", "", 5),
    ("iti", "", 5),
    ("al", "", 5),
    ("li", "", 4),
    ("at", "", 5),
)
_SYMBOL_NAMES = (("c++", "cplusplus "), ("c#", "csharp "), ("f#", "fsharp "))
_EMOJI_MARKS = "\ufe0e\ufe0f\u20e3"  # Unicode counts them among the accents
# Thai and Lao, Myanmar, Khmer, kana, Han and Hangul: words are not set apart, or carry their particles.
_UNSPACED = (
    ("\u0e00", "\u0eff"),
    ("\u1000", "\u109f"),
    ("\u1780", "\u17ff"),
    ("\u3005", "\u30ff"),
    ("\u3400", "\u9fff"),
    ("\uac00", "\ud7af"),
    ("\U00020000", "\U0003ffff"),
)
_LONGEST_WORD = 64
_MOST_REMEMBERED = 50_000


class _Breaks(dict[int, int]):
    """A table for ``str.translate`` that turns into a space whatever is no part of a word. It fills as it is used."""

    def __missing__(self, code: int) -> int:
        self[code] = code if _is_in_a_word(chr(code)) else ord(" ")
        return self[code]


_breaks = _Breaks()
_stems: dict[str, str] = {}


def split(text: str) -> list[str]:
    """The words as they are written: each run of letters, digits and their accents."""
    return text.translate(_breaks).split()


def placed(text: str) -> list[tuple[str, int, int]]:
    """Each word of ``split``, with its start and end."""
    found, end = [], 0
    for word in split(text):
        start = text.find(word, end)
        end = start + len(word)
        found.append((word, start, end))
    return found


def compounds(text: str, joiners: str) -> list[tuple[int, int]]:
    """The start and end of each word of ``split``, taking as one those with a single joiner between: ``3.11``."""
    spans: list[tuple[int, int]] = []
    for _, start, end in placed(text):
        is_joined = spans and start == spans[-1][1] + 1 and text[start - 1] in joiners
        spans.append((spans.pop()[0] if is_joined else start, end))
    return spans


def phrase(text: str) -> str:
    """The words in lower case with one space between them, for a pattern to match."""
    return " ".join(split(text.lower()))


def terms(text: str) -> list[str]:
    """The stems of the words that carry meaning, in order and with repeats. None holds a space or punctuation."""
    return [stem(word) for word in words(text) if word not in STOP_WORDS]


def words(text: str) -> list[str]:
    """Lower-case words without accents. Scripts that use no spaces come as overlapping pairs of characters."""
    text = text.lower() if text.isascii() else _fold(text)
    for symbol, name in _SYMBOL_NAMES:
        text = text.replace(symbol, name)
    found: list[str] = []
    for word in split(text):
        if is_unspaced(word):
            found += [word[start : start + 2] for start in range(max(1, len(word) - 1))]
        elif word[0].isdigit() and (unit := word.lstrip("0123456789")) and unit != word:
            found += [word[: -len(unit)][:_LONGEST_WORD], unit[:_LONGEST_WORD]]
        else:
            found.append(word[:_LONGEST_WORD])
    return found


def row(text: str) -> list[str]:
    """Stems in order. Stop words and negations stay, as they are, since they show what belongs together."""
    found = [word for word in words(spaced(text)) if word != "s"]
    return [word if word in STOP_WORDS or word in NEGATIONS else stem(word) for word in found]


def cue(term: str) -> str:
    """Enough of a term to look it up by, whether it is written as one word or two."""
    return term[:3]


def spaced(text: str) -> str:
    """The text with ``rollbackWindow`` as two words; ``split`` already parts ``rollback_window``."""
    if text[1:].islower():
        return text
    return "".join(
        f" {letter}" if letter.isupper() and before.islower() and after.islower() else letter
        for before, letter, after in zip(" " + text, text, text[1:] + " ", strict=False)
    )


def stem(word: str) -> str:
    """What the English forms of one lower-case word share: approves, approved and approval give ``approv``."""
    found = _stems.get(word)
    if found is None:
        if len(_stems) >= _MOST_REMEMBERED:
            _stems.clear()
        found = _stems[word] = _stem(word)
    return found


def is_unspaced(word: str) -> bool:
    return word[0] >= "\u0e00" and any(first <= word[0] <= last for first, last in _UNSPACED)


def _is_in_a_word(character: str) -> bool:
    if character.isascii():
        return character.isalnum()
    import unicodedata

    return unicodedata.category(character)[0] in "LMN" and character not in _EMOJI_MARKS


def _stem(word: str) -> str:
    word = _IRREGULAR.get(word, word)
    if len(word) < 3 or not (word.isascii() and word.isalpha()):
        return word
    word = _plain_ending(_uninflected(word))
    for ending, left, fewest in _DERIVATIONS:
        if word.endswith(ending) and len(word) - len(ending) >= fewest:
            word = _plain_ending(word[: -len(ending)] + left)
    return word


def _uninflected(word: str) -> str:
    if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "sis")):
        word = word[:-1]
    for ending in ("ing", "ed"):
        root = word.removesuffix(ending)
        if root != word and len(root) > 2 and not word.endswith("eed") and any(vowel in root for vowel in "aeiouy"):
            return root
    return word[:-1] if word.endswith("greed") else word


def _plain_ending(word: str) -> str:
    """Drop the spelling changes that endings bring: a silent e, a doubled consonant, y for i."""
    if len(word) > 3 and word[-1] == "e" and word != "note":
        word = word[:-1]
    if len(word) > 3 and word[-1] == word[-2] and word[-1] not in "aeiousf":
        word = word[:-1]
    return word[:-1] + "i" if word[-1] == "y" and word[-2] not in "aeou" else word


def _fold(text: str) -> str:
    import unicodedata

    kept, unspaced = [], False
    for letter in unicodedata.normalize("NFKC", text).casefold():
        if letter.isascii():
            kept.append(" " + letter if unspaced else letter)
            unspaced = False
        elif not _is_in_a_word(letter):
            kept.append("" if letter == "\u00ad" else " ")
        elif not "\u0300" <= letter <= "\u036f":
            was_unspaced, unspaced = unspaced, is_unspaced(letter)
            bare = unicodedata.normalize("NFD", letter)[0] if letter < "\u0400" else letter
            kept.append(bare if was_unspaced == unspaced else " " + bare)
    return "".join(kept)
