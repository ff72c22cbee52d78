"""The name matcher, joined to the claims behind its names and to a prefilter that reads many names in one pass."""

import re
from collections.abc import Iterable, Sequence

from ahocorasick_rs import BytesAhoCorasick, Implementation

from inforce.core.claims import Claim
from inforce.core.results import Finding
from inforce.text.names import NameMatcher, fold, rewrite
from inforce.text.names.spelling import LINE_MARKERS, Spelling, positions
from inforce.text.names.uses import Use

# One byte a character keeps positions true. "?" is what any character beyond ASCII is encoded as.
_GAPS = f"\t\r\n_?{LINE_MARKERS}".encode()
_FLATTENED = bytes(range(256)).lower().translate(bytes.maketrans(_GAPS, b" " * len(_GAPS)))


class Checker:
    def __init__(self, renames: Sequence[Claim]) -> None:
        self.renames = renames
        self._matcher = NameMatcher([(claim.old or "", claim.new or "") for claim in renames])
        self._beyond_ascii = {pair: anchor for pair, anchor in self._matcher.anchors.items() if not anchor.isascii()}
        self._pairs, openings = [], []
        for pair in self._matcher.anchors.keys() - self._beyond_ascii.keys():
            for opening in _openings(Spelling(self._matcher.pairs[pair][0], singular_too=True)):
                self._pairs.append(pair)
                openings.append(opening)
        self._automaton = BytesAhoCorasick(openings, implementation=Implementation.DFA)

    def uses(self, text: str, path: str = "") -> list[Use]:
        hits = self._automaton.find_matches_as_indexes(_flattened(text), overlapping=True)
        starts = {(start, self._pairs[opening]) for opening, start, _ in hits}
        if self._beyond_ascii and not text.isascii():
            folded = fold(text)
            for pair, anchor in self._beyond_ascii.items():
                starts.update((start, pair) for start in positions(folded, anchor, 0, len(text)))
        uses = self._matcher.find_at(text, sorted(starts), path) if starts else []
        return self._outside_rulings(text, uses, path)

    def finding(self, use: Use) -> Finding:
        claim = self.renames[use.pair]
        return Finding(line=use.line, column=use.column, found=use.found, replacement=use.replacement, claim=claim)

    def _outside_rulings(self, text: str, uses: list[Use], path: str) -> list[Use]:
        """However a ruling is worded, fixing it would leave a rename of a name to itself."""
        for claim in (self.renames[pair] for pair in {use.pair for use in uses}):
            if path in ("", claim.path) and (words := claim.quote.split()):
                for ruling in re.finditer(r"[\s>*-]+".join(map(re.escape, words)), text):
                    uses = [use for use in uses if not ruling.start() <= use.start < ruling.end()]
        return uses


def fixed(text: str, uses: Iterable[Use], identifiers: bool) -> str:
    return rewrite(text, [use for use in uses if identifiers or not use.code])


def _openings(name: Spelling) -> set[bytes]:
    """What every form of the name starts with, once flattened: its first two words, or a wide gap after the first."""
    if len(name.choices) == 1:
        return {_flattened(name.anchor)}
    endings = [gap + word for gap in ("", " ") for word in name.choices[1]]
    return {_flattened(first + ending) for first in name.choices[0] for ending in (*endings, "  ")}


def _flattened(text: str) -> bytes:
    return text.replace("’", "'").encode("ascii", "replace").translate(_FLATTENED)
