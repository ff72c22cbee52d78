"""Turn files' bytes into source versions and claims, reading again only what changed."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from inforce import models
from inforce.core.documents import Document
from inforce.core.errors import UnreadableError
from inforce.core.event_bodies import File, Listed, Placed, Read, RestatementRejected, Succession
from inforce.core.events import Event, EventKind
from inforce.core.identity import checksum_of, fingerprint, short_id
from inforce.documents import reader
from inforce.indexing.backlog import settle_with
from inforce.indexing.prefetch import Embedding
from inforce.ingest import extract, rules
from inforce.ingest.lineage import Lineages, find_edits
from inforce.language.english import is_english
from inforce.ledger.checkout import Checkout
from inforce.ledger.progress import Progress, in_batches, silent
from inforce.store.store import commit_size

_FILES_AT_ONCE = 50

log = logging.getLogger("inforce")


@dataclass(frozen=True, slots=True)
class FileProblem:
    path: str
    cause: str


@dataclass(slots=True)
class IngestReport:
    read: int = 0
    unchanged: int = 0
    removed: int = 0
    claims: int = 0
    not_compared: int = 0  # sentences in another language: searchable, but never in a conflict
    skipped: list[FileProblem] = field(default_factory=list)
    warnings: list[FileProblem] = field(default_factory=list)


def take_in(
    checkout: Checkout,
    files: Mapping[str, Callable[[], bytes]],
    gone: Sequence[str] = (),
    places: Sequence[str] | None = None,
    progress: Progress = silent,
    problems: Iterable[FileProblem] = (),
) -> IngestReport:
    """Read files, each given as a function that loads it. Returns once they are searchable and scanned."""
    report = IngestReport(removed=len(gone), skipped=list(problems))
    checksums = {}
    for path in sorted(files):
        try:
            checksums[_storable(path)] = checksum_of(files[path]())
        except UnreadableError as error:
            report.skipped.append(FileProblem(path.encode("utf-8", "replace").decode(), str(error)))
    intake = _Intake(checkout, checksums, gone, places, report)
    with intake.embedding:
        for batch in in_batches(list(checksums), commit_size(len(checksums), _FILES_AT_ONCE), "Reading", progress):
            for path in batch:
                intake.add(path, checksums[path], files[path])
            intake.commit()
        intake.commit()
        for problem in (*report.skipped, *report.warnings):
            log.warning("%s: %s", problem.path, problem.cause)
        settle_with(checkout, progress, intake.embedding)
    return report


class _Intake:
    """Versions and the list that names them are committed together, so an interrupted ingest can simply be rerun."""

    def __init__(
        self,
        checkout: Checkout,
        checksums: Mapping[str, str],
        gone: Sequence[str],
        places: Sequence[str] | None,
        report: IngestReport,
    ) -> None:
        self._checkout, self._report = checkout, report
        self._listing = listing = checkout.view().listing
        self._lineages = Lineages(checkout.store.records, listing, checksums, gone)
        self._places = listing.places if places is None else tuple(places)
        self._unrecorded = self._places != listing.places
        self.embedding = Embedding()
        self._events: list[Event] = []
        self._reads: list[Read] = []  # they wait for the embedder, which works while the next files are read
        self._edits: list[Succession] = []
        self._files: dict[str, str | None] = dict.fromkeys(gone)
        if listing.borrowed:
            self._files = {**listing.versions, **self._files}

    def add(self, path: str, checksum: str, load: Callable[[], bytes]) -> None:
        document = cache(lambda: reader.read(load(), path.rpartition("/")[2]))
        try:
            lineage = self._lineages.of(path, lambda: (each.quote for each in (*document().passages, *document().code)))
            version = self._version(path, lineage, checksum)
            if self._listing.versions.get(path) == version:
                self._report.unchanged += 1
                return
            known = version in self._lineages.versions
            quotes = self._quotes(version) if known else self._read(document(), version, path, lineage, checksum)
        except UnreadableError as error:
            self._report.skipped.append(FileProblem(path, str(error)))
            return
        self._report.read += 1
        self._report.claims += len(quotes)
        self._files[path] = version
        if earlier := self._lineages.last_version.get(lineage):
            self._edits += find_edits(self._quotes(earlier), quotes)

    def _version(self, path: str, lineage: str, checksum: str) -> str:
        """The id of this version. A file read without the model is read again once there is one, never the reverse."""
        inputs = path, lineage, checksum, reader.REVISION, extract.REVISION
        with_model = short_id(*inputs, rules.REVISION, length=20)
        if with_model in self._lineages.versions or models.embedder():
            return with_model
        return short_id(*inputs, length=20)

    def commit(self) -> None:
        if not (self._files or self._unrecorded):
            return
        checkout = self._checkout
        files = tuple(File(path=path, version=version) for path, version in self._files.items())
        listed = Listed(
            checkout=checkout.id, branch=checkout.branch, places=self._places, files=files, edits=tuple(self._edits)
        )
        reads = [checkout.event(EventKind.READ, rules.with_rules(read, self.embedding)) for read in self._reads]
        checkout.record([*self._events, *reads, checkout.event(EventKind.LISTED, listed)])
        self._events, self._reads, self._edits, self._files, self._unrecorded = [], [], [], {}, False

    def _read(self, document: Document, version: str, path: str, lineage: str, checksum: str) -> dict[str, str]:
        claims, copies = [], Counter[tuple[str, str | None]]()
        for found in extract.extract(document):
            said = fingerprint(found.wording.quote), found.wording.old
            claim = short_id(lineage, *said, copies[said])
            copies[said] += 1
            claims.append(Placed(claim=claim, line=found.line, wording=found.wording))
            if found.refused:
                refusal = RestatementRejected(claim=claim, statement=found.refused[0], reason=found.refused[1])
                self._events.append(self._checkout.event(EventKind.RESTATEMENT_REJECTED, refusal))
        read = Read(
            version=version, path=path, lineage=lineage, checksum=checksum, header=document.header, claims=tuple(claims)
        )
        self._reads.append(read)
        self.embedding.expect(rules.embedded_texts(read))
        self._report.not_compared += sum(not is_english(placed.wording.quote) for placed in claims)
        self._report.warnings += [FileProblem(path, warning) for warning in document.warnings]
        return {placed.claim: placed.wording.quote for placed in claims}

    def _quotes(self, version: str) -> dict[str, str]:
        return {r.claim: r.wording.quote for r in self._checkout.store.records.readings_of_version(version)}


def _storable(path: str) -> str:
    if any(character < " " or "\ud800" <= character <= "\udfff" for character in path):
        raise UnreadableError("its name has control characters or is not valid Unicode; rename it.")
    return path
