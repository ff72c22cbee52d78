"""What a section is there for, going by its heading."""

import re
from collections.abc import Sequence
from functools import lru_cache

from inforce.core.documents import SectionRole
from inforce.documents.field_names import Name, name_of
from inforce.text.words import phrase

_CHOICES = r"(?:alternatives?|options?|ideas?|approach(?:es)?|solutions?|proposals?|designs?|choices?)"
_TURNED_DOWN = r"(?:rejected|discarded|dismissed|abandoned|declined|ruled out|not (?:chosen|selected|taken|pursued))"

# The first that fits decides.
_IN_ANY_DOCUMENT = (
    (SectionRole.REJECTED_OPTION, rf"{_TURNED_DOWN} (?:\w+ )?{_CHOICES}.*|{_CHOICES}\b.* {_TURNED_DOWN}|rejected"),
    (
        SectionRole.REJECTED_OPTION,
        rf"alternatives? (?:\w+ )?considered|considered alternatives?|other {_CHOICES} considered",
    ),
    (
        SectionRole.OPTION,
        rf"(?:considered|evaluated) {_CHOICES}|{_CHOICES} (?:considered|evaluated)|pros and cons of.*",
    ),
    (SectionRole.BACKGROUND, r"(?:revision|version|change|document|amendment) (?:history|log)|changelog"),
)
_IN_A_RECORD = (
    (SectionRole.REJECTED_OPTION, rf".+ {_TURNED_DOWN}|{_TURNED_DOWN} .+|why not .+"),
    (SectionRole.BODY, r"(?!not )(?:.* )?(?:chosen|selected|accepted)(?: .*)?"),
    (SectionRole.BACKGROUND, r"decision (?:drivers?|criteria|factors|makers)"),
    (SectionRole.BODY, r"(?:the |our |final )?(?:decisions?|outcome|resolution|specification|conclusion)\b.*"),
    (SectionRole.OPTION, r"(?:\w+ ){0,2}(?:alternat(?:ives?|e)|options)\b.*|option\b.*|possible solutions|candidates"),
    (
        SectionRole.OPTION,
        r"(?:approach|solution|proposal) (?:\d+|[a-e])\b.*|(?:open|unresolved) (?:questions|issues)|future \w+",
    ),
    (
        SectionRole.BACKGROUND,
        r"(?:the |historical |business |technical )?(?:context|background|motivation|problem|history)\b.*|issue|forces"
        r"|current (?:state|situation|behaviou?r|design|implementation)|status quo|prior art|references|links|footnotes"
        r"|pros|cons|pros (?:and )?cons|advantages|disadvantages|drawbacks|acknowledge?ments|copyright|see also"
        r"|(?:more|further|additional) (?:information|reading)",
    ),
)
_SETS_THE_SCENE = r"context(?: and problem statement)?|background|motivation|problem(?: statement)?"
_DECIDES = r"(?:the )?decision(?: outcome)?"
_WEIGHS_UP = (
    r"consequences|considered options|(?:options|alternatives) considered|drawbacks|(?:rationale and )?alternatives"
)
_DOCUMENT_CONTROL = re.compile(
    r"(?:document|policy|version) (?:control|information|details|metadata|properties)|meta ?data|header|preamble"
    r"|about this \w+|(?:status|date) and \w+|\w+ and status|supersession|commencement.*|effective date.*"
)
_LISTS_RECORDS = re.compile(r"links|(?:related|linked)(?: \w+)?|references|more information|relationships?|notes")
_FRAMING = re.compile(
    rf"{_SETS_THE_SCENE}|{_DECIDES}|{_WEIGHS_UP}|overview|summary|introduction|purpose|abstract|about|outcome"
    r"|(?:\w+ )?(?:note|notice)|warning|important|(?:update|amendment|addendum)s?(?: \d+)*|history|change ?log"
)
_SECTION_NUMBER = re.compile(r"^(?:\d+ )+")


def role_under(headings: Sequence[str], *, in_record: bool) -> SectionRole:
    """The role that the innermost telling heading gives. Whatever is under an option is part of it."""
    role = SectionRole.BODY
    for heading in headings:
        named = _role_of(heading, in_record)
        under_option = role in (SectionRole.OPTION, SectionRole.REJECTED_OPTION)
        if named and role is not SectionRole.REJECTED_OPTION and not (under_option and named is SectionRole.BACKGROUND):
            role = named
    return role


def heading_words(heading: str) -> str:
    return _SECTION_NUMBER.sub("", phrase(heading[:200]))


@lru_cache(maxsize=1024)
def _role_of(heading: str, in_record: bool) -> SectionRole | None:
    words = heading_words(heading)
    rules = _IN_ANY_DOCUMENT + _IN_A_RECORD if in_record else _IN_ANY_DOCUMENT
    return next((role for role, pattern in rules if re.fullmatch(pattern, words)), None)


def is_record_heading(heading: str) -> bool:
    return bool(re.fullmatch(rf"{_SETS_THE_SCENE}|{_DECIDES}", heading_words(heading)))


def is_document_control(words: str) -> bool:
    return bool(_DOCUMENT_CONTROL.fullmatch(words))


def lists_records(words: str) -> bool:
    return bool(_LISTS_RECORDS.fullmatch(words))


def is_about_the_whole(heading: str) -> bool:
    """Whether any document may have this heading, as it may "Summary", so that it names no topic."""
    words = heading_words(heading)
    names_a_field = name_of(words) not in (None, Name.PLACE, Name.GLOBS, Name.KIND)
    return names_a_field or bool(_FRAMING.fullmatch(words)) or is_document_control(words) or lists_records(words)


def is_madr(headings: Sequence[str]) -> bool:
    return any(heading_words(heading) == "decision outcome" for heading in headings)


def has_record_sections(headings: Sequence[str], *, has_status: bool) -> bool:
    """Whether the headings are a record's. A policy may have a background, but no decision or options."""
    words = [heading_words(heading) for heading in headings]
    parts = (_SETS_THE_SCENE, _DECIDES, _WEIGHS_UP)
    found = {part for part in parts if any(re.fullmatch(part, heading) for heading in words)}
    return len(found) > 1 or (has_status and _DECIDES in found)
