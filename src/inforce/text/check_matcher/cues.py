"""A check's cue: the words that a text must hold to go against it. Without them, a hook need read no further.

A cue is groups of words, of which the text needs one from each. The snapshot stores it as one string.
"""

from inforce.text.check_matcher.lines import LOOK_BACK, indent_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

WHOLE = "="  # before a word that counts only with no letter on either side
NEAR_A_DIGIT = "#"  # before a cue that counts only in `near_digits`
_COMMENTS = ("#", "//", "/*", "*", "<!--")


def of(groups: "Iterable[Iterable[str]]") -> str:
    """The cue that needs one word from each of these groups."""
    return "&".join(dict.fromkeys(" ".join(sorted(words)) for words in groups if words))


def is_in(cue: str, folded: str) -> bool:
    for group in cue.removeprefix(NEAR_A_DIGIT).split("&"):
        for word in group.split(" "):
            if _stands_alone(word[1:], folded) if word.startswith(WHOLE) else word in folded:
                break
        else:
            return False
    return True


def joined(text: str) -> str:
    """The text as a value's cue is looked for in it, since a name may part a word: ``time_out``, or "time out"."""
    return text.replace(".nvmrc", "node").replace("_", "").replace("-", "").replace(" out", "out")


def near_digits(lines: list[str], indexes: list[int]) -> str:
    """Those of these lines that hold a digit, with the line before each, and the keys and tables that enclose it."""
    numbered = {index for index in indexes if any(digit in lines[index] for digit in "0123456789")}
    if not numbered:
        return ""
    near = numbered | {index - 1 for index in numbered if index and "name:" in lines[index - 1]}
    enclosing: list[int] = []
    table: list[int] = []
    for index in range(max(0, min(numbered) - LOOK_BACK), max(numbered) + 1):
        bare = lines[index].strip()
        if not bare or (bare.startswith(_COMMENTS) and index not in numbered):
            continue
        depth = indent_of(lines[index])
        while enclosing and indent_of(lines[enclosing[-1]]) >= depth:
            enclosing.pop()
        if index in numbered:
            near.update(enclosing, table)
        enclosing.append(index)
        if bare[0] == "[" and bare[-1] == "]":
            table = [index]
    return "\n".join(lines[at] for at in near)


def _stands_alone(word: str, text: str) -> bool:
    """Whether the text has the word with no letter on either side."""
    at = -1
    while (at := text.find(word, at + 1)) >= 0:
        if not (text[at - 1 : at].isalpha() or text[at + len(word) : at + len(word) + 1].isalpha()):
            return True
    return False
