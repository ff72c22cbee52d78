"""A source's code blocks. The store has only their commands, so they come from the file, if it is unchanged."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from inforce.core.claims import Claim
from inforce.core.erasure import contains_quote
from inforce.core.errors import UnreadableError
from inforce.core.identity import checksum_of, essence, fingerprint
from inforce.documents import reader
from inforce.documents.blocks import Block, Shape
from inforce.documents.passages import under_headings
from inforce.documents.walk import read_bytes
from inforce.ledger.checkout import Checkout
from inforce.text.markup import plain_text

_LONGEST = 10_000


@dataclass(frozen=True, slots=True)
class Code:
    line: int
    text: str
    headings: list[str]

    def contains_any(self, quotes: Sequence[str]) -> bool:
        text = " ".join([*self.headings, self.text])
        return any(contains_quote(text, quote) for quote in quotes)

    def has(self, claim: Claim) -> bool:
        """Whether the claim is one of its commands or settings."""
        is_on_its_lines = 0 <= (claim.line or 0) - self.line <= self.text.count("\n")
        return is_on_its_lines and essence(claim.quote) in essence(self.text)


def code_in(checkout: Checkout, path: str) -> list[Code] | None:
    """The source's code blocks, or None if the version that was read is not on this machine.

    They have no secrets, and a block that has an erased sentence is left out.
    """
    root = checkout.local and checkout.local.root
    view = checkout.view()
    version = checkout.store.records.versions()[view.listing.versions[path]]
    if not root or not (root / path).resolve().is_relative_to(root):
        return None
    try:
        data = read_bytes(root / path)
        if checksum_of(data) != version.checksum:
            return None
        found = list(_code_among(reader.blocks_of(data, path), view.sources[path].title))
    except UnreadableError:
        return None
    erased = checkout.store.erasure().fingerprints if found else frozenset()
    if erased:
        quotes = [passage.quote for passage in reader.read(data, path).passages]
        lines = [line for code in found for line in code.text.splitlines()]
        hidden = [text for text in (*quotes, *lines) if fingerprint(text) in erased]
        found = [code for code in found if not code.contains_any(hidden)]
    return [replace(code, text=_shortened(code.text)) for code in found]


def _code_among(blocks: Sequence[Block], title: str) -> Iterator[Code]:
    heading = next((each for each in blocks if each.shape is Shape.HEADING and plain_text(each.text) == title), None)
    for _, block, headings in under_headings(blocks, heading):
        if block.shape is Shape.CODE:
            yield Code(block.line, block.text.rstrip(), list(headings))


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}\n…"
