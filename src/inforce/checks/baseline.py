"""Old debt: findings that were there when the baseline was written, and that `check` no longer reports."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from inforce.checks.checker import Mark
from inforce.checks.files import CheckedFile, path_in
from inforce.core.errors import InforceError
from inforce.core.json_values import from_plain, to_plain
from inforce.files import write_whole
from inforce.ledger.json_lines import as_line, malformed, read_lines
from inforce.text import fingerprints
from inforce.text.fingerprints import BASELINE
from inforce.text.retired_names.spelling import line_end, line_start

FORMAT, VERSION = "inforce-baseline", 1
_LARGEST = 256 << 20

Baseline = dict[str, list[str]]


@dataclass(frozen=True, slots=True)
class _BaselineLine:
    path: str
    uses: list[str]


def fingerprint(text: str, mark: Mark) -> str:
    return fingerprints.fingerprint(mark.found, text[line_start(text, mark.start) : line_end(text, mark.end)])


def read(root: Path) -> Baseline:
    try:
        if (root / BASELINE).stat().st_size > _LARGEST:
            raise InforceError(f"{BASELINE} is over {_LARGEST >> 20} MB; run `inforce check --update-baseline`.")
        data = (root / BASELINE).read_bytes()
    except FileNotFoundError:
        return {}
    baseline = {}
    for number, line in read_lines(data, BASELINE, FORMAT, VERSION)[1]:
        try:
            entry = from_plain(_BaselineLine, line)
        except TypeError as error:
            raise malformed(BASELINE, number, error) from None
        baseline[entry.path] = entry.uses
    return baseline


def update(root: Path, paths: Sequence[Path], files: Iterable[CheckedFile]) -> int:
    """Replace the entries under these paths, and return how many uses the baseline now holds."""
    folders = tuple(path_in(root, path.resolve()) + "/" for path in paths)
    kept = {} if root in map(Path.resolve, paths) else read(root)
    baseline = {path: uses for path, uses in kept.items() if not f"{path}/".startswith(folders)}
    baseline |= {file.path: sorted(fingerprint(file.text, mark) for mark in file.marks) for file in files}
    lines = [
        {"format": FORMAT, "version": VERSION},
        *(to_plain(_BaselineLine(*entry)) for entry in sorted(baseline.items())),
    ]
    try:
        write_whole(root / BASELINE, "".join(map(as_line, lines)))
    except OSError as error:
        raise InforceError(f"Cannot write {root / BASELINE}: {error.strerror}.") from None
    return sum(map(len, baseline.values()))


def beyond(baseline: Baseline, file: CheckedFile) -> CheckedFile:
    """The file with only the marks that the baseline does not cover."""
    if file.path not in baseline:
        return file
    covered, fresh = Counter(baseline[file.path]), []
    for mark in file.marks:
        key = fingerprint(file.text, mark)
        covered[key] -= 1
        if covered[key] < 0:
            fresh.append(mark)
    return replace(file, marks=fresh)
