"""Reads unified diffs and Codex's patch format."""

from inforce.hook.guard.changes import Change, edited, locate, written

_ADD, _UPDATE, _DELETE = "*** Add File: ", "*** Update File: ", "*** Delete File: "


def of_patch(patch: str, folder: str) -> list[Change]:
    return [_change(locate(folder, path), lines, whole) for path, lines, whole in _sections(patch)]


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
        elif sections and line[:1] in ("", " ", "+", "-", "@"):
            sections[-1][1].append(line)
        previous = line
    return sections


def _change(path: str, lines: list[str], whole: bool) -> Change:
    if whole:
        return written(path, "".join(f"{line[1:]}\n" for line in lines if line.startswith("+")))
    hunks: list[list[str]] = [[]]
    for line in lines:
        if line.startswith("@"):
            hunks.append([])
        else:
            hunks[-1].append(line)
    return edited(path, [(_side(hunk, "+"), _side(hunk, "-")) for hunk in hunks if hunk])


def _side(hunk: list[str], left_out: str) -> str:
    return "\n".join(line[1:] for line in hunk if not line.startswith(left_out)).strip("\n")
