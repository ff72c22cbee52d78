"""The lines that a write adds, and what stands around them."""

_LOOK_BACK = 200
_LONGEST_LINE = 2_000


class Added:
    def __init__(self, before: str, after: str) -> None:
        self.lines = after.split("\n")
        unclaimed: dict[str, int] = {}
        for line in before.split("\n"):
            unclaimed[line.strip()] = unclaimed.get(line.strip(), 0) + 1
        new = []
        for index, line in enumerate(self.lines):
            if unclaimed.get(bare := line.strip()):
                unclaimed[bare] -= 1
            elif bare:
                new.append(index)
        self._removed = [line for line, left in unclaimed.items() if left and line]
        self.indexes = new

    def text(self) -> str:
        return "\n".join(self.lines[index] for index in self.indexes)

    def was_there(self, index: int, start: int, end: int) -> bool:
        """Whether these characters of an added line only carry over, in a line that was edited or wrapped anew."""
        line = self.lines[index]
        indent, found = len(line) - len(line.lstrip()), line[start:end]
        line, start, end = line.strip(), start - indent, end - indent
        if len(line.split()) > len(found.split()) + 2 and line in " ".join(self._removed):
            return True
        for old in (old for old in self._removed if found in old):
            head = _same_start(old, line)
            tail = _same_start(old[::-1], line[::-1])
            if (end <= head or start >= len(line) - tail) and 2 * (head + tail) >= min(len(old), len(line)):
                return True
        return False

    def wrapped_from(self, index: int) -> str:
        """The line before, if this one goes on with its sentence."""
        above, line = self.lines[index - 1].strip() if index else "", self.lines[index].strip()
        opens_item = not line[:1].isalnum() or "=" in line or line.partition(" ")[0].endswith((":", "."))
        is_prose = above[-1:].isalpha() and above[0] != "#" and "=" not in above and ": " not in above
        return above[-_LONGEST_LINE:] if is_prose and not opens_item and not line[0].isupper() else ""

    def surroundings(self, index: int, path: str) -> str:
        """The file name, headings, enclosing keys, lead-in and table header that a line stands under."""
        line = self.lines[index]
        found, indent, level, in_block = [path], _indent(line), 7, True
        for position in range(index - 1, max(-1, index - _LOOK_BACK), -1):
            above = self.lines[position][:_LONGEST_LINE]
            if not (bare := above.strip()):
                continue
            depth = len(bare) - len(bare.lstrip("#")) or int(bare[0] == "[" and bare[-1] == "]")
            if 0 < depth < level:
                found.append(bare)
                level, in_block = depth, False
            elif level == 7 and (_indent(above) < indent or (in_block and bare.endswith(":") and ":" not in line)):
                found.append(bare)
                indent, in_block = _indent(above), False
            elif in_block and position and not bare.strip("|-:= "):
                found.append(self.lines[position - 1][:_LONGEST_LINE])
                in_block = False
        return "\n".join(found)


def _same_start(a: str, b: str) -> int:
    return next((at for at, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
