"""The matchers of names and of checks, joined to their claims and to a prefilter that reads many names in one pass."""

import logging
import re
from collections.abc import Mapping, Sequence

from ahocorasick_rs import BytesAhoCorasick, Implementation

from inforce.checks.attaching import rule_of
from inforce.checks.in_force import InForce
from inforce.core.checks import Check, CheckKind
from inforce.core.claims import Claim
from inforce.core.results import Finding
from inforce.ledger.check_descriptions import described
from inforce.text import globs
from inforce.text.check_matcher import Matcher, Target
from inforce.text.check_matcher.hits import Hit
from inforce.text.check_matcher.lines import Added
from inforce.text.retired_names import NameMatcher, fold
from inforce.text.retired_names.spelling import LINE_MARKERS, Spelling, line_end, line_start, positions
from inforce.text.retired_names.uses import Use

# One byte a character keeps positions true. "?" is what any character beyond ASCII is encoded as.
_GAPS = f"\t\r\n_?{LINE_MARKERS}".encode()
_FLATTENED = bytes(range(256)).lower().translate(bytes.maketrans(_GAPS, b" " * len(_GAPS)))
_LONGEST_SHOWN = 80

Mark = Use | Hit  # a retired name, or a place that goes against a check


class Checker:
    def __init__(
        self, renames: Sequence[Claim], checks: Sequence[Check] = (), claims: Mapping[str, Claim] | None = None
    ) -> None:
        self.renames = renames
        self._claims = claims or {}
        self._name_checks = {check.claim: check for check in checks if check.kind is CheckKind.NAME}
        readable = [(check, _target(check)) for check in checks if check.kind not in (CheckKind.NAME, CheckKind.PATH)]
        self._checks = [check for check, target in readable if target]
        self._check_matcher = Matcher([target for _, target in readable if target])
        self._matcher = NameMatcher([(claim.old or "", claim.new or "") for claim in renames])
        self._beyond_ascii = {pair: anchor for pair, anchor in self._matcher.anchors.items() if not anchor.isascii()}
        self._pairs, openings = [], []
        for pair in self._matcher.anchors.keys() - self._beyond_ascii.keys():
            for opening in _openings(Spelling(self._matcher.pairs[pair][0], singular_too=True)):
                self._pairs.append(pair)
                openings.append(opening)
        self._automaton = BytesAhoCorasick(openings, implementation=Implementation.DFA)

    @classmethod
    def of(cls, in_force: InForce) -> "Checker":
        return cls(in_force.renames, in_force.checks, in_force.claims)

    def __bool__(self) -> bool:
        return bool(self.renames or self._checks)

    def marks(self, text: str, path: str = "", before: str | None = None) -> list[Mark]:
        """The retired names and the places that go against a check, in order.

        Given the text as it was ``before``, only the new ones. Checks need a path, to know the language.
        """
        added = None if before is None else Added(before, text)
        uses = [use for use in self.uses(text, path) if not added or added.brings_in(use.line, use.column, use.found)]
        hits = self._check_matcher.in_file(text, path, added) if path else []
        hits = [hit for hit in hits if not self._is_the_rule(hit, text, path)]
        marks: list[Mark] = [*uses, *self._once_each(hits)]
        return sorted(marks, key=lambda mark: mark.start)

    def too_slow(self) -> list[Check]:
        return [self._checks[index] for index in sorted(self._check_matcher.too_slow)]

    def uses(self, text: str, path: str = "") -> list[Use]:
        if not self.renames:
            return []
        matches = self._automaton.find_matches_as_indexes(_flattened(text), overlapping=True)
        starts = {(start, self._pairs[opening]) for opening, start, _ in matches}
        if self._beyond_ascii and not text.isascii():
            folded = fold(text)
            for pair, anchor in self._beyond_ascii.items():
                starts.update((start, pair) for start in positions(folded, anchor, 0, len(text)))
        uses = self._matcher.find_at(text, sorted(starts), path) if starts else []
        return self._outside_renames(text, [use for use in uses if self._is_retired_in(use, path)], path)

    def finding(self, mark: Mark) -> Finding:
        found = _one_line(mark.found)
        if isinstance(mark, Use):
            claim = self.renames[mark.pair]
            check = self._name_checks.get(claim.id)
            replacement = mark.replacement
            advice = f'"{found}" is now "{_one_line(replacement)}"'
        else:
            check = self._checks[mark.target]
            replacement = ""
            claim = self._claims[check.claim]
            advice = f'"{found[:_LONGEST_SHOWN]}" goes against “{rule_of(claim)}”'
        return Finding(
            line=mark.line,
            column=mark.column,
            found=mark.found,
            replacement=replacement,
            claim=claim,
            check=check,
            advice=advice,
        )

    def _once_each(self, hits: list[Hit]) -> list[Hit]:
        """One hit for each place and pattern: of two rules with one check, the first that denies, or else the first."""
        first: dict[tuple[int, str], Hit] = {}
        for hit in sorted(hits, key=lambda hit: self._checks[hit.target].warns):
            first.setdefault((hit.start, self._checks[hit.target].pattern), hit)
        return list(first.values())

    def _is_retired_in(self, use: Use, path: str) -> bool:
        check = self._name_checks.get(self.renames[use.pair].id)
        return check is None or not path or globs.covers(check.paths, path)

    def _is_the_rule(self, hit: Hit, text: str, path: str) -> bool:
        """Whether the hit is in the very words of the rule that its check enforces."""
        claim = self._claims[self._checks[hit.target].claim]
        line = text[line_start(text, hit.start) : line_end(text, hit.start)].strip(" \r->*")
        return path == claim.path and (line in claim.quote or claim.quote in line)

    def _outside_renames(self, text: str, uses: list[Use], path: str) -> list[Use]:
        """The uses outside each rename's own quote: fixing one there would leave a rename of a name to itself."""
        for claim in (self.renames[pair] for pair in {use.pair for use in uses}):
            if path in ("", claim.path) and (words := claim.quote.split()):
                for quote in re.finditer(r"[\s>*-]+".join(map(re.escape, words)), text):
                    uses = [use for use in uses if not quote.start() <= use.start < quote.end()]
        return uses


def _target(check: Check) -> Target | None:
    """None if the check cannot be read, as after a hand edit of the rulings file: it must not stop the others."""
    try:
        return Target(check.kind, check.pattern, check.paths)
    except ValueError as error:
        logging.getLogger("inforce").warning(
            "A check of claim %s was skipped: %s. %s", check.claim, error, described(check)
        )
        return None


def _one_line(text: str) -> str:
    return text if text.isprintable() else " ".join(line.lstrip(" \t>#/*;") for line in text.splitlines())


def _openings(name: Spelling) -> set[bytes]:
    """What every form of the name starts with, once flattened: its first two words, or a wide gap after the first."""
    if len(name.choices) == 1:
        return {_flattened(name.anchor)}
    endings = [gap + word for gap in ("", " ") for word in name.choices[1]]
    return {_flattened(first + ending) for first in name.choices[0] for ending in (*endings, "  ")}


def _flattened(text: str) -> bytes:
    return text.replace("’", "'").encode("ascii", "replace").translate(_FLATTENED)
