"""From the positions where a retired name may start to its uses, each with its replacement."""

from inforce.text.retired_names.exemptions import Exemptions
from inforce.text.retired_names.forms import head_of, key_of, singular, words_of
from inforce.text.retired_names.places import ADDRESS, CODE, Places
from inforce.text.retired_names.rewriting import replacement_for
from inforce.text.retired_names.spelling import Span, Spelling
from inforce.text.syntax import LineCounter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


# Spelled like identifiers, but other people's names: retiring "Hub" must leave GitHub alone.
_BRANDS = (
    "GitHub", "GitLab", "JavaScript", "TypeScript", "PowerShell", "PowerPoint", "SharePoint", "OneDrive", "OneNote",
    "YouTube", "LinkedIn", "PayPal", "WhatsApp", "WordPress", "HubSpot", "PagerDuty", "ServiceNow", "QuickBooks",
    "CloudWatch", "CloudFront", "CloudTrail", "CloudFormation", "BigQuery", "OpenSearch", "ClickHouse", "CircleCI",
    "DocuSign", "SendGrid", "MacBook", "TestFlight",
)  # fmt: skip


class Use:
    """One use of a retired name. ``code`` marks an identifier, a path or anything inside code."""

    __slots__ = ("code", "column", "end", "found", "is_fixable", "line", "pair", "replacement", "spoken", "start")

    def __init__(self, start: int, found: str, replacement: str, pair: int, *, code: bool, spoken: str) -> None:
        self.start, self.end = start, start + len(found)
        self.found, self.replacement = found, replacement
        self.pair = pair  # the rename's index in the matcher
        self.code = code
        # The new name as ruled, which chooses "a" or "an" whatever its capitals here; empty where "a" is no article.
        self.spoken = spoken
        self.line = self.column = 0
        self.is_fixable = True  # false if the replacement could break the code around it

    def __repr__(self) -> str:
        return f"Use({self.line}:{self.column} {self.found!r} -> {self.replacement!r})"


class _Rename:
    def __init__(self, old: str, later_names: list[str], containing: list[str]) -> None:
        self.new = later_names[-1]
        words = words_of(self.new)
        head = words[head_of(words)]
        self.old = Spelling(old, singular_too=" " in old or singular(head) != head)
        self.later_names = [Spelling(name, singular_too=True) for name in later_names]
        self.containing = [Spelling(name, singular_too=True) for name in containing]
        self.only_respells = key_of(old) == key_of(self.new)

    def is_current(self, text: str, folded: str, start: int, end: int) -> bool:
        """Whether these letters are, or are part of, a name that is in force."""
        if self.only_respells:
            written, old = text[start:end], self.old.name
            is_old = written[0].lower() == old[0].lower() and written[1:] in (old[1:], old[1:] + "s")
            is_lowered = written[0] != old[0] and written.islower()
            return not is_old or is_lowered or written == self.new
        for name in self.containing:
            if any(end <= other_end for _, other_end in name.near(text, folded, start - 2 * len(name.name), start)):
                return True
        return False


class Retired:
    """The renames of a matcher. Each is worked out when a text first seems to hold its old name."""

    def __init__(self, pairs: dict[int, tuple[str, str]]) -> None:
        self._pairs = pairs
        self._renames: dict[int, _Rename | None] = {}
        self._spellings: dict[int, Spelling] = {}
        self._latest: dict[str, int] = {}
        self._current: dict[str, str] = {}

    def uses(
        self, text: str, folded: str, starts: "Iterable[tuple[int, int]]", path: str, *, everywhere: bool
    ) -> list[Use]:
        matches = sorted(self._matches(text, folded, starts), key=lambda match: (match[0][0][0], -match[0][-1][1]))
        if not matches:
            return []
        places = Places(text, path)
        exemptions = Exemptions(text, folded, path)
        if exemptions.whole_file and not everywhere:
            return []
        uses, done = [], 0
        for spans, pair, rename in matches:
            start, end = spans[0][0], spans[-1][1]
            if start < done or rename.is_current(text, folded, start, end):
                continue
            done = end
            place = places.of(start, end)
            if not everywhere and (place == ADDRESS or exemptions.cover(start, end, rename.later_names)):
                continue
            replacement, code = replacement_for(rename.old, rename.new, spans, place, places)
            found = text[start:end]
            if replacement == found:
                continue
            if " " in replacement and places.is_a_bare_reference(end):
                replacement = f"`{replacement}`"
            spoken = "" if place == CODE and places.is_in_a_program(start) else rename.new
            use = Use(start, found, replacement, pair, code=code, spoken=spoken)
            use.is_fixable = not code or places.can_hold(start, found, replacement)
            uses.append(use)
        _number_lines(text, uses)
        return uses

    def _matches(
        self, text: str, folded: str, starts: "Iterable[tuple[int, int]]"
    ) -> list[tuple[list[Span], int, _Rename]]:
        matches = []
        for start, pair in starts:
            if pair not in self._spellings:
                self._spellings[pair] = Spelling(self._pairs[pair][0], singular_too=True)
            if self._spellings[pair].at(text, folded, start):
                if pair not in self._renames:
                    self._renames[pair] = self._rename(pair)
                if (rename := self._renames[pair]) and (spans := rename.old.at(text, folded, start)):
                    matches.append((spans, pair, rename))
        return matches

    def _rename(self, pair: int) -> _Rename | None:
        """None if a later ruling on the same name replaces this one, or brings the name back."""
        if not self._latest:
            self._latest = {key_of(old): index for index, (old, _) in self._pairs.items()}
            self._current = {key_of(new): new for _, new in self._pairs.values()}
        old = self._pairs[pair][0]
        key = key_of(old)
        chain = self._chain(pair)
        if self._latest[key] != pair or not chain:
            return None
        containing = [new for other, new in self._current.items() if key in other and other not in self._latest]
        containing += [brand for brand in _BRANDS if key in brand.lower() and brand.lower() not in self._latest]
        return _Rename(old, [self._pairs[step][1] for step in chain], containing)

    def _chain(self, pair: int) -> list[int]:
        """The renames that lead on from this one: A to B, B to C. A circle is broken at its oldest ruling."""
        chain = [pair]
        while (step := self._latest.get(key_of(self._pairs[chain[-1]][1]), chain[-1])) != chain[-1]:
            if step in chain:
                return chain[: chain.index(min(chain[chain.index(step) :]))]
            chain.append(step)
        return chain


def _number_lines(text: str, uses: list[Use]) -> None:
    lines = LineCounter(text)
    for use in uses:
        use.line, use.column = lines.at(use.start)
