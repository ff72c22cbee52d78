"""What a claim's title and headings add to its sentence."""

from dataclasses import dataclass
from functools import lru_cache

from inforce.core.claims import Claim
from inforce.language.reading import Reading, read
from inforce.language.reading.words import Part, phrases
from inforce.language.scope import Scope, setting_of

_LONGEST_NAME = 5


@dataclass(frozen=True, slots=True)
class Surroundings:
    scope: Scope = Scope()  # noqa: RUF009
    topic: frozenset[str] = frozenset()  # the meanings of all the words over it
    nearest: frozenset[str] = frozenset()  # those of the nearest heading that says anything
    title: frozenset[str] = frozenset()
    names: frozenset[str] = frozenset()  # of the product, team or role that the page or section is for


@dataclass(frozen=True, slots=True)
class Placed:
    reading: Reading
    around: Surroundings = Surroundings()  # noqa: RUF009

    def mentions(self, keys: frozenset[str]) -> bool:
        return not keys.isdisjoint(self.around.topic) or any(word.key in keys for word in self.reading.words)


def placed(claim: Claim) -> Placed:
    headings = (claim.source.title if claim.source else "", *claim.headings)
    return Placed(read(claim.statement), _surroundings(headings, setting_of(claim)))


def set_apart(a: Placed, b: Placed) -> str | None:
    """Why the places of two sentences show that they are about different things."""
    sides = ((a, b), (b, a))
    if all(x.around.names and not y.mentions(x.around.names) for x, y in sides):
        return "their headings name different products, teams or roles"
    if all((topical := x.around.title & x.reading.keys) and not y.mentions(topical) for x, y in sides):
        return "each is about the subject of its own source"
    leaning = len(a.reading.keys & b.reading.keys) < 2
    if leaning and all(x.around.nearest and not y.mentions(x.around.nearest) for x, y in sides):
        return "they take different subjects from their headings"
    return None


@lru_cache(maxsize=4096)
def _surroundings(headings: tuple[str, ...], scope: Scope) -> Surroundings:
    keys = [_keys(heading) for heading in headings]
    return Surroundings(
        scope,
        topic=frozenset().union(*keys),
        nearest=next((found for found in reversed(keys) if found), frozenset()),
        title=keys[0],
        names=frozenset().union(*map(_names, headings)),
    )


@lru_cache(maxsize=4096)
def _keys(heading: str) -> frozenset[str]:
    words = (word for word in read(heading).words if word.part is Part.CONTENT and not word.text.isdigit())
    return frozenset(word.key for word in words if (word.stem,) not in phrases("document").meanings)


@lru_cache(maxsize=4096)
def _names(heading: str) -> frozenset[str]:
    """ "Backend engineer", "Atlas runbook" and "Python" name one; "Use Redis for caching" does not."""
    words = read(heading).words
    if not 0 < len(words) <= _LONGEST_NAME or any(
        word.verb or word.part in (Part.VERB, Part.GRAMMAR) for word in words
    ):
        return frozenset()
    if (words[-1].stem,) in phrases("entity").meanings and not words[-1].text.endswith("s"):
        return _keys(heading) - {words[-1].key} - {"senior", "junior"}
    return frozenset(word.key for word in words if word.choice not in ("", "party") and word.key in _keys(heading))
