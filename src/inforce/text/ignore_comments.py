"""The comments that switch checks off for a line, a region or a file."""

_IGNORE = "inforce: ignore"
_NEXT_LINE = _IGNORE + "-next-line"


class Ignores:
    def __init__(self, folded: str) -> None:
        self._folded = folded
        self._has_any = _IGNORE in folded
        self.whole_file = self._has_any and _IGNORE + "-file" in folded
        self._regions = self._marked_regions()
        self._last_line = range(0)  # the line last asked about, so that a long one is read once
        self._line_is_ignored = False

    def cover(self, start: int, end: int) -> bool:
        if not self._has_any:
            return False
        if self.whole_file or any(first <= start < last for first, last in self._regions):
            return True
        if start not in self._last_line or end not in self._last_line:
            folded = self._folded
            first = folded.rfind("\n", 0, start) + 1
            last = _find_or_end(folded, "\n", end)
            above = folded[folded.rfind("\n", 0, max(0, first - 1)) + 1 : first]
            self._line_is_ignored = _IGNORE in folded[first:last].replace(_NEXT_LINE, "") or _NEXT_LINE in above
            self._last_line = range(first, last + 1)
        return self._line_is_ignored

    def _marked_regions(self) -> list[tuple[int, int]]:
        regions, end = [], 0
        while self._has_any and (start := self._folded.find(_IGNORE + "-start", end)) >= 0:
            end = _find_or_end(self._folded, _IGNORE + "-end", start)
            regions.append((start, end))
        return regions


def _find_or_end(text: str, sought: str, start: int) -> int:
    found = text.find(sought, start)
    return len(text) if found < 0 else found
