"""An agent that says back what it was told has decided nothing."""

import re
from collections.abc import Sequence

from inforce.capture.plain_forms import PHRASING
from inforce.language.sentence import read, scope_in
from inforce.text import sentences, words
from inforce.text.parsed_sentence import Sentence

_NAME = re.compile(r"(?<= )[A-Z]\w+")
_THE_RECORD = re.compile(
    r"\b(?:in ?force|(?:on|under a(?: \w+)?) hold|(?:another|other|parallel|different) session)\b", re.IGNORECASE
)
_ASIDE = re.compile(r"^[^:]{1,40}: ")
_SHARE_WITH_A_VALUE, _SHARE_WITHOUT = 0.5, 0.8  # of its subject's terms, that an echo takes from what it repeats


def speaks_of_the_record(text: str) -> bool:
    """Whether the agent is relaying what inforce told it."""
    return bool(_THE_RECORD.search(text))


def is_echo(statement: str, earlier: Sequence[str]) -> bool:
    """Whether the statement repeats a sentence of the earlier turns."""
    heard = {part for turn in earlier for line in turn.splitlines() for part in sentences.split(line)}
    said = read(_ASIDE.sub("", statement))
    return any(_repeats(said, read(sentence)) for sentence in heard if not sentence.endswith("?"))


def _repeats(said: Sentence, heard: Sentence) -> bool:
    """False if it has a name, scope or value of its own: that would be a new decision, and perhaps a conflict."""
    subject = set(said.subject) - PHRASING
    enough = max(1, len(subject) * (_SHARE_WITH_A_VALUE if said.quantities else _SHARE_WITHOUT))
    if len(subject & heard.terms) < enough:
        return False
    names = subject.intersection(words.terms(" ".join(_NAME.findall(said.text))))
    return (
        names <= heard.terms
        and scope_in(said).terms <= scope_in(heard).terms
        and said.negated == heard.negated
        and all(any(map(value.equals, heard.quantities)) for value in said.quantities)
    )
