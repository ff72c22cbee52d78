"""While a sentence is parsed, each code span is masked, so that its words are not taken for the sentence's."""

import re

from inforce.text.negation_words import DENIALS

SPAN = r"§\d+§"  # a mask, which holds the index of its code span
# The tokeniser would cut up `--no-verify` and `src/*.py`, and here a word may be just such a thing.
WORD = re.compile(r"[^\s,;]+")
DENIAL = "|".join(sorted(DENIALS - {"t"}))  # "n't" is spelt out before a clause is read


def is_span(word: str) -> bool:
    return bool(re.fullmatch(SPAN, word))


def is_marked_as_code(word: str) -> bool:
    """Whether the word was in backticks, or has the shape of code, as ``os.walk`` and ``forwardRef`` do."""
    return is_span(word) or bool(re.search(r"\w[(._/]|[a-z][A-Z]", word))


def unmasked(text: str, spans: list[str]) -> str:
    """The text with its code spans put back."""
    return re.sub(SPAN, lambda mask: spans[int(mask[0][1:-1])], text)
