"""Small edits to a real sentence, of the kinds that a page's history shows. Each gives None where it does not apply."""

import random
import re

from inforce.language.pair_model import CONFLICT, NEITHER, SAME
from inforce.text.quantities import find_quantities

_MODAL = re.compile(r"\b(must|should|will|may|is|are)( not\b)?(?= \w)")
_REWORDINGS = {"must": "has to", "do not": "don't", "Do not": "Never", "We use": "We rely on", "ensure": "make sure"}
_ADDITIONS = (
    " Ask in the team channel if in doubt.",
    " See the linked page for details.",
    " This is checked in review.",
)


def _other_value(text: str, chance: random.Random) -> str | None:
    numbers = [
        (quantity.start + digits.start(), quantity.start + digits.end())
        for quantity in find_quantities(text)
        for digits in list(re.finditer(r"\d+", quantity.text))[-1:]
        if not quantity.bare
    ]
    if not numbers:
        return None
    start, end = chance.choice(numbers)
    value = int(text[start:end])
    return f"{text[:start]}{chance.choice([value + 1, value + 2, value * 2 or 5, value // 2 or 3])}{text[end:]}"


def _other_polarity(text: str, _chance: random.Random) -> str | None:
    modal = _MODAL.search(text)
    if modal is None or re.search(r"(?i)\b(?:if|when|unless|that|which)\b", text[: modal.start()]):
        return None
    return f"{text[: modal.end(1)]}{'' if modal[2] else ' not'}{text[modal.end() :]}"


def _reworded(text: str, _chance: random.Random) -> str | None:
    return next((text.replace(old, new, 1) for old, new in _REWORDINGS.items() if old in text), None)


def _added_to(text: str, chance: random.Random) -> str:
    return text + chance.choice(_ADDITIONS)


# Each edit, the label that it gives the pair, and how many to draw from one repository.
EDITS = ((_other_value, CONFLICT, 3), (_other_polarity, CONFLICT, 1), (_reworded, SAME, 1), (_added_to, NEITHER, 1))
