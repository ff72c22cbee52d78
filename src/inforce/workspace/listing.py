"""The source versions that one checkout sees at one moment."""

from collections.abc import Iterable
from datetime import date, datetime

from inforce.core.documents import Header
from inforce.core.sources import Source
from inforce.documents.catalogue import describe
from inforce.store.records import Lister, Records
from inforce.workspace.settings import Settings

_DEFAULT_BRANCHES = ("main", "master", "trunk")


class Listing:
    """A checkout that has read nothing yet (a new worktree, a server, an import) borrows another's list."""

    def __init__(self, records: Records, checkout: str, until: datetime | None) -> None:
        self._records = records
        lister = _lister(records.listers(), checkout)
        history = records.listings(lister.checkout, until)
        self.borrowed = lister.checkout != checkout
        self.places = lister.places
        self.versions = {path: version for path, version in dict(history).items() if version}
        self.paths = {version: path for path, version in self.versions.items()}
        self.once_listed = {version for _, version in history if version}
        self.edits = records.edits(lister.checkout, until)
        self._headers: dict[str, tuple[str, Header]] = {}
        self._described: tuple[tuple[date, Settings], dict[str, Source]] | None = None

    def sources(self, as_of: date, settings: Settings) -> dict[str, Source]:
        described = self._described
        if described is None or described[0] != (as_of, settings):
            self._load(self.paths)
            headers = dict(self._headers[version] for version in self.paths if version in self._headers)
            described = self._described = (as_of, settings), describe(headers, as_of, settings.overrides)
        return described[1]

    def source_alone(self, version: str, as_of: date, settings: Settings) -> Source:
        """What a version that is not on the list said of itself."""
        self._load([version])
        path, header = self._headers[version]
        return describe({path: header}, as_of, settings.overrides)[path]

    def _load(self, versions: Iterable[str]) -> None:
        self._headers |= self._records.headers([version for version in versions if version not in self._headers])


def _lister(listers: list[Lister], checkout: str) -> Lister:
    own = Lister(checkout, 0, None, ())
    return min(listers, key=lambda each: (each.checkout != checkout, each.branch not in _DEFAULT_BRANCHES), default=own)
