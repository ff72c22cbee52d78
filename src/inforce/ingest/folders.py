"""Read a checkout's files."""

import os
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from inforce.core.errors import InforceError
from inforce.documents.walk import find_files, read_bytes, usual_places
from inforce.ingest.intake import IngestReport, Problem, take_in
from inforce.ledger.checkout import Checkout
from inforce.ledger.progress import Progress, silent

_USUAL = ""  # among the remembered places: look for the usual ones again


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
    places = [*given, *(p for p in remembered if _within(p, given))] if given else list(remembered or [_USUAL])
    folders = [found for place in places for found in (usual_places(root) if place == _USUAL else [root / place])]
    files = {
        path.relative_to(root).as_posix(): partial(read_bytes, path)
        for path in find_files(root, [folder for folder in folders if folder.exists()])
    }
    walked = {folder.relative_to(root).as_posix() for folder in folders}
    gone = [p for p in listing.versions if p not in files and (_within(p, walked) or not (root / p).is_file())]
    return take_in(checkout, files, gone, sorted({*remembered, *places}), progress, problems)


def _places(
    root: Path, paths: Iterable[str | os.PathLike[str]], listed: Iterable[str]
) -> tuple[list[str], list[Problem]]:
    places, problems = [], []
    for given in paths:
        path = Path(given).resolve()
        if not (path.is_relative_to(root) and path.exists()):
            path = (root / given).resolve()
        if not path.is_relative_to(root):
            problems.append(Problem(str(given), f"is outside the workspace at {root}; copy it in first."))
            continue
        place = path.relative_to(root).as_posix()
        if path.exists() or any(_within(earlier, [place]) for earlier in listed):
            places.append(place)
        else:
            problems.append(Problem(str(given), "there is no such file or folder; check the path."))
    return places, problems


def _within(path: str, places: Iterable[str]) -> bool:
    return path != _USUAL and any(place in (".", path) or path.startswith(f"{place}/") for place in places)
