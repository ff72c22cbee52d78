"""Reads unified diffs and Codex's patch format."""

_ADD, _UPDATE, _DELETE, _MOVE = "*** Add File: ", "*** Update File: ", "*** Delete File: ", "*** Move to: "


class Section:
    """What a patch does to one file."""

    def __init__(self, path: str, lines: list[str], *, is_whole: bool) -> None:
        self.path = path
        self.moves_to = next((line[len(_MOVE) :].strip() for line in lines if line.startswith(_MOVE)), "")
        self.whole_text = "".join(f"{line[1:]}\n" for line in lines if line.startswith("+")) if is_whole else None
        self.edits = _edits([line for line in lines if not line.startswith(_MOVE)])


def sections_of(patch: str) -> list[Section]:
    return [Section(path, lines, is_whole=whole) for path, lines, whole in _sections(patch)]


def _sections(patch: str) -> list[tuple[str, list[str], bool]]:
    """Each file's path, its hunk lines, and whether they are the whole of it."""
    sections: list[tuple[str, list[str], bool]] = []
    previous = ""
    for line in patch.replace("\r\n", "\n").split("\n"):
        if line.startswith((_ADD, _UPDATE, _DELETE)):
            sections.append((line.partition(": ")[2].strip(), [], line.startswith(_ADD)))
        elif line.startswith("+++ ") and previous.startswith("--- "):
            if sections and sections[-1][1]:
                sections[-1][1].pop()
            path = line[4:].partition("\t")[0].strip().strip('"').removeprefix("b/")
            sections.append((path, [], previous.startswith("--- /dev/null")))
        elif sections and (line[:1] in ("", " ", "+", "-", "@") or line.startswith(_MOVE)):
            sections[-1][1].append(line)
        previous = line
    return sections


def _edits(lines: list[str]) -> list[tuple[str, str]]:
    hunks: list[list[str]] = [[]]
    for line in lines:
        if line.startswith("@"):
            hunks.append([])
        else:
            hunks[-1].append(line)
    return [(_side(hunk, "+"), _side(hunk, "-")) for hunk in hunks if hunk]


def _side(hunk: list[str], left_out: str) -> str:
    return "\n".join(line[1:] for line in hunk if not line.startswith(left_out)).strip("\n")
