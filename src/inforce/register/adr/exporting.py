"""From an accepted decision to a new file."""

import os
import re
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import quote

from inforce.core.claims import Claim, State
from inforce.core.conflicts import is_live
from inforce.core.errors import InforceError
from inforce.core.identity import essence
from inforce.core.rulings import Ruling
from inforce.core.sources import Status
from inforce.decoding import decode
from inforce.documents.folder_names import status_by_place
from inforce.documents.layout import reads_as_sentence
from inforce.files import write_whole
from inforce.ledger.checkout import Checkout
from inforce.ledger.lookup import find_claim
from inforce.ledger.view import View
from inforce.register.adr.layout import layout_of
from inforce.register.adr.series import Series, find_series
from inforce.register.adr.writing import Content, record_text
from inforce.register.alternatives import rivals_of
from inforce.register.entries import acceptances, scope_of
from inforce.register.excerpts import readable

_LONGEST_TITLE = 80
_EXAMPLES = 5
_WE = re.compile(r"(?i)^we (?:(?:will|shall|must|should|do) (?P<not>not )?)?")
_END_OF_SUBJECT = re.compile(r"[,:;.] | [(—–]| (?:is|are|has|have|must|shall|should|will|may|can|cannot)\b")
_STARTS_A_BLOCK = re.compile(r"^(?=[#>=]|[-*+] |```|<!--)")


def export_adr(checkout: Checkout, claim_id: str) -> Path:
    """Write the record, and return its file. It has the decision word for word, so ingesting it adds only a copy."""
    root, view, claim = checkout.root, checkout.view(), find_claim(checkout, claim_id)
    if root is None:
        raise InforceError("A server has no folder to write a record to; run this in a checkout.")
    if claim.state is not State.ACCEPTED:
        raise InforceError(f"Only an accepted decision becomes a record; run `inforce accept {claim.id}` first.")
    copies = [claim, *view.copies(claim)]
    losers = rivals_of(view, [copies])[0].replaced
    not_retired = [path for path, source in view.sources.items() if source.status is not Status.RETIRED]
    series = find_series(root, not_retired, [each.path for each in (*copies, *losers)])
    if recorded := _record_of(copies, series, root, view):
        raise InforceError(f"{recorded.relative_to(root).as_posix()} already records this decision.")
    ruling = acceptances(view)[claim.id]
    day = ruling.time.astimezone().date()
    title = _title(claim)
    file = series.next_file(title, day)
    if status_by_place(file.name):  # a name that ends in "old" or "draft" would take it out of force
        file = file.with_stem(f"{file.stem}-decision")
    content = Content(
        number=series.next_number,
        title=title,
        day=day,
        decider=ruling.actor,
        decision=_STARTS_A_BLOCK.sub(r"\\", " ".join(claim.statement.split())),
        context=list(_context(claim, ruling)),
        alternatives=list(dict.fromkeys(f"“{readable(loser.statement)}” ({_origin(loser)})" for loser in losers)),
        relations=list(_relations(losers, series, file, root, view)),
        scope=scope_of(claim),
    )
    examples = [layout_of(_text_of(record.file)) for record in series.records[-_EXAMPLES:]]
    text = record_text(content, examples, layout_of(_text_of(series.template)) if series.template else None)
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        write_whole(file, text, only_new=True)
    except OSError as error:
        raise InforceError(f"Cannot write {file}: {error.strerror or 'it exists already'}.") from None
    return file


def _title(claim: Claim) -> str:
    """The decision's subject, or its first words as an order. A whole sentence would be read as a second rule."""
    if claim.new:
        return f"The name {claim.new}"
    order = _WE.sub(lambda we: "Do not " if we["not"] else "", readable(claim.statement))
    words = textwrap.shorten(_END_OF_SUBJECT.split(order)[0], _LONGEST_TITLE, placeholder="").rstrip(".!").split()
    while reads_as_sentence(" ".join(["1.", *words])):
        words.pop()
    title = " ".join(words) or "Decision"
    return title[0].upper() + title[1:] if words and words[0].isalpha() and words[0].islower() else title


def _record_of(copies: Sequence[Claim], series: Series, root: Path, view: View) -> Path | None:
    """The record in force that has this decision, even one that has not been ingested yet."""
    holding = {claim.path for claim in copies if is_live(claim, view.as_of) and not claim.caveat}
    words = essence(copies[0].statement)
    for record in series.records:
        path = record.file.relative_to(root).as_posix()
        is_unread = path not in view.sources and record in series.records[-_EXAMPLES:]
        if path in holding or (is_unread and words in map(essence, _text_of(record.file).splitlines())):
            return record.file
    return None


def _context(claim: Claim, ruling: Ruling) -> Iterator[str]:
    """The paragraphs of the context. The reason is one, since any other section would be read as a decision."""
    is_own = claim.path is None and claim.author == ruling.actor
    yield (
        f"This was decided by {ruling.actor}."
        if is_own
        else f"This decision, {_origin(claim)}, was confirmed by {ruling.actor}."
    )
    if ruling.verdict.reason:
        yield f"The reason given: “{ruling.verdict.reason}”"


def _origin(claim: Claim) -> str:
    return f"from {claim.path}" if claim.path else f"proposed by {claim.author}"


def _relations(losers: Sequence[Claim], series: Series, file: Path, root: Path, view: View) -> Iterator[str]:
    """A sentence for each record that it supersedes, or only amends, if that has other rules in force."""
    records = {record.file.relative_to(root).as_posix() for record in series.records}
    for path in sorted(records & view.sources.keys() & {loser.path or "" for loser in losers}):
        source = view.sources[path]
        if source.superseded_by or source.rejected:
            continue
        has_more = any(claim.is_rule and is_live(claim, view.as_of) for claim in view.claims_in(path))
        words = re.sub(r"[\[\]`<>]", "", source.title or path)
        target = quote(Path(os.path.relpath(root / path, file.parent)).as_posix())
        links = {".rst": f"`{words} <{target}>`_", ".adoc": f"link:{target}[{words}]"}
        yield f"{'Amends' if has_more else 'Supersedes'} {links.get(file.suffix, f'[{words}]({target})')}"


def _text_of(file: Path) -> str:
    try:
        return decode(file.read_bytes())[0]
    except (OSError, InforceError):  # one unreadable record only gives no example
        return ""
