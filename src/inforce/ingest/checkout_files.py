"""Read a checkout's files."""

import logging
import os
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from inforce.core.errors import InforceError
from inforce.documents.sources import shared_numbers
from inforce.documents.walk import read_bytes
from inforce.ingest.discovery import USUAL, files_in
from inforce.ingest.intake import FileProblem, IngestReport, take_in
from inforce.ledger.checkout import Checkout
from inforce.ledger.progress import Progress, silent

log = logging.getLogger("inforce")


def ingest(
    checkout: Checkout, paths: Iterable[str | os.PathLike[str]] = (), progress: Progress = silent
) -> IngestReport:
    """With no paths, refresh what was read before, or else find the usual places."""
    root = checkout.root
    if root is None:
        raise InforceError("A server has no folder to read; send it the documents.")
    listing = checkout.view().listing
    given, problems = _places(root, paths, listing.versions)
    if problems and not given:
        raise InforceError(f"{problems[0].path}: {problems[0].cause}")
    remembered = () if listing.borrowed and given else listing.places
    places = [*given, *(p for p in remembered if _within(p, given))] if given else list(remembered or [USUAL])
    files = {path: partial(read_bytes, root / path) for path in files_in(root, places)}
    missing = [path for path in listing.versions if path not in files]
    gone = [path for path in missing if not given or _within(path, given) or not (root / path).is_file()]
    report = take_in(checkout, files, gone, sorted({*remembered, *places}), progress, problems)
    if report.read:
        report.warnings += _numbering_warnings(checkout)
    return report


def _numbering_warnings(checkout: Checkout) -> list[FileProblem]:
    paths = checkout.view().listing.paths
    headers = {paths[version]: header for version, (_, header) in checkout.store.records.headers(list(paths)).items()}
    warnings = [FileProblem(path, cause) for path, cause in shared_numbers(headers)]
    for warning in warnings:
        log.warning("%s: %s", warning.path, warning.cause)
    return warnings


def _places(
    root: Path, paths: Iterable[str | os.PathLike[str]], listed: Iterable[str]
) -> tuple[list[str], list[FileProblem]]:
    places, problems = [], []
    for given in paths:
        path = Path(given).resolve()
        if not (path.is_relative_to(root) and path.exists()):
            path = (root / given).resolve()
        if not path.is_relative_to(root):
            problems.append(FileProblem(str(given), f"is outside the workspace at {root}; copy it in first."))
            continue
        place = path.relative_to(root).as_posix()
        if path.exists() or any(_within(earlier, [place]) for earlier in listed):
            places.append(place)
        else:
            problems.append(FileProblem(str(given), "there is no such file or folder; check the path."))
    return places, problems


def _within(path: str, places: Iterable[str]) -> bool:
    return path != USUAL and any(place in (".", path) or path.startswith(f"{place}/") for place in places)
