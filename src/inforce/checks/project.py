"""Check and fix a project's files: what `inforce check` does. It needs no store where there is a rulings file."""

import logging
import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from inforce import home
from inforce.checks import baseline, fixing, git_changes
from inforce.checks.checker import Checker
from inforce.checks.files import CheckedFile, check_files, diff, read_file, save, text_files
from inforce.checks.fixing.layout import anchors_linked_in
from inforce.checks.in_force import among, in_view
from inforce.core.errors import NotFoundError
from inforce.core.results import Finding
from inforce.ledger import rulings_file
from inforce.ledger.check_descriptions import described
from inforce.ledger.checkout import Checkout
from inforce.text import syntax

log = logging.getLogger("inforce")

StrPath = str | os.PathLike[str]


@dataclass(frozen=True, slots=True, kw_only=True)
class FileFinding(Finding):
    path: str  # relative to the workspace root, unless the file lies outside
    file: Path
    fingerprint: str  # stays the same when the line moves
    is_code: bool  # a retired name that only ``identifiers`` rewrites
    needs_a_person: bool = False  # a retired name that no fix rewrites

    @property
    def warns(self) -> bool:
        return bool(self.check and self.check.warns)


@dataclass(slots=True)
class CheckReport:
    findings: list[FileFinding] = field(default_factory=list)
    baselined: int = 0  # how many more the baseline covers
    fixed_uses: int = 0
    fixed_files: int = 0
    diff: list[str] = field(default_factory=list)

    @property
    def fails(self) -> bool:
        return any(not finding.warns for finding in self.findings)


class ProjectChecker:
    """Checks and fixes a workspace's files. With no paths, each method covers the whole workspace."""

    def __init__(self, root: Path, checker: Checker) -> None:
        self.root, self._checker = root, checker

    @property
    def is_empty(self) -> bool:
        """Whether no rename or check is in force."""
        return not self._checker

    def paths_to_check(self, paths: Iterable[StrPath]) -> list[Path]:
        """All the paths or, when the working folder is outside the workspace, only those that are in it.

        pre-commit runs from the repository's top, and gives every file. Any other workspace among them is logged.
        """
        given = [Path(path) for path in paths]
        if Path.cwd().resolve().is_relative_to(self.root):
            return given
        inside = [path for path in given if path.resolve().is_relative_to(self.root)]
        other_roots = {home.find_root(str(_folder_of(path.resolve()))) for path in set(given).difference(inside)}
        for other in sorted(filter(None, other_roots)):
            log.warning("%s is another workspace, and was not checked; check it in a run of its own.", other)
        return inside

    def check(
        self, paths: Iterable[StrPath] = (), *, since: str | None = None, use_baseline: bool = True
    ) -> CheckReport:
        """Report the findings. With ``since``, only in the lines added since the history parted from that commit."""
        report = CheckReport()
        known = baseline.read(self.root) if use_baseline else {}
        for file in self._files(paths, since):
            self._add(report, file, known)
        return report

    def fix(
        self,
        paths: Iterable[StrPath] = (),
        *,
        identifiers: bool = False,
        preview: bool = False,
        since: str | None = None,
        use_baseline: bool = True,
    ) -> CheckReport:
        """Rewrite retired names, and report what is left. A ``preview`` only gives the diff."""
        report = CheckReport()
        known = baseline.read(self.root) if use_baseline else {}
        linked = cache(self._linked_anchors)
        for file in self._files(paths, since):
            uses = baseline.beyond(known, file).uses
            fix = fixing.fix(file.text, file.path, uses, identifiers, linked)
            for use, reason in fix.left:
                log.warning("%s:%d: not fixed: %s", file.path, use.line, reason)
            if preview:
                report.diff += diff(file, fix.text)
            elif fix.rewritten and save(file, fix.text):
                report.fixed_uses += fix.rewritten
                report.fixed_files += 1
                marks = self._checker.marks(fix.text, file.path, file.before)
                self._add(report, replace(file, text=fix.text, marks=marks), known)
                continue
            self._add(report, file, known)
        return report

    def update_baseline(self, paths: Iterable[StrPath] = ()) -> int:
        """Record today's findings as old debt. Returns how many the baseline now holds."""
        places = [*map(Path, paths)] or [self.root]
        return baseline.update(self.root, places, self._files(places, None))

    def _files(self, paths: Iterable[StrPath], since: str | None) -> Iterator[CheckedFile]:
        changes = git_changes.Changes(self.root, since) if since is not None else None
        yield from check_files(self.root, [*map(Path, paths)] or [self.root], self._checker, changes)
        for check in self._checker.too_slow():
            log.warning("The check of claim %s took too long, and was skipped. %s", check.claim, described(check))

    def _add(self, report: CheckReport, file: CheckedFile, known: baseline.Baseline) -> None:
        fresh = baseline.beyond(known, file)
        report.baselined += len(file.marks) - len(fresh.marks)
        left = fixing.obstacles(file.text, file.path, fresh.uses)
        for mark in fresh.marks:
            finding = self._checker.finding(mark)
            fields = {name: getattr(finding, name) for name in Finding.__dataclass_fields__}
            fields |= {"fingerprint": baseline.fingerprint(file.text, mark), "is_code": getattr(mark, "code", False)}
            report.findings.append(FileFinding(path=file.path, file=file.file, needs_a_person=mark in left, **fields))

    def _linked_anchors(self) -> set[str]:
        anchors: set[str] = set()
        for file in text_files(self.root, [self.root]):
            is_prose = syntax.language_of(file.name) == syntax.PROSE
            document = read_file(self.root, file) if is_prose else None
            if document:
                anchors.update(anchors_linked_in(document.text))
        return anchors


def open_checker(
    folder: StrPath, paths: Iterable[StrPath], open_checkout: Callable[[StrPath], Checkout]
) -> ProjectChecker:
    """The checker of the workspace around the folder, or else around a path: pre-commit runs from the top."""
    given = [Path(path).absolute() for path in paths]
    root = _first_root([folder, *map(_folder_of, given)])
    if root is None and given:  # a commit may touch no file of the workspace
        root = _first_root(
            file.parent for file in git_changes.tracked_below(Path(folder).absolute(), home.SETTINGS_FILE)
        )
    try:
        in_force = in_view(open_checkout(root or folder).view())
    except NotFoundError:
        if root is None:
            raise
        if not Path(root, home.RULINGS_FILE).exists():
            cure = "commit the file that `inforce export --rulings` writes, or run `inforce init`"
            raise NotFoundError(f"This clone has no store and no {home.RULINGS_FILE}; {cure}.") from None
        in_force = among(*rulings_file.accepted(Path(root)))
    return ProjectChecker(Path(root or folder), Checker.of(in_force))


def _folder_of(path: Path) -> Path:
    return path if path.is_dir() else path.parent


def _first_root(places: Iterable[StrPath]) -> str | None:
    return next(filter(None, (home.find_root(os.fspath(place)) for place in places)), None)
