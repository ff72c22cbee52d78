"""The lines that a write adds, and what stands around them."""

LOOK_BACK = 200
LONGEST_LINE = 2_000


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
        self._is_new = set(new)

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
        return self._is_reworked(line, found)

    def _is_reworked(self, line: str, found: str) -> bool:
        """Whether the write adds no more of ``found`` than it removes, and this line is mostly a removed one."""
        olds = [old for old in self._removed if found in old]
        if not olds or self.text().count(found) > sum(old.count(found) for old in olds):
            return False
        from inforce.text.words import words

        new = set(words(line.replace(found, " ")))
        rests = (set(words(old.replace(found, " "))) for old in olds)
        return any(2 * len(new & rest) >= min(len(new), len(rest)) > 0 or new == rest for rest in rests)


def wrapped_from(lines: list[str], index: int) -> str:
    """The line before, if this one goes on with its sentence."""
    previous, line = lines[index - 1].strip() if index else "", lines[index].strip()
    opens_item = not line[:1].isalnum() or "=" in line or line.partition(" ")[0].endswith((":", "."))
    is_prose = previous[-1:].isalpha() and previous[0] != "#" and "=" not in previous and ": " not in previous
    return previous[-LONGEST_LINE:] if is_prose and not opens_item and not line[0].isupper() else ""


def above(lines: list[str], index: int) -> list[str]:
    """The enclosing keys, lead-in, table header and headings that a line stands under, nearest first."""
    line = lines[index]
    found, indent, level, in_block = [], indent_of(line), 7, True
    for position in range(index - 1, max(-1, index - LOOK_BACK), -1):
        earlier = lines[position][:LONGEST_LINE]
        bare = earlier.strip()
        if not bare:
            continue
        depth = len(bare) - len(bare.lstrip("#")) or int(bare[0] == "[" and bare[-1] == "]")
        if 0 < depth < level:
            found.append(bare)
            level, in_block = depth, False
        elif level == 7 and (indent_of(earlier) < indent or (in_block and bare.endswith(":") and ":" not in line)):
            found.append(bare)
            indent, in_block = indent_of(earlier), False
        elif in_block and position and not bare.strip("|-:= "):
            found.append(lines[position - 1][:LONGEST_LINE])
            in_block = False
    return found


def _same_start(a: str, b: str) -> int:
    return next((at for at, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip())
