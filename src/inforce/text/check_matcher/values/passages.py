"""The places in a file where a value may be given: the settings of code, and the sentences of prose."""

from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate

from inforce.text import syntax
from inforce.text.check_matcher.lines import LONGEST_LINE
from inforce.text.check_matcher.values.prose import PlacedSentence, sentences_on
from inforce.text.check_matcher.values.settings import Setting, looks_like_code, settings_in
from inforce.text.quantities.units import NUMBERS
from inforce.text.retired_names import fold
from inforce.text.syntax import SourceText

_CUE_REACH = 8  # how many lines above a value its key or heading is looked for


def settings_and_sentences(
    source: SourceText, cues: Sequence[str], *, needs_a_number: bool = True, among: Iterable[int] | None = None
) -> Iterator[tuple[int, Setting | PlacedSentence]]:
    """Those on the lines at or just under a cue, each with the index of its line. Comments hold none."""
    cache = _cache_of(source)
    indexes = cache.near(cues) if among is None else sorted(set(among).intersection(cache.near(cues)))
    for index in indexes:
        if not needs_a_number or _has_a_number(source.code_lines[index][:LONGEST_LINE].lower()):
            yield from ((index, each) for each in cache.on_line(index))


class _LineCache:
    """Reads each line at most once, however many checks ask about it."""

    def __init__(self, source: SourceText) -> None:
        self._source, self._folded = source, fold(source.code)
        self._starts = list(accumulate((len(line) + 1 for line in source.code_lines), initial=0))
        self._fences: list[int] = []
        if source.language == syntax.PROSE:
            self._fences = [at for at, line in enumerate(source.code_lines) if line.lstrip().startswith(("```", "~~~"))]
        self._read: dict[int, list[Setting | PlacedSentence]] = {}

    def near(self, cues: Sequence[str]) -> Sequence[int]:
        """The indexes of the lines at or just under a cue. All of them, if the path holds one."""
        count, path = len(self._source.code_lines), self._source.path.lower().replace("nvmrc", "node")
        if any(cue in path for cue in cues):
            return range(count)
        cued = {at for cue in cues for at in self._lines_with(cue)}
        return sorted({index for first in cued for index in range(first, min(count, first + _CUE_REACH + 1))})

    def _lines_with(self, cue: str) -> Iterator[int]:
        at = -1
        while (at := self._folded.find(cue, at + 1)) >= 0:
            yield bisect(self._starts, at) - 1

    def on_line(self, index: int) -> list[Setting | PlacedSentence]:
        if index not in self._read:
            source, start = self._source, self._starts[index]
            is_fenced = bisect(self._fences, index) % 2 == 1
            if source.language != syntax.PROSE or is_fenced or looks_like_code(source.code_lines[index][:LONGEST_LINE]):
                self._read[index] = list(settings_in(source, index, start))
            else:
                self._read[index] = list(sentences_on(source.path, source.code_lines, index, start))
        return self._read[index]


_cache_of = lru_cache(maxsize=1)(_LineCache)


def _has_a_number(line: str) -> bool:
    return any(map(str.isdigit, line)) or not NUMBERS.keys().isdisjoint(line.replace("-", " ").split())
