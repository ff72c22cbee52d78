"""Old debt: uses that were there when the baseline was written, and that `check` no longer reports."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from inforce.checks.files import BASELINE, CheckedFile, path_in
from inforce.core.errors import InforceError
from inforce.core.plain import from_plain, to_plain
from inforce.files import write_whole
from inforce.ledger.json_lines import as_line, malformed, read_lines
from inforce.text.names.spelling import line_end, line_start
from inforce.text.names.uses import Use

FORMAT, VERSION = "inforce-baseline", 1

Baseline = dict[str, list[str]]


@dataclass(frozen=True, slots=True)
class _Entry:
    path: str
    uses: list[str]


def fingerprint(text: str, use: Use) -> str:
    """Follows a line when it moves or is indented again, and changes when it is edited."""
    line = text[line_start(text, use.start) : line_end(text, use.end)].lstrip("\ufeff")
    words = " ".join([*use.found.split(), *line.split()])
    return hashlib.sha256(words.encode("utf-8", "replace")).hexdigest()[:12]


def read(root: Path) -> Baseline:
    try:
        data = (root / BASELINE).read_bytes()
    except FileNotFoundError:
        return {}
    baseline = {}
    for number, line in read_lines(data, BASELINE, FORMAT, VERSION)[1]:
        try:
            entry = from_plain(_Entry, line)
        except TypeError as error:
            raise malformed(BASELINE, number, error) from None
        baseline[entry.path] = entry.uses
    return baseline


def update(root: Path, paths: Sequence[Path], files: Iterable[CheckedFile]) -> int:
    """Replace the entries under these paths, and return how many uses the baseline now holds."""
    folders = tuple(path_in(root, path.resolve()) + "/" for path in paths)
    kept = {} if root in map(Path.resolve, paths) else read(root)
    baseline = {path: uses for path, uses in kept.items() if not f"{path}/".startswith(folders)}
    baseline |= {file.path: sorted(fingerprint(file.text, use) for use in file.uses) for file in files}
    lines = [{"format": FORMAT, "version": VERSION}, *(to_plain(_Entry(*entry)) for entry in sorted(baseline.items()))]
    try:
        write_whole(root / BASELINE, "".join(map(as_line, lines)))
    except OSError as error:
        raise InforceError(f"Cannot write {root / BASELINE}: {error.strerror}.") from None
    return sum(map(len, baseline.values()))


def beyond(baseline: Baseline, file: CheckedFile) -> CheckedFile:
    """The file with only the uses that the baseline does not cover."""
    if file.path not in baseline:
        return file
    covered, fresh = Counter(baseline[file.path]), []
    for use in file.uses:
        mark = fingerprint(file.text, use)
        covered[mark] -= 1
        if covered[mark] < 0:
            fresh.append(use)
    return replace(file, uses=fresh)
