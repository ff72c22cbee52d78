"""The lines that a write adds, and what stands around them."""

LOOK_BACK = 200  # how many lines above a line its keys and headings are looked for
LONGEST_LINE = 2_000  # the rest of a longer one is not read
_NO_HEADING = 7  # below Markdown's lowest level


class Added:
    """The lines of ``after`` that ``before`` lacks. A line that only moves, or is indented anew, is not among them."""

    def __init__(self, before: str, after: str) -> None:
        self.lines = after.split("\n")
        unmatched: dict[str, int] = {}
        for line in before.split("\n"):
            bare = line.strip()
            unmatched[bare] = unmatched.get(bare, 0) + 1
        self.indexes: list[int] = []
        for index, line in enumerate(self.lines):
            bare = line.strip()
            if unmatched.get(bare):
                unmatched[bare] -= 1
            elif bare:
                self.indexes.append(index)
        self._removed = [line for line, left in unmatched.items() if left and line]
        self._is_new = set(self.indexes)

    def text(self) -> str:
        return "\n".join(self.lines[index] for index in self.indexes)

    def brings_in(self, line: int, column: int, found: str) -> bool:
        """Whether the text that starts at this place, counted from 1, is new."""
        first, *rest = found.split("\n")
        if not self._is_new.isdisjoint(range(line, line + len(rest))):
            return True
        return line - 1 in self._is_new and not self._was_there(line - 1, column - 1, column - 1 + len(first.rstrip()))

    def _was_there(self, index: int, start: int, end: int) -> bool:
        """Whether these characters of an added line only carry over, in a line that was edited or wrapped anew."""
        found = self.lines[index][start:end]
        indent = indent_of(self.lines[index])
        line = self.lines[index].strip()
        is_wrapped_anew = len(line.split()) > len(found.split()) + 2 and line in " ".join(self._removed)
        if is_wrapped_anew:
            return True
        if any(_is_edited_elsewhere(old, line, start - indent, end - indent) for old in self._removed if found in old):
            return True
        return self._is_reworked(line, found)

    def _is_reworked(self, line: str, found: str) -> bool:
        """Whether the write adds no more of ``found`` than it removes, and this line is mostly a removed one."""
        olds = [old for old in self._removed if found in old]
        if not olds or self.text().count(found) > sum(old.count(found) for old in olds):
            return False
        from inforce.text.words import words

        new = set(words(line.replace(found, " ")))
        rests = (set(words(old.replace(found, " "))) for old in olds)
        return any(new == rest or _share_half(new, rest) for rest in rests)


def wrapped_from(lines: list[str], index: int) -> str:
    """The line before, if this one goes on with its sentence. Otherwise an empty string."""
    if index == 0:
        return ""
    previous, line = lines[index - 1].strip(), lines[index].strip()
    opens_an_item = not line[:1].isalnum() or "=" in line or line.partition(" ")[0].endswith((":", "."))
    if opens_an_item or line[0].isupper():
        return ""
    is_a_heading_or_setting = previous.startswith("#") or "=" in previous or ": " in previous
    if is_a_heading_or_setting or not previous[-1:].isalpha():
        return ""
    return previous[-LONGEST_LINE:]


def above(lines: list[str], index: int) -> list[str]:
    """The enclosing keys, lead-in, table header and headings that a line stands under, nearest first."""
    line = lines[index]
    found = []
    indent, level = indent_of(line), _NO_HEADING
    in_block = True  # nothing has been found yet, so a lead-in or a table's header may still come
    for position in range(index - 1, max(-1, index - LOOK_BACK), -1):
        earlier = lines[position][:LONGEST_LINE]
        bare = earlier.strip()
        if not bare:
            continue
        is_a_section = bare[0] == "[" and bare[-1] == "]"
        earlier_level = 1 if is_a_section else len(bare) - len(bare.lstrip("#"))
        is_a_lead_in = in_block and bare.endswith(":") and ":" not in line
        if 0 < earlier_level < level:
            found.append(bare)
            level = earlier_level
        elif level == _NO_HEADING and (is_a_lead_in or indent_of(earlier) < indent):
            found.append(bare)
            indent = indent_of(earlier)
        elif in_block and position and not bare.strip("|-:= "):  # the line under a table's header
            found.append(lines[position - 1][:LONGEST_LINE])
        in_block = not found
    return found


def _is_edited_elsewhere(old: str, new: str, start: int, end: int) -> bool:
    """Whether at least half of a line is as it was, and this span of the new line lies in that half."""
    head = _common_prefix_length(old, new)
    tail = _common_prefix_length(old[::-1], new[::-1])
    is_untouched = end <= head or start >= len(new) - tail
    return is_untouched and 2 * (head + tail) >= min(len(old), len(new))


def _share_half(a: set[str], b: set[str]) -> bool:
    fewer = min(len(a), len(b))
    return fewer > 0 and 2 * len(a & b) >= fewer


def _common_prefix_length(a: str, b: str) -> int:
    return next((at for at, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip())
