"""What a branch decided, and which rules it ended."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from posixpath import dirname

from inforce.core.claims import Claim, Kind
from inforce.core.conflicts import is_live
from inforce.core.documents import Document
from inforce.core.errors import InforceError
from inforce.core.event_bodies import Placed, Read
from inforce.core.identity import essence, fingerprint
from inforce.core.precedence import why_not_in_force
from inforce.core.sources import Status
from inforce.documents import folder_names
from inforce.documents.suffixes import format_of
from inforce.indexing.prefetch import Embedding
from inforce.ingest.extract import extract
from inforce.ingest.rules import with_rules
from inforce.ledger.checkout import Checkout
from inforce.register.entries import RegisterEntry, entries
from inforce.register.merge_base import Fork
from inforce.transfer import rulings_merge


@dataclass(frozen=True, slots=True)
class EndedRule:
    """A rule that a branch took out of force."""

    statement: str
    place: str
    why: str


class Branch:
    """A checkout, compared with the last commit that it shares with ``ref``."""

    def __init__(self, checkout: Checkout, ref: str) -> None:
        if checkout.root is None:
            raise InforceError("A server has no branches; run this in a checkout.")
        self._checkout, self._view = checkout, checkout.view()
        self._fork = Fork(checkout.root, ref, checkout.branch)
        self._new_verdicts = self._fork.added_to(rulings_merge.NAME)

    def decided(self, entry: RegisterEntry) -> bool:
        """Whether the branch wrote it into a document or the rulings file, or a session on the branch decided it."""
        if entry.ruling and entry.ruling.id in self._new_verdicts:
            return True
        copies = entry.claim, *entry.copies
        written = [claim for claim in copies if claim.path is not None]
        return all(map(self._is_new, written)) if written else any(map(self._is_new, copies))

    def ended(self) -> list[EndedRule]:
        """The rules that it deleted, retired, superseded or ruled out, unless another place still has them in force."""
        in_force = {essence(each.statement) for entry in entries(self._view) for each in (entry.claim, *entry.copies)}
        out = [claim for claim in (*self._ruled_out(), *self._superseded()) if claim.is_rule]
        found = [EndedRule(claim.statement, claim.place, why) for claim in out if (why := self._why_out(claim))]
        for path in filter(self._was_a_source, self._fork.changed):
            found += self._gone_from(path)
        by_words = {essence(each.statement): each for each in found}
        return [each for words, each in by_words.items() if words not in in_force]

    def _is_new(self, claim: Claim) -> bool:
        if claim.path is not None:
            return not self._fork.had(claim.path, claim.quote)
        reading = self._checkout.store.records.readings([claim.id])[0]
        commit = (reading.origin or {}).get("commit")
        return claim.branch == self._checkout.branch and self._fork.is_before(reading.time, commit)

    def _why_out(self, claim: Claim) -> str | None:
        return None if is_live(claim, self._view.as_of) else why_not_in_force(claim, self._view.as_of)

    def _ruled_out(self) -> list[Claim]:
        verdicts = [each.verdict for each in self._view.rulings.in_effect if each.id in self._new_verdicts]
        claims = self._view.claims(claim for verdict in verdicts for claim in verdict.claims)
        return [claim for claim in claims if claim.id in self._view.rulings.states and not self._is_new(claim)]

    def _superseded(self) -> Iterator[Claim]:
        for path, source in self._view.sources.items():
            if source.superseded_by and not self._fork.had_adopted(source.superseded_by):
                yield from (claim for claim in self._view.claims_in(path) if not self._is_new(claim))

    def _was_a_source(self, path: str) -> bool:
        """Whether the file was a source. A fresh clone never read one that the branch deleted, so its place decides."""
        if path in self._view.sources:
            return True
        is_among_sources = any(dirname(source) == dirname(path) for source in self._view.sources)
        is_in_usual_folder = any(map(folder_names.is_usual_folder, path.split("/")[:-1]))
        is_usual = is_in_usual_folder or folder_names.is_instruction_file(path)
        return self._fork.is_deleted(path) and bool(format_of(path)) and (is_among_sources or is_usual)

    def _gone_from(self, path: str) -> Iterator[EndedRule]:
        document, earlier_path = self._fork.document(path), self._fork.changed[path]
        source = self._view.sources.get(path)
        was_superseded = source and source.superseded_by and self._fork.had_adopted(source.superseded_by)
        if document is None or was_superseded or not _is_in_force(document, earlier_path):
            return
        now = {essence(claim.quote): self._why_out(claim) for claim in self._view.claims_in(path)}
        erased = self._checkout.store.erasure().fingerprints
        gone = [
            Placed(claim=str(number), line=found.line, wording=found.wording)
            for number, found in enumerate(extract(document))
            if now.get(essence(found.wording.quote), "removed") and fingerprint(found.wording.quote) not in erased
        ]
        for rule in _rules_among(gone, document, earlier_path):
            yield EndedRule(rule.wording.statement, earlier_path, now.get(essence(rule.wording.quote)) or "removed")


def _is_in_force(document: Document, path: str) -> bool:
    header = document.header
    if header.rejected or header.replaced_by or folder_names.is_template(path, is_record=header.record):
        return False
    return header.status in (None, Status.STANDING) and not folder_names.status_by_place(path)


def _rules_among(sentences: Sequence[Placed], document: Document, path: str) -> list[Placed]:
    """The sentences that an ingest of that version would have taken for rules."""
    read = Read(version="", path=path, lineage="", checksum="", header=document.header, claims=tuple(sentences))
    with Embedding() as embedding:
        return [
            each for each in with_rules(read, embedding).claims if each.wording.kind in (Kind.DECISION, Kind.RENAME)
        ]
