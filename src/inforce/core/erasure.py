"""Take an erased sentence, and whatever was derived from it, out of an event's body."""

import re
from dataclasses import dataclass
from typing import Any

from inforce.core.events import Body, erased, is_text, map_texts
from inforce.core.identity import essence, fingerprint

_CLAIM_KEYS = ("claim", "a", "b")
_SHORTEST_TELLING = 8  # anything shorter turns up inside other words by chance


@dataclass(frozen=True, slots=True)
class Erasure:
    """What has been erased. Another claim's own quote is never touched, whatever it has in it."""

    claims: frozenset[str] = frozenset()
    fingerprints: frozenset[str] = frozenset()  # of the erased sentences
    everywhere: frozenset[str] = frozenset()  # those of them that also go from reasons, headings and titles
    quotes: frozenset[str] = frozenset()  # of the latter, known only while erasing; they find it inside longer texts

    def scrub(self, value: Any) -> Any:
        """A sealed body, or a part of one, without the erased texts."""
        if isinstance(value, list):
            return [self.scrub(item) for item in value]
        if not isinstance(value, dict):
            return value
        if is_text(value):
            return erased(value) if self._is_quoted_in(value) else value
        if any(value.get(key) in self.claims for key in _CLAIM_KEYS) or self._is_erased(value.get("quote")):
            return map_texts(value, erased)
        scrubbed = {key: item if key == "quote" else self.scrub(item) for key, item in value.items()}
        if value.get("pattern") and not self.claims.isdisjoint(value.get("claims", ())):  # a ban, or packed checks
            scrubbed["pattern"] = erased(value["pattern"])
        if "context" in value:  # the neighbouring quotes that a statement draws on
            scrubbed["context"] = [erased(text) if self._is_erased(text) else text for text in scrubbed["context"]]
            if scrubbed["context"] != value["context"]:
                scrubbed["statement"] = erased(value["statement"])
        return scrubbed

    def _is_erased(self, text: Body | None) -> bool:
        return text is not None and "text" in text and fingerprint(text["text"]) in self.fingerprints

    def _is_quoted_in(self, text: Body) -> bool:
        plain = text.get("text")
        if not plain:
            return False
        return fingerprint(plain) in self.everywhere or any(contains_quote(plain, quote) for quote in self.quotes)


def contains_quote(text: str, quote: str) -> bool:
    """Whether the text has the quote in it, whatever the wrapping, letter case, emphasis and closing mark."""
    sought = essence(quote).rstrip(".!?")
    if len(sought) >= _SHORTEST_TELLING:
        return sought in essence(text)
    return bool(sought) and bool(re.search(rf"(?<!\w){re.escape(quote.rstrip('.!?'))}(?!\w)", text, re.IGNORECASE))
