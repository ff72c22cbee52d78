"""A source's code blocks. The store has only their commands, so they come from the file, if it is unchanged."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from inforce.core.claims import Claim
from inforce.core.erasure import has_words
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

    def has(self, claim: Claim) -> bool:
        """Whether the claim is one of its commands or settings."""
        is_on_its_lines = 0 <= (claim.line or 0) - self.line <= self.text.count("\n")
        return is_on_its_lines and essence(claim.quote) in essence(self.text)


def code_in(checkout: Checkout, path: str) -> list[Code] | None:
    """Without secrets, and without a block that has an erased sentence. None if that version is not on this machine."""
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
    if found and (erased := checkout.store.erasure().fingerprints):
        quotes = [passage.quote for passage in reader.read(data, path).passages]
        lines = [line for code in found for line in code.text.splitlines()]
        hidden = [text for text in (*quotes, *lines) if fingerprint(text) in erased]
        found = [
            code for code in found if not any(has_words(" ".join([*code.headings, code.text]), text) for text in hidden)
        ]
    return [replace(code, text=_shortened(code.text)) for code in found]


def _code_among(blocks: Sequence[Block], title: str) -> Iterator[Code]:
    heading = next((each for each in blocks if each.shape is Shape.HEADING and plain_text(each.text) == title), None)
    for _, block, headings in under_headings(blocks, heading):
        if block.shape is Shape.CODE:
            yield Code(block.line, block.text.rstrip(), list(headings))


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}\n…"
