"""Parts a rule from a one-off errand in the same sentence: "fix the model, money is always stored in cents"."""

import re
from collections.abc import Iterator

_FEWEST_WORDS = 3
_PAUSE = re.compile(
    r"(?:[,;]| [-–—]) (?:(?:and|so|but|also|then|now) )*| (?:and|so) (?:then )?(?=\w+ (?:it|that|this|the|our)\b)"
)
_ERRAND = re.compile(
    r"""(?:please\ |go\ and\ )? (?: (?:can|could|would|will)\ you | add | fix | update | remove | delete | write | put
      | record | note | document | save | rerun | redo | rewrite | move | change | revert | clean | take\ out ) \b""",
    re.VERBOSE | re.IGNORECASE,
)
# What follows these is the rule's own consequence, however much it sounds like an errand.
_OCCASION = re.compile(r"\b(?:if|when|whenever|unless|before|after|every time|each time|from now on)\b", re.IGNORECASE)


def splits(sentence: str) -> Iterator[tuple[str, str]]:
    """Each way to read the sentence as something that is kept, and an errand beside it."""
    for pause in _PAUSE.finditer(sentence):
        first, second = sentence[: pause.start()], sentence[pause.end() :]
        for kept, errand in ((first, second), (second, first)):
            is_apart = not _OCCASION.search(first) and not _OCCASION.search(errand)
            if is_apart and _ERRAND.match(errand) and len(kept.split()) >= _FEWEST_WORDS:
                yield kept, errand
