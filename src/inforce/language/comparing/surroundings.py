"""What a claim's title and headings add to its sentence."""

from dataclasses import dataclass, field
from functools import lru_cache

from inforce.core.claims import Claim
from inforce.language.lexicon import listed
from inforce.language.reading import Reading, read
from inforce.language.reading.gist import gist
from inforce.language.reading.words import Part, phrases
from inforce.language.scope import Scope, setting_of
from inforce.text import words as plain

_LONGEST_NAME = 5


@dataclass(frozen=True, slots=True)
class Surroundings:
    scope: Scope = field(default_factory=Scope)
    topic: frozenset[str] = frozenset()  # the meanings of all the words over it
    nearest: frozenset[str] = frozenset()  # those of the nearest heading that says anything
    title: frozenset[str] = frozenset()
    role: frozenset[str] = frozenset()  # the job that its title names
    names: frozenset[str] = frozenset()  # of the product, team or role that the page or section is for


@dataclass(frozen=True, slots=True)
class Placed:
    reading: Reading
    around: Surroundings = Surroundings()


def set_apart(a: Claim, b: Claim) -> str | None:
    """Why the places of two claims show that they are about different things."""
    if a.path is None or b.path is None:
        return _names_another(a, b) or _names_another(b, a)
    if a.path == b.path and a.context and a.context[:1] == b.context[:1]:
        return "they are items of one list or table"
    around = surroundings_of(a), surroundings_of(b)
    said = set(gist(a.statement).words), set(gist(b.statement).words)

    def each_alone_has(ours: frozenset[str], theirs: frozenset[str]) -> bool:
        return bool(ours and theirs) and not (
            ours & (said[1] | around[1].topic) or theirs & (said[0] | around[0].topic)
        )

    if around[0].role and around[1].role and around[0].role != around[1].role:
        return "their sources describe different roles"
    if each_alone_has(around[0].names, around[1].names):
        return "their headings name different products, teams or roles"
    if each_alone_has(around[0].title & said[0], around[1].title & said[1]):
        return "each is about the subject of its own source"
    if _are_parallel(a, b):
        return "their headings name different cases"
    attributes = set(gist(a.statement).attributes).intersection(gist(b.statement).attributes)
    if len(said[0] & said[1]) + len(attributes) / 2 < 2 and each_alone_has(around[0].nearest, around[1].nearest):
        return "they take different subjects from their headings"
    return None


def _names_another(written: Claim, decided: Claim) -> str | None:
    """The sentence is about the one thing that its page is named after, and the decision names something else."""
    title, said = surroundings_of(written).title, gist(decided.statement).words
    if len(title) == 1 and title <= set(gist(written.statement).words) and title.isdisjoint(said):
        others = (word for word in read(decided.statement).words if word.part is Part.CONTENT and not word.choice)
        if any((word.name or word.opens) and word.key not in gist(written.statement).words for word in others):
            return "one is about the subject of its source, which the other does not name"
    return None


def _are_parallel(a: Claim, b: Claim) -> bool:
    """ "Personal travel" and "Business travel"."""
    one, other = (" ".join(claim.headings[-1:]).lower().split() for claim in (a, b))
    if len(one) != len(other) or len(one) < 2 or one[1:] != other[1:]:
        return False
    return (
        one[0].isalpha() and one[0] not in b.statement.lower() and other[0] not in a.statement.lower() and one != other
    )


def surroundings_of(claim: Claim) -> Surroundings:
    return _surroundings((claim.source.title if claim.source else "", *claim.headings), setting_of(claim))


@lru_cache(maxsize=4096)
def _surroundings(headings: tuple[str, ...], scope: Scope) -> Surroundings:
    keys = [_keys(heading) for heading in headings]
    return Surroundings(
        scope,
        topic=frozenset().union(*keys),
        nearest=next((found for found in reversed(keys) if found), frozenset()),
        title=keys[0],
        role=_role(headings[0]),
        names=frozenset().union(*map(_names, headings)),
    )


@lru_cache(maxsize=4096)
def _keys(heading: str) -> frozenset[str]:
    words = (word for word in read(heading).words if word.part is Part.CONTENT and not word.text.isdigit())
    return frozenset(word.key for word in words if (word.stem,) not in phrases("document").meanings)


def _role(title: str) -> frozenset[str]:
    words = plain.words(title.rpartition(":")[2].partition(" (")[0].partition(" - ")[0])
    is_role = 0 < len(words) <= _LONGEST_NAME + 2 and (
        words[-1] in listed("words", "role") or words[:2] == ["head", "of"]
    )
    return frozenset(words if is_role else ())


@lru_cache(maxsize=4096)
def _names(heading: str) -> frozenset[str]:
    """ "Backend engineer", "Atlas runbook" and "Python" name one; "Use Redis for caching" does not."""
    words = read(heading).words
    if not 0 < len(words) <= _LONGEST_NAME or any(word.part in (Part.VERB, Part.GRAMMAR) for word in words):
        return frozenset()
    if words[-1].text in listed("words", "entity") | listed("words", "role"):
        return _keys(heading) - {words[-1].key}
    return frozenset(word.key for word in words if word.choice not in ("", "party") and word.key in _keys(heading))
