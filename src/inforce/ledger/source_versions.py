"""The source versions that one checkout sees at one moment."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import date, datetime

from inforce.core.documents import Header, passage_key
from inforce.core.sources import Authority, Source
from inforce.documents.sources import describe
from inforce.ledger.past_versions import versions_on
from inforce.ledger.settings import Settings
from inforce.store.records import Lister, Records
from inforce.text.dates import find_dates

SERVER_CHECKOUT = "server"
DEFAULT_BRANCHES = ("main", "master", "trunk")


class Listing:
    """A server sees the default branch's list, with what was uploaded to it laid on top.

    So does a checkout that has read nothing yet, such as a new worktree or an import.
    """

    def __init__(
        self, records: Records, checkout: str, until: datetime | None, day_end: datetime | None = None
    ) -> None:
        """With ``day_end``, the versions that speak for the day that ended then."""
        self._records = records
        layers = _layers(records.listers(), checkout)
        history = [change for layer in layers for change in records.listings(layer.checkout, until)]
        self.borrowed = bool(layers) and checkout not in (layers[0].checkout, SERVER_CHECKOUT)
        self.places = layers[0].places if layers else ()
        self.versions = {path: version for path, version in dict(history).items() if version}
        if day_end:
            changes = [change for layer in layers for change in records.listing_times(layer.checkout, until)]
            self.versions = versions_on(day_end, changes, records)
        self.paths = {version: path for path, version in self.versions.items()}
        self.once_listed = {version for _, version in history if version}
        edited_by = min(filter(None, (until, day_end)), default=None)
        self.edits = dict(edit for layer in layers for edit in records.edits(layer.checkout, edited_by).items())
        self._headers: dict[str, tuple[str, Header]] = {}
        self._described: tuple[tuple[date, Settings], dict[str, Source]] | None = None

    def sources(self, as_of: date, settings: Settings) -> dict[str, Source]:
        described = self._described
        if described is None or described[0] != (as_of, settings):
            self._load(self.paths)
            headers = {
                path: self._headers[version][1] for version, path in self.paths.items() if version in self._headers
            }
            described = self._described = (as_of, settings), _described(headers, as_of, settings)
        return described[1]

    def source_alone(self, version: str, as_of: date, settings: Settings) -> Source:
        """What a version that is not on the list said of itself."""
        self._load([version])
        path, header = self._headers[version]
        return _described({path: header}, as_of, settings)[path]

    def source_of(self, quote: str, version: str, source: Source) -> Source:
        """The source, expiring early if the quote sets itself a deadline."""
        deadlines = self._headers[version][1].deadlines
        if not deadlines:
            return source
        from inforce.documents.expiry import last_day_of

        last_day = last_day_of(quote, deadlines)
        return replace(source, expires=min(last_day, source.expires or date.max)) if last_day else source

    def why_excluded(self, quote: str, line: int | None, version: str) -> str:
        """Why a quote is out of force whatever its source's status; empty if it is not."""
        exclusions = self._headers[version][1].exclusions
        key = passage_key(quote, line) if exclusions else ""
        return next((each.why for each in exclusions if key in each.keys), "")

    def _load(self, versions: Iterable[str]) -> None:
        self._headers |= self._records.headers([version for version in versions if version not in self._headers])


def _described(headers: Mapping[str, Header], as_of: date, settings: Settings) -> dict[str, Source]:
    """The sources. A note takes effect on the day that it was written, since it states no other."""
    sources = describe(headers, as_of, settings.overrides)
    notes = (source for source in sources.values() if source.authority is Authority.INFORMAL and not source.effective)
    return sources | {note.path: replace(note, effective=_written(note.path, headers[note.path])) for note in notes}


def _written(path: str, header: Header) -> date | None:
    """The day that a note was written, by its header or its name. A day yet to come is only what it is about."""
    day = header.dated or next((each.first for each in find_dates(path.rpartition("/")[2])), None)
    return day if day and day <= date.today() else None


def _layers(listers: list[Lister], checkout: str) -> list[Lister]:
    uploads = [each for each in listers if each.checkout == SERVER_CHECKOUT]
    folders = [each for each in listers if each.checkout != SERVER_CHECKOUT]
    if own := [each for each in folders if each.checkout == checkout]:
        return own
    return sorted(folders, key=lambda each: each.branch not in DEFAULT_BRANCHES)[:1] + uploads
