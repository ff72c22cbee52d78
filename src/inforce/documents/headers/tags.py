"""A status that is written on one part of a document: in its heading, at the end of an item, or as a note under it."""

import re

from inforce.documents.field_names import Name, name_of, split_field
from inforce.documents.headers.references import MENTION
from inforce.documents.headers.status import ASIDE_LABEL, UNMISTAKABLE, read_notice, read_status
from inforce.documents.headers.status_words import Stage
from inforce.text import sentences
from inforce.text.dates import without_dates
from inforce.text.markup import is_struck, plain_text
from inforce.text.negation_words import NEGATIONS
from inforce.text.words import split

_PART = r"section|subsection|part|chapter|paragraph|clause|item|entry|step|rules?|decision|guidance|guidelines?|advice"
_PART_OR_WHOLE = r"policy|standard|procedure|process|convention|requirement|recommendation|approach"
_SAYS_OF_PART = re.compile(
    rf"(?i)(?:this|these|the following|the above) (?:{_PART}|(?P<noun>{_PART_OR_WHOLE}))"
    r" (?:(?:is|are|was|were|ha(?:s|ve) been) |(?=no longer))(?P<state>(?:(?!\b(?:if|when|where|unless|once)\b).)*)"
)
_LABELLED = re.compile(r"\W*[A-Za-z]+(?::| [—–-]) (?P<rest>.+)")
_POINTS_ELSEWHERE = re.compile(
    r"(?i)(?:this|see|kept|replaced|supers|please|no longer|do not (?:follow|rely))|use .* instead"
)
_NAMES_A_TEXT = re.compile(r"(?i)\b(?:section|decision|rule|polic|standard|guid|below|above)")
_LEADING_TAG = re.compile(
    r"\W{0,4}?(?:[(\[](?P<aside>[^()\[\]]{3,80})[)\]]:?|(?P<label>[\w ]{3,30})(?::| [—–-])|(?P<loud>[A-Z]{5,})) "
)
_TRAILING_TAG = re.compile(r" (?:[(\[](?P<aside>[^()\[\]]{3,120})[)\]]|[—–-] (?P<dashed>[^—–]{3,80}?))\.?$")
# In "Never use moment (deprecated)" the tag is the reason for the rule.
_WARNS_OFF = re.compile(
    rf"(?i)(?<![-<])\b(?:{'|'.join(sorted(NEGATIONS))}|instead|rather|prefer|replace|migrate|remove|stop)\b"
)
_OF_A_THING = re.compile(r"(?i)deprec|obsol|archiv|outdated|retire|replac|longer (?:used|maintained)")
_DRAFT = re.compile(r"(?i)\W*(?:draft|proposed)\W*")
_OF_RULES = re.compile(r"(?i) (?:rules|decisions|policies|guidance|guidelines|conventions|standards)$")
_CUES = (
    *("supers", "superc", "replaced", "deprec", "obsolete", "retired", "withdrawn", "archived", "rejected", "expired"),
    *("lapsed", "no longer", "revoked", "rescinded", "repealed", "outdated", "out of date", "abandoned", "reverted"),
    *("overruled", "draft", "proposed", "status:", "status*", "~~", "<del", "<s>"),
)


def may_have_tag(text: str) -> bool:
    """Whether it has any word of a tag. This is a quick test, which nearly all text fails."""
    return any(map(text.lower().__contains__, _CUES))


def read_part_notice(written: str, title: str) -> Stage | None:
    """The stage, if the text opens by saying that what it stands in is retired, or gives it a status of proposed."""
    labelled = split_field(written[:300])
    if labelled and name_of(labelled[0]) is Name.STATUS:
        stage = read_status(labelled[1])
        return None if stage is Stage.ADOPTED else stage
    text = ASIDE_LABEL.sub("", plain_text(written[:300]), count=1)
    first = next(iter(sentences.split(text)), "")
    if said := _SAYS_OF_PART.fullmatch(first):
        means_the_file = said["noun"] and said["noun"].lower() in title.lower()
        return None if means_the_file else _retirement(said["state"], written)
    label = _LABELLED.match(first)
    if label and not _POINTS_ELSEWHERE.match(without_dates(label["rest"]) or "see"):
        return None
    return _retirement(first, written)


def heading_tag(written: str) -> tuple[Stage | None, bool]:
    """The stage that a heading gives its section, and whether it says anything else."""
    if is_struck(written):
        return Stage.RETIRED, True
    text = plain_text(written[:300])
    tag = _TRAILING_TAG.search(text) or _LEADING_TAG.match(text)
    if not tag:
        return _retirement(_OF_RULES.sub("", text), written), False
    words = next(filter(None, tag.groups()))
    return Stage.PROPOSED if tag["aside"] and _DRAFT.fullmatch(words) else _retirement(words, written), True


def read_tag(written: str, *, is_item: bool) -> Stage | None:
    """The stage of a statement that carries a tag, as in "Builds run nightly. (Superseded)"."""
    text = plain_text(written[:2000])
    leading = _LEADING_TAG.match(text)
    if leading and (is_item or leading["aside"]) and not _POINTS_ELSEWHERE.match(text, leading.end()):
        words = next(filter(None, leading.groups()))
        stage = Stage.PROPOSED if _DRAFT.fullmatch(words) and not leading["loud"] else _retirement(words, written)
        if stage and _says_something(text[leading.end() :], is_item):
            return stage
    if trailing := _TRAILING_TAG.search(text):
        statement, tag = text[: trailing.start()], trailing["aside"] or trailing["dashed"]
    else:
        said = sentences.split(text) or [""]
        at = next((at for at in range(1, len(said)) if may_have_tag(said[at])), len(said) - 1)
        statement, tag = " ".join(said[:at]), said[at]
    tags_one_word = trailing and not is_item and not statement.endswith(".")
    gives_a_reason = _OF_A_THING.search(tag) and _WARNS_OFF.search(statement)
    if tags_one_word or gives_a_reason or not may_have_tag(tag) or not _says_something(statement, is_item):
        return None
    return Stage.PROPOSED if _DRAFT.fullmatch(tag) else read_part_notice(tag, "")


def _says_something(text: str, is_item: bool) -> bool:
    """Whether it is a statement, and not a header's field or an earlier status in a history."""
    words = [word for word in split(without_dates(text)) if not word.isdigit()]
    return len(words) >= (1 if is_item else 4) and not split_field(text) and not read_notice(text)


def _retirement(words: str, written: str) -> Stage | None:
    """The stage, if the words retire something. "Replaced by IT every three years" names no document, so does not."""
    stage = read_notice(words) if UNMISTAKABLE.search(words) else None
    names_successor = stage is Stage.SUPERSEDED and " by " in words
    if names_successor and not (MENTION.search(written) or _NAMES_A_TEXT.search(words)):
        return stage if "super" in words.lower() and not re.search(r"\b(?:if|when|where)\b", words) else None
    return stage if stage and stage.is_retired else None
