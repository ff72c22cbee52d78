"""Find and rewrite retired names. `check`, `fix` and the write guard all use this one matcher.

The hook builds a matcher on every write, so nothing here imports `re`, and the modules that read a use in its
context load only once the text holds the first letters of some name.
"""

from inforce.text.retired_names.forms import anchor_of, key_of, words_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from inforce.text.retired_names.uses import Retired, Use

Edit = tuple[int, int, str]  # a span, and the text that takes its place


class NameMatcher:
    """Built from (old, new) pairs, oldest first."""

    def __init__(self, pairs: "Sequence[tuple[str, str]]") -> None:
        self.pairs = pairs
        self.anchors = {
            index: anchor_of(old) for index, (old, new) in enumerate(pairs) if words_of(old) and words_of(new)
        }
        self._retired: Retired | None = None

    def __bool__(self) -> bool:
        return bool(self.anchors)

    def find(self, text: str, path: str = "", *, everywhere: bool = False) -> "list[Use]":
        """Each use of a retired name, in order. With ``everywhere``, no mention is passed over."""
        folded = fold(text)
        present = [(pair, anchor) for pair, anchor in self.anchors.items() if anchor in folded]
        if not present:
            return []
        from inforce.text.retired_names.spelling import positions

        starts = [(start, pair) for pair, anchor in present for start in positions(folded, anchor, 0, len(text))]
        return self.find_at(text, starts, path, everywhere=everywhere)

    def find_at(
        self, text: str, starts: "Iterable[tuple[int, int]]", path: str = "", *, everywhere: bool = False
    ) -> "list[Use]":
        """The same, for a caller with a faster way to list each (position, pair) at which a name may start."""
        from inforce.text.retired_names.uses import Retired

        if self._retired is None:
            self._retired = Retired({pair: self.pairs[pair] for pair in self.anchors})
        if "\n" in text or "\r" not in text:
            return self._retired.uses(text, fold(text), starts, path, everywhere=everywhere)
        # The lines end in a bare carriage return.
        uses = self.find_at(text.replace("\r", "\n"), starts, path, everywhere=everywhere)
        for use in uses:
            use.found = text[use.start : use.end]
            use.replacement = use.replacement.replace("\n", "\r")
        return uses


def edits_for(text: str, uses: "Iterable[Use]") -> list[Edit]:
    """Each replacement, with the article before it and the possessive after it mended."""
    from inforce.text.retired_names.rewriting import article_before, possessive_after

    edits, done = [], 0
    for use in uses:
        if use.spoken and (article := article_before(text, use.start, done, use.spoken, use.replacement)):
            edits.append(article)
        done, possessive = (use.end, "") if use.code else possessive_after(text, use.start, use.end, use.replacement)
        edits.append((use.start, done, use.replacement + possessive))
    return edits


def edited(text: str, edits: "Iterable[Edit]") -> str:
    parts, done = [], 0
    for start, end, new in sorted(edits):
        parts += [text[done:start], new]
        done = end
    return "".join([*parts, text[done:]])


def mentions(text: str, name: str) -> bool:
    """Whether the text holds the name in any case, number or identifier form."""
    folded = fold(text)
    if not words_of(name) or anchor_of(name) not in folded:
        return False
    from inforce.text.retired_names.spelling import Spelling

    return bool(Spelling(name, singular_too=True).near(text, folded, 0, len(text)))


def same_name(a: str, b: str) -> bool:
    return key_of(a) == key_of(b)


def fold(text: str) -> str:
    """Lower case, with every character where it was."""
    return text.lower() if text.isascii() else text.replace("İ", "i").replace("’", "'").lower()
