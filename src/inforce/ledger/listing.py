"""The source versions that one checkout sees at one moment."""

from collections.abc import Iterable
from datetime import date, datetime

from inforce.core.documents import Header
from inforce.core.sources import Source
from inforce.documents.catalogue import describe
from inforce.ledger.settings import Settings
from inforce.store.records import Lister, Records

SERVER_CHECKOUT = "server"
DEFAULT_BRANCHES = ("main", "master", "trunk")


class Listing:
    """A server sees the default branch's list, with what was uploaded to it laid on top.

    So does a checkout that has read nothing yet, such as a new worktree or an import.
    """

    def __init__(self, records: Records, checkout: str, until: datetime | None) -> None:
        self._records = records
        layers = _layers(records.listers(), checkout)
        history = [change for layer in layers for change in records.listings(layer.checkout, until)]
        self.borrowed = bool(layers) and checkout not in (layers[0].checkout, SERVER_CHECKOUT)
        self.places = layers[0].places if layers else ()
        self.versions = {path: version for path, version in dict(history).items() if version}
        self.paths = {version: path for path, version in self.versions.items()}
        self.once_listed = {version for _, version in history if version}
        self.edits = dict(edit for layer in layers for edit in records.edits(layer.checkout, until).items())
        self._headers: dict[str, tuple[str, Header]] = {}
        self._described: tuple[tuple[date, Settings], dict[str, Source]] | None = None

    def sources(self, as_of: date, settings: Settings) -> dict[str, Source]:
        described = self._described
        if described is None or described[0] != (as_of, settings):
            self._load(self.paths)
            headers = {
                path: self._headers[version][1] for version, path in self.paths.items() if version in self._headers
            }
            described = self._described = (as_of, settings), describe(headers, as_of, settings.overrides)
        return described[1]

    def source_alone(self, version: str, as_of: date, settings: Settings) -> Source:
        """What a version that is not on the list said of itself."""
        self._load([version])
        path, header = self._headers[version]
        return describe({path: header}, as_of, settings.overrides)[path]

    def _load(self, versions: Iterable[str]) -> None:
        self._headers |= self._records.headers([version for version in versions if version not in self._headers])


def _layers(listers: list[Lister], checkout: str) -> list[Lister]:
    uploads = [each for each in listers if each.checkout == SERVER_CHECKOUT]
    folders = [each for each in listers if each.checkout != SERVER_CHECKOUT]
    if own := [each for each in folders if each.checkout == checkout]:
        return own
    return sorted(folders, key=lambda each: each.branch not in DEFAULT_BRANCHES)[:1] + uploads
