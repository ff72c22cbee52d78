"""Make a sentence stand alone, with words taken from around it. In any doubt it stays as it is."""

import re

from inforce.core.documents import Passage
from inforce.language import markers
from inforce.language.scope import read_scope
from inforce.text import words
from inforce.text.markup import plain_text
from inforce.text.quantities import find_quantities

Restated = tuple[str, tuple[str, ...]]  # a statement, and the other quotes that it draws on

_LONGEST_LEAD = 200
_CELL_BORDER = re.compile(r"(?<!\\)\|")
_GENERIC = frozenset(
    words.terms(
        "setting value name item key parameter option description details notes rule policy topic field property"
    )
)
_VAGUE = _GENERIC | frozenset(
    words.terms(
        "limit cap maximum max minimum min default amount rate period duration deadline length size up least "
        "most now currently set per standard usually within after every no more less"
    )
)
_VERB = r"is|are|was|were|has|have|must|shall|should|will|may|can|cannot|needs?|requires?|lasts?|expires?|runs?|gets?"
_HAS_VERB = re.compile(rf"\b(?:{_VERB})\b")
_PRONOUN = re.compile(r"(?P<word>It|They|These)(?:['’](?P<short>s|re|ll))?(?= )", re.IGNORECASE)
_SHORT_FORMS = {"s": " is", "re": " are", "ll": " will", "": ""}
_EMPTY_IT = re.compile(r"\b(?:to(?! \W?\d)|that|if|when|whether|how|for you|depends|helps|seems|means)\b")
_NOUN_PHRASE = r"(?:[\w'’/-]+ ){0,5}?[\w'’/-]+"
_SUBJECT = re.compile(rf"(?P<opening>(?:In|For|On|By|During) [^,]{{1,40}}, )?(?P<noun>{_NOUN_PHRASE}) (?:{_VERB})\b")
_INTRODUCED = re.compile(rf"(?:We (?:have|use|offer|keep|provide|run)|There is) an? (?P<noun>{_NOUN_PHRASE})\.")
_NO_ANTECEDENT = re.compile(
    r"\b(?:i|we|you|it|they|he|she|there|this|that|these|those|what|which|who|how|if|when|no|not|some|many|all|any"
    r"|each|every|once|after|before|because|please|also|but|and|so|to)\b|^\w+ing\b",
    re.IGNORECASE,
)
_CHOSEN_OPTION = re.compile(r"\W*(?:the )?(?:chosen|selected) option\b", re.IGNORECASE)
_PLURAL = re.compile(r"\b[a-z]{3,}[^\Wsui]s\b", re.IGNORECASE)


def restate(passage: Passage, previous: Passage | None, title: str) -> Restated:
    """The passage's statement, completed from the first of its surroundings that supplies what it leaves out."""
    text = plain_text(passage.quote) or passage.quote
    follows = previous if previous is not None and previous.block == passage.block else None
    restated = (
        _from_header_row(text, passage.lead)
        or (_from_previous(text, follows) if follows else None)
        or (_from_question(text, previous) if previous and previous.headings == passage.headings else None)
        or _from_lead(text, passage.lead, opens_item=follows is None)
        or _from_title(text, title)
        or _from_heading(text, passage.headings[-1] if passage.headings else title)
    )
    return restated or (text, ())


def _from_header_row(text: str, header: str) -> Restated | None:
    if " | " not in header:
        return None
    names, cells = ([cell.strip() for cell in _CELL_BORDER.split(row)] for row in (header, _unframed(text)))
    if len(names) != len(cells) or not any(cells):
        return None
    parts = [
        cell if set(words.terms(name)) <= _GENERIC else f"{name.rstrip(':')}: {cell}"
        for name, cell in zip(names, cells, strict=True)
        if cell.strip("-–— ")
    ]
    joint = ": " if len(parts) == 2 and not any(": " in part for part in parts) else "; "
    return (joint.join(parts), (header,)) if parts else None


def _unframed(row: str) -> str:
    return row.removeprefix("|").removesuffix("|")


def _from_previous(text: str, previous: Passage) -> Restated | None:
    """The text with the previous sentence's subject in place of an opening "it" or "they"."""
    pronoun = _PRONOUN.match(text)
    if pronoun is None:
        return None
    rest, before = _SHORT_FORMS[(pronoun["short"] or "").lower()] + text[pronoun.end() :], plain_text(previous.quote)
    found = _INTRODUCED.fullmatch(before) or _SUBJECT.match(before)
    if found is None or _NO_ANTECEDENT.search(found["noun"]) or before.endswith("?"):
        return None
    opening = found.groupdict().get("opening")
    if opening and not (read_scope(opening) or markers.defeasible(opening)):
        return None
    is_plural = pronoun["word"].lower() != "it"
    if is_plural != bool(_PLURAL.fullmatch(found["noun"].split()[-1])):
        return None
    remainder = before[found.end() :]
    if _is_doubtful(pronoun["word"].lower(), rest, remainder) or read_scope(remainder) or markers.defeasible(remainder):
        return None
    subject = re.sub(r"^An? ", "The ", before[: found.end("noun")]) if found.re is _SUBJECT else f"The {found['noun']}"
    return subject + rest, (previous.quote,)


def _is_doubtful(pronoun: str, rest: str, remainder: str) -> bool:
    """Whether the pronoun may stand for nothing, as in "it is wise to ask", or for a later noun."""
    for quantity in find_quantities(remainder):
        remainder = remainder.replace(quantity.text, "")
    if pronoun == "it":
        return bool(_EMPTY_IT.search(rest[:60]))
    return bool(_PLURAL.search(remainder)) or (pronoun == "these" and not _HAS_VERB.match(rest, 1))


def _from_question(text: str, previous: Passage) -> Restated | None:
    question = plain_text(previous.quote)
    answered = _from_heading(text.removeprefix("A: "), question.removeprefix("Q: ")) if question.endswith("?") else None
    return (answered[0], (previous.quote,)) if answered else None


def _from_lead(text: str, lead: str, opens_item: bool) -> Restated | None:
    """The item after its list's lead. The colon stays, since "We support: Go" does not rule out Rust."""
    if not lead.endswith(":") or len(lead) > _LONGEST_LEAD or " | " in lead:
        return None
    is_fragment = opens_item and (text[0].islower() or (text.count(" ") < 12 and not _HAS_VERB.search(text)))
    limits = read_scope(lead) or markers.defeasible(lead) or markers.conditions(lead)
    if is_fragment or limits or (opens_item and markers.negations(lead)):
        return f"{lead} {text}", (lead,)
    return None


def is_chosen_option(text: str) -> bool:
    """Whether it is the line in which a record in the MADR template gives its decision."""
    return bool(_CHOSEN_OPTION.match(text))


def _from_title(text: str, title: str) -> Restated | None:
    """A record's "Chosen option: X" after its title, which says what X was chosen for."""
    return (f"{title}: {text}", (title,)) if title and is_chosen_option(text) else None


def _from_heading(text: str, heading: str) -> Restated | None:
    """The text after its heading, if it gives a value and no subject, as "The limit is 10 MB" does."""
    if not heading or text.endswith(("?", ":", ")")) or text.count(" ") > 10 or len(heading) > _LONGEST_LEAD // 2:
        return None
    rest, quantities = text, find_quantities(text)
    for quantity in quantities:
        rest = rest.replace(quantity.text, " ")
    terms = set(words.terms(rest))
    if not quantities or not terms <= _VAGUE or (terms <= _GENERIC and all(value.bare for value in quantities)):
        return None
    return f"{heading.rstrip(':')}{' ' if heading.endswith('?') else ': '}{text}", (heading,)
