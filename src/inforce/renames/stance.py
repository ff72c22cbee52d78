"""Which of a rename's two names a sentence backs, if it takes a position on what the thing is called."""

import re

from inforce.renames.finding import renames_in
from inforce.renames.mentions import Form, mentions_in
from inforce.text.negation_words import DENIALS
from inforce.text.retired_names import mentions, same_name

_ABOUT_NAMES = re.compile(
    r"\b(?:(?:re)?nam(?:e|ed|ing)|call(?:ed|ing)?|terms?|terminology|say(?:s|ing)?|known as|refer\w* to|canonical"
    r"|official|wording|switch to|stuck|c(?:aught|atch) on|adopted|keep (?:using|writing))\b"
)
_DENIAL = re.compile(rf"\b(?:{'|'.join(sorted(DENIALS - {'no'}))}|no one|nowhere|revert\w*|ignore)\b")
_A_RENAME = re.compile(r"\b(?:renam\w+|name change|new name)\b")


def backed_name(sentence: str, old: str, new: str) -> str | None:
    """One of the two names, or None: a mere use of a name is no position."""
    words = sentence.lower()
    if words.rstrip().endswith("?"):
        return None
    has_old, has_new = mentions(sentence, old), mentions(sentence, new)
    if has_old and has_new:
        if any(same_name(rename.new, new) for rename in renames_in(sentence)):
            return new
        return old if _DENIAL.search(words) or _ABOUT_NAMES.search(words) else None
    if not _ABOUT_NAMES.search(words):
        return old if _says_it_is_still(old, words) else None

    is_denial = bool(_DENIAL.search(words))
    is_about_a_rename = bool(_A_RENAME.search(words))
    if has_new:
        return old if is_denial else new
    if has_old:
        # "We call it A" and "A was never renamed" back it. "We never call it A" and "A was renamed" do not.
        return old if is_denial == is_about_a_rename else None
    return old if is_denial and is_about_a_rename and not _has_a_name(sentence) else None


def _says_it_is_still(name: str, words: str) -> bool:
    """Whether the words end as in "it's still the Inbox"."""
    return bool(re.search(rf"(?:\bis|\bare|['’]s) still (?:the |an? )?{re.escape(name.lower())}s?\W*$", words))


def _has_a_name(sentence: str) -> bool:
    return any(each.form in (Form.TITLE, Form.QUOTED) for each in mentions_in(sentence))
