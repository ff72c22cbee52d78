"""Rewrite retired names without breaking a file. A use that cannot be rewritten safely is left."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from inforce.checks.fixing import external_names, layout
from inforce.checks.fixing.parsers import parser_for
from inforce.text.retired_names import edited, edits_for
from inforce.text.retired_names.uses import Use

_MOST_TRIES = 30
_REACH = 100


@dataclass(frozen=True, slots=True)
class Fix:
    text: str
    rewritten: int
    left: list[tuple[Use, str]]  # each with the reason


def fix(
    text: str,
    path: str,
    uses: Iterable[Use],
    identifiers: bool,
    linked_elsewhere: Callable[[], set[str]] = set,
) -> Fix:
    """The text with the uses rewritten, and those that had to be left.

    ``linked_elsewhere`` gives the anchors that other documents link to. It is called only if a heading changes.
    """
    wanted = [use for use in uses if identifiers or not use.code]
    linked_here = cache(lambda: layout.anchors_linked_in(text))

    def linked(anchor: str) -> bool:
        return anchor in linked_here() or anchor in linked_elsewhere()

    def rewritten(chosen: list[Use]) -> str:
        edits = edits_for(text, sorted(chosen, key=lambda use: use.start))
        return edited(text, [*edits, *layout.repairs(text, path, edits, linked)])

    reasons = obstacles(text, path, wanted)
    safe = [use for use in wanted if use not in reasons]
    parses = parser_for(path, text) if safe else None
    if parses and not parses(rewritten(safe)) and parses(text):
        kept = _that_parse(text, safe, lambda chosen: parses(rewritten(chosen)))
        reasons |= dict.fromkeys(set(safe).difference(kept), "the file would no longer parse")
        safe = kept
    return Fix(rewritten(safe), len(safe), [(use, reasons[use]) for use in wanted if use in reasons])


def obstacles(text: str, path: str, uses: Sequence[Use]) -> dict[Use, str]:
    """The uses that a fix leaves, each with the reason, as far as that is known without parsing the file."""
    reasons = {use: "the new name would break the code around it" for use in uses if not use.is_fixable}
    reasons |= dict.fromkeys(layout.too_wide(text, path, uses), "the new name does not fit its table's column")
    return reasons | external_names.references(text, path, uses)


def _that_parse(text: str, uses: list[Use], parse: Callable[[list[Use]], bool]) -> list[Use]:
    """The uses that can change with the file still parsing.

    Those of one spelling stay or change together, so that an identifier is never half renamed.
    """
    spellings: dict[tuple[str, ...], list[Use]] = {}
    for use in uses:
        before, after = text[max(0, use.start - _REACH) : use.start], text[use.end : use.end + _REACH]
        identifier = re.split(r"\W", before)[-1], use.found, re.split(r"\W", after)[0]
        spellings.setdefault((*identifier, use.replacement), []).append(use)
    kept: list[Use] = []
    for alike in list(spellings.values())[:_MOST_TRIES]:
        if parse(kept + alike):
            kept += alike
    return kept
