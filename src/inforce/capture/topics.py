"""Turn an earlier question, order or report about a setting into a plain statement of it."""

import re

from inforce.text.quantities import find_quantities

_SUBJECT = r"(?P<subject>(?:the|our) [^,?]{1,80}?)"
_SETS = r"set|change|bump|raise|lower|increase|reduce|cut|extend|shorten|update|move|keep"
_VALUE = r"(?P<value>[^,?]{1,80}?)"
_END = r"(?:[,?].*|[.!]?)"
_FORMS = [
    re.compile(pattern + _END, re.IGNORECASE)
    for pattern in (
        rf"(?:what|how \w+)(?:['’]s| is| should| are) {_SUBJECT}(?: be)?(?: set to| again| now| currently)?",
        rf"(?:what|how \w+) do you want {_SUBJECT} to be",
        rf"what (?:should we|do you want to) (?:use|pick) (?:for|as) {_SUBJECT}",
        rf"should {_SUBJECT} be {_VALUE}",
        rf"is {_SUBJECT}(?: still)? (?P<value>\W?\d[^,?]{{0,80}}?)",
        rf"(?:[\w'’]+,? ){{0,5}}?(?:{_SETS})(?:ed|d|t?ing)? {_SUBJECT} (?:from \S+ (?:\w+ )?)?(?:to|at) {_VALUE}",
    )
]
_PROPOSED_CHOICE = re.compile(r"(?:should|shall|do) we (?P<rest>(?:use|go with|pick) .{1,150})\?", re.IGNORECASE)
_OPENER = re.compile(r"^(?:ok|okay|so|actually|understood|got it|done|noted)[:,] ", re.IGNORECASE)
_COMPLAINT = re.compile(r" (?:is|seems|feels) (?:\w+ )?too \w+ at ")
_AT_PRESENT = re.compile(r" ?\b(?:currently|right now|at the moment|now(?! on))\b,?", re.IGNORECASE)
_ASIDE = re.compile(r",? (?:not|instead of|rather than|which|because|so|set in|defined in) .*?(?=\.?$)")
_NAME = r"[\w.+#-]*[\w+#](?: [A-Z]\w+)?"
_CHOICE = re.compile(
    rf"\b(?i:use|using|go with|going with|pick|chose) (?P<name>{_NAME}(?: or {_NAME})?) (?:for|as|to) "
)
_NAMED_LAST = re.compile(r"\b(?:is|be|use|uses|on|in) (?P<name>[A-Z][\w+#]*(?: [A-Z]\w+)?)\.?$")


def as_statement(text: str) -> str:
    """The text as "The X is Y". It ends in "is" where a question gave no value."""
    text = _COMPLAINT.sub(" is ", _OPENER.sub("", text))
    for form in _FORMS:
        if found := form.fullmatch(_without_separators(text)):
            return _stated(found, text)
    if choice := _PROPOSED_CHOICE.fullmatch(text):
        return f"We {choice['rest']}."
    return _ASIDE.sub("", _AT_PRESENT.sub("", text)).strip()


def choice_in(text: str) -> tuple[int, int] | None:
    """Where the statement names the thing chosen."""
    found = _CHOICE.search(text) or _NAMED_LAST.search(text)
    return found.span("name") if found else None


def _stated(found: re.Match[str], text: str) -> str:
    subject = found["subject"]
    opening = f"{subject[0].upper()}{subject[1:]} is"
    if not found.groupdict().get("value"):
        return opening
    start, end = found.span("value")
    rest = "" if text.endswith("?") else text[end:].rstrip("?.!")
    return _ASIDE.sub("", f"{opening} {text[start:end]}{rest}.")


def _without_separators(text: str) -> str:
    """The text with "1,000" as "1_000", so that its comma ends no clause. Every position stays the same."""
    for quantity in find_quantities(text):
        text = text.replace(quantity.text, quantity.text.replace(",", "_"))
    return text
