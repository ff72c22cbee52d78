"""A check's cue: the words that a text must hold to go against it. Looking for them spares a hook the readers.

A cue is groups of words, of which the text needs one from each. The snapshot stores it as one string.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

WHOLE = "="  # before a word that counts only with no letter on either side
NEAR_A_DIGIT = "#"  # before a group that counts only in `near_digits`
REACH = 8  # how many lines above a value its key or heading is looked for


def group(words: "Iterable[str]", mark: str = "") -> str:
    return mark + " ".join(sorted(words))


def all_of(groups: "Iterable[str]") -> str:
    return "&".join(dict.fromkeys(filter(None, groups)))


def is_in(cue: str, folded: str, near_a_digit: str | None = None) -> bool:
    for words in cue.split("&"):
        text = near_a_digit if near_a_digit is not None and words.startswith(NEAR_A_DIGIT) else folded
        for word in words.removeprefix(NEAR_A_DIGIT).split(" "):
            if _stands_alone(word[1:], text) if word.startswith(WHOLE) else word in text:
                break
        else:
            return False
    return True


def near_digits(lines: list[str], indexes: list[int]) -> str:
    """Those of these lines that hold a digit, each with the lines just above it that may name its value."""
    near = set()
    for index in indexes:
        if any(digit in lines[index] for digit in "0123456789"):
            above = range(max(0, index - REACH), index)
            near |= {index, *(at for at in above if _may_name(lines[at], lines[index]))}
    return "\n".join(lines[at] for at in near)


def _may_name(earlier: str, line: str) -> bool:
    """Whether it could be an enclosing key or table, or the ``name:`` that goes with a ``value:``."""
    is_less_indented = len(earlier) - len(earlier.lstrip()) < len(line) - len(line.lstrip())
    return is_less_indented or earlier.lstrip().startswith("[") or "name:" in earlier or earlier.rstrip().endswith(":")


def _stands_alone(word: str, text: str) -> bool:
    at = -1
    while (at := text.find(word, at + 1)) >= 0:
        if not (text[at - 1 : at].isalpha() or text[at + len(word) : at + len(word) + 1].isalpha()):
            return True
    return False
