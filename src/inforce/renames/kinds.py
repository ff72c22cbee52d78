"""Without a word about naming, "X is now Y" is a rename only if X and Y are not people, tools, places or states."""

import re

from inforce.renames.cues import Force
from inforce.renames.mentions import Form, Mention
from inforce.renames.words import (
    ATTRIBUTES,
    CALENDAR,
    COMMON_NOUNS,
    GIVEN_NAMES,
    JOBS,
    NUMBERS,
    PLACES,
    PRODUCTS,
    STATE_PHRASES,
    STATES,
)
from inforce.text.names.forms import head_of, singular

_FILE_OR_VALUE = re.compile(r"[/\\=<>{}()\[\]@$*%:]|^[\d-]|^__|^\w?$|\.(?!js$|net$|io$)[a-z]{1,7}$", re.IGNORECASE)
_ADJECTIVE = re.compile(r"\w{2}(?:[^e]ed|ly|[^t]able|ible|less|ful|ous)$")
_DOER = re.compile(r"^(?:hold|mak|build|plann|runn|find|help|keep|view|load|pick|track)er$")
_NOUN_ENDING = re.compile(r"(?:tion|ment|ness|ity|ance|ence|ing|[^suia]s)$")


def can_be_names(old: Mention, new: Mention) -> bool:
    """Files and values are renamed too, but their names are not vocabulary."""
    return not any(_FILE_OR_VALUE.search(m.name) and not (m.name.isupper() and m.name.isalpha()) for m in (old, new))


def is_other_change(old: Mention, new: Mention) -> bool:
    """A change of tool or of post, which a stray "name" or "everywhere" nearby does not make a rename."""
    return (is_product(old) and is_product(new)) or is_person(old) or is_person(new) or _is_new_post(old, new)


def read_as_names(old: Mention, new: Mention, force: Force) -> bool:
    if is_other_change(old, new) or _is_state(new) or _is_state(old):
        return False
    if old.form is Form.QUOTED and new.form is Form.QUOTED and " " in old.name + new.name:
        return not is_product(old) and not is_product(new)
    if any(is_product(m) or _is_amount_or_place(m) for m in (old, new)):
        return False
    if _head(old) in ("status", "state", "priority") or (_head(old) in ATTRIBUTES and _head(new) not in COMMON_NOUNS):
        return False
    if Form.PLAIN in (old.form, new.form):
        return force is Force.TURN and all(_is_ordinary(m) for m in (old, new)) and " " in new.name
    if force is Force.TURN:
        return not (old.name.isupper() and new.name.isupper() and " " not in old.name)
    return all(_is_ordinary(m) or m.form is Form.QUOTED or (" " in m.name and m.name.istitle()) for m in (old, new))


def is_product(mention: Mention) -> bool:
    return not PRODUCTS.isdisjoint(_words(mention))


def is_person(mention: Mention) -> bool:
    return _words(mention)[0] in GIVEN_NAMES and _head(mention) not in COMMON_NOUNS


def is_name_like(mention: Mention) -> bool:
    """Whether it would pass for the name of a thing with little help from the words around it."""
    if mention.form is Form.QUOTED:
        return True
    if is_person(mention) or _is_state(mention):
        return False
    if mention.form is Form.PLAIN:
        return " " in mention.name or _head(mention) in COMMON_NOUNS
    return (
        " " in mention.name
        or _is_ordinary(mention)
        or (mention.start > 0 and not mention.name.isupper() and not is_product(mention))
    )


def _is_new_post(old: Mention, new: Mention) -> bool:
    posts = [_head(m) in JOBS for m in (old, new)]
    other = new if posts[0] else old
    return posts[0] != posts[1] and not _is_ordinary(other) and not _DOER.search(_head(other))


def _is_amount_or_place(mention: Mention) -> bool:
    return any(word in NUMBERS or word in PLACES or any(map(str.isdigit, word)) for word in _words(mention))


def _is_state(mention: Mention) -> bool:
    head = _words(mention)[-1]
    is_adjective = head in STATES or head in CALENDAR or bool(_ADJECTIVE.search(head))
    return is_adjective or mention.name.lower().startswith(STATE_PHRASES)


def _is_ordinary(mention: Mention) -> bool:
    return _head(mention) in COMMON_NOUNS or bool(_NOUN_ENDING.search(_words(mention)[-1]))


def _head(mention: Mention) -> str:
    words = _words(mention)
    return singular(words[head_of(words)])


def _words(mention: Mention) -> list[str]:
    return mention.name.lower().split()
