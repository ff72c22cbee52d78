"""From a document's passages to the wording of its claims."""

from collections.abc import Iterator
from dataclasses import dataclass
from heapq import merge

from inforce.core.claims import Kind, Wording
from inforce.core.documents import LONGEST_QUOTE, Document, Passage, SectionRole, as_code
from inforce.core.identity import essence
from inforce.language.restate import is_chosen_option, restate
from inforce.language.restatement_guard import objection
from inforce.renames.finding import find_renames

REVISION = 3  # raise it when the same passages would give other claims, so that sources are read again


@dataclass(frozen=True, slots=True)
class Extracted:
    line: int
    wording: Wording
    refused: tuple[str, str] | None = None  # a restatement that the guard rejected, and why


def extract(document: Document) -> list[Extracted]:
    """The document's renames, sentences and lines of code, in order. Which sentences are rules is left to ``rules``."""
    passages = document.passages
    renames: dict[int, list[Extracted]] = {}
    spanned: set[int] = set()
    for first, last, rename in _renames(passages):
        renames.setdefault(first, []).append(rename)
        spanned.update(range(first, last + 1))
    extracted = []
    for index, sentence in enumerate(sentences_of(document)):
        extracted += renames.get(index, [])
        if index not in spanned:
            extracted.append(sentence)
    return list(merge(extracted, _code_lines(document, extracted), key=lambda found: found.line))


def sentences_of(document: Document) -> Iterator[Extracted]:
    """One for each passage, restated to stand alone. Nearly all of the body are still remarks."""
    for passage, previous in zip(document.passages, (None, *document.passages), strict=False):
        yield _sentence(passage, previous, document.header.title)


def _code_lines(document: Document, prose: list[Extracted]) -> Iterator[Extracted]:
    """The lines of code, as background. One that the prose repeats is left out: it would take that claim's id."""
    said = {essence(found.wording.quote) for found in prose} if document.code else set()
    for passage in document.code:
        if essence(passage.quote) not in said:
            wording = Wording(
                quote=passage.quote,
                statement=as_code(passage.quote),
                kind=Kind.BACKGROUND,
                headings=passage.headings,
                context=(passage.lead,) if passage.lead else (),
            )
            yield Extracted(passage.line, wording)


def _renames(passages: tuple[Passage, ...]) -> Iterator[tuple[int, int, Extracted]]:
    for found in find_renames(passages):
        span = passages[found.first : found.last + 1]
        quote = " ".join(passage.quote for passage in span)
        if len(quote) <= LONGEST_QUOTE and not any(
            p.role in (SectionRole.OPTION, SectionRole.REJECTED_OPTION) for p in span
        ):
            wording = Wording(
                quote=quote, statement=quote, kind=Kind.RENAME, old=found.old, new=found.new, headings=span[0].headings
            )
            yield found.first, found.last, Extracted(span[0].line, wording)


def _sentence(passage: Passage, previous: Passage | None, title: str) -> Extracted:
    quote, refused = passage.quote, None
    statement, context = restate(passage, previous, title)
    why = objection(statement, [quote, *context]) if statement != quote else None
    if why:
        statement, context, refused = quote, (), (statement, why)
    kind = _kind(passage)
    wording = Wording(quote=quote, statement=statement, kind=kind, headings=passage.headings, context=tuple(context))
    return Extracted(passage.line, wording, refused)


def _kind(passage: Passage) -> Kind:
    if passage.role is SectionRole.REJECTED_OPTION:
        return Kind.REJECTED_OPTION
    if passage.role is not SectionRole.BODY:
        return Kind.BACKGROUND
    return Kind.DECISION if is_chosen_option(passage.quote) else Kind.REMARK
