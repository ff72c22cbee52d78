"""Numbers in digits or in words."""

from inforce.text.quantities.tokens import Tokens
from inforce.text.quantities.units import MULTIPLES, NUMBERS

_MOST_DIGITS = 24
_MOST_WORDS = 12


def read_number(tokens: Tokens, at: int) -> tuple[float, int] | None:
    """The value, and the last token that it takes."""
    if tokens[at][:1].isdecimal():
        return _in_digits(tokens, at)
    if tokens[at] in NUMBERS or (tokens[at] == "a" and tokens[at + 1] in MULTIPLES):
        return _in_words(tokens, at)
    return None


def _in_digits(tokens: Tokens, at: int) -> tuple[float, int] | None:
    word = tokens[at]
    whole, comma, rest = word.partition(",")
    if comma and len(rest) < 3:  # a decimal comma: "2,5"
        word = f"{whole}.{rest}"
    word = word.replace(",", "")
    if ":" in word or word.count(".") > 1 or len(word) > _MOST_DIGITS:
        return None
    while tokens[at + 1] == "_" and len(tokens[at + 2]) == 3 and tokens[at + 2].isdecimal() and len(word) < 16:
        word, at = word + tokens[at + 2], at + 2
    if tokens[at + 1] in MULTIPLES:
        return float(word) * MULTIPLES[tokens[at + 1]], at + 1
    if tokens.written(at + 1) == "M":
        return float(word) * 1e6, at + 1
    if tokens[at + 1] == "bn":
        return float(word) * 1e9, at + 1
    return float(word), at


def _in_words(tokens: Tokens, at: int) -> tuple[float, int]:
    total = 0.0  # the thousands and millions so far
    group = float(NUMBERS.get(tokens[at], 1))  # what has come since
    last = at
    while last - at < _MOST_WORDS:
        joined = tokens[last + 1] == "-" or (tokens[last + 1] == "and" and tokens[last] in MULTIPLES)
        following = last + 2 if joined else last + 1
        word = tokens[following]
        if word in MULTIPLES:
            group *= MULTIPLES[word]
            if MULTIPLES[word] >= 1000:
                total += group
                group = 0.0
        elif word in NUMBERS and (tokens[last] in MULTIPLES or (group % 100 >= 20 and NUMBERS[word] < 10)):
            group += NUMBERS[word]
        else:
            break
        last = following
    if tokens.phrase(last + 1, last + 3) == "and a half":
        return total + group + 0.5, last + 3
    repeated_in_digits = tokens[last + 1] == "(" and tokens[last + 2].isdecimal() and tokens[last + 3] == ")"
    return total + group, last + 3 if repeated_in_digits else last
