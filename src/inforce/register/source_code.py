"""A source's code blocks. The store has none, so they come from the file, while it is still the one that was read."""

from dataclasses import dataclass

from inforce.core.erasure import has_words
from inforce.core.errors import UnreadableError
from inforce.core.identity import checksum_of, fingerprint
from inforce.documents import reader
from inforce.documents.walk import read_bytes
from inforce.ledger.checkout import Checkout

_LONGEST = 10_000


@dataclass(frozen=True, slots=True)
class Code:
    line: int
    text: str


def code_in(checkout: Checkout, path: str) -> list[Code] | None:
    """Without secrets, and without a block that has an erased sentence. None if that version is not on this machine."""
    root = checkout.local and checkout.local.root
    version = checkout.store.records.versions()[checkout.view().listing.versions[path]]
    if not root or not (root / path).resolve().is_relative_to(root):
        return None
    try:
        data = read_bytes(root / path)
        if checksum_of(data) != version.checksum:
            return None
        blocks = reader.code_blocks(data, path)
    except UnreadableError:
        return None
    if blocks and (erased := checkout.store.erasure().fingerprints):
        quotes = [passage.quote for passage in reader.read(data, path).passages]
        lines = [line for block in blocks for line in block.text.splitlines()]
        hidden = [text for text in (*quotes, *lines) if fingerprint(text) in erased]
        blocks = [block for block in blocks if not any(has_words(block.text, text) for text in hidden)]
    return [Code(block.line, _shortened(block.text.rstrip())) for block in blocks if block.text.strip()]


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}\n…"
