"""Which words of one sentence the other has too, under any of their usual guises."""

from functools import lru_cache
from itertools import pairwise

from inforce.language.reading import Reading
from inforce.language.reading.words import Part, Word, stem

_NEGATING = ("un", "non", "in", "im", "dis", "ir", "il")


def unmatched(side: Reading, other: Reading) -> list[Word]:
    theirs = [word for word in other.words if word.part not in (Part.GRAMMAR, Part.QUANTITY)]
    known = {word.key for word in theirs} | {word.stem for word in theirs}
    own = [word for word in side.words if word.nominal and word.key not in known and word.stem not in known]
    if not own:
        return own
    known |= {
        stem(part) for word in theirs if not word.choice and word.key not in side.keys for part in word.text.split()
    }
    known |= {stem(first.text + second.text) for first, second in pairwise(other.words)}
    known |= {word.stem for pair in (*opposite_forms(side, other), *opposite_forms(other, side)) for word in pair}
    covered = _compounded(side, known) | _abbreviated(side, other)
    initials = "".join(word.text[0] for word in theirs)
    return [
        word
        for word in own
        if id(word) not in covered
        and word.stem not in known
        and not (_is_acronym(word, side) and word.text.removesuffix("s") in initials)
        and not any(_clipped(word, their) for their in theirs)
        and not _partly_known(word, known)
    ]


def opposite_forms(side: Reading, other: Reading) -> list[tuple[Word, Word]]:
    """ "Unencrypted" in one and "encrypted" in the other."""
    stems = {word.stem: word for word in other.words if word.part is not Part.GRAMMAR}
    return [
        (word, stems[root])
        for word in side.words
        if word.part is Part.CONTENT and word.stem not in stems
        for root in _without_negating_affix(word.text)
        if root in stems
    ]


@lru_cache(maxsize=10_000)
def _without_negating_affix(word: str) -> list[str]:
    roots = [*(word.removeprefix(prefix) for prefix in _NEGATING), word.removesuffix("less")]
    return [stem(root) for root in roots if 3 < len(root) < len(word)]


def _compounded(side: Reading, known: set[str]) -> set[int]:
    pairs = (pair for pair in pairwise(side.words) if stem(pair[0].text + pair[1].text) in known)
    return {id(word) for pair in pairs for word in pair}


def _abbreviated(side: Reading, other: Reading) -> set[int]:
    """The words that the other sentence gives by their initials."""
    spelled = [word for word in side.words if word.part not in (Part.GRAMMAR, Part.QUANTITY)]
    initials = "".join(word.text[0] for word in spelled)
    found: set[int] = set()
    for word in other.words:
        if _is_acronym(word, other) and (at := initials.find(word.text)) >= 0:
            found.update(map(id, spelled[at : at + len(word.text)]))
    return found


def _is_acronym(word: Word, side: Reading) -> bool:
    return word.name and 1 < len(word.text) < 6 and side.text[word.start : word.end].removesuffix("s").isupper()


def _clipped(word: Word, other: Word) -> bool:
    """ "Deployer" and "deploy", "prop" and "property"."""
    short, long = sorted((word.stem, other.stem), key=len)
    plain = not (word.choice or other.choice or (word.name and other.name)) and long.isalpha()
    return plain and 4 <= len(short) < len(long) - 1 and long.startswith(short)


def _partly_known(word: Word, known: set[str]) -> bool:
    parts = word.text.split()
    return (
        len(parts) > 1
        and not word.choice
        and all(stem(part) in known or (len(part) < 4 and part not in ("in", "out")) for part in parts)
    )
