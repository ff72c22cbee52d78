"""Take an erased sentence, and whatever was derived from it, out of an event's body."""

from dataclasses import dataclass
from typing import Any

from inforce.core.events import Body, erased, is_text, map_texts
from inforce.core.identity import essence, fingerprint

_CLAIM_KEYS = ("claim", "a", "b")
_SHORTEST_TELLING = 8  # anything shorter turns up inside other sentences by chance


@dataclass(frozen=True, slots=True)
class Erasure:
    claims: frozenset[str] = frozenset()
    fingerprints: frozenset[str] = frozenset()
    quotes: frozenset[str] = frozenset()  # known only while erasing; they find the sentence inside longer texts

    def scrub(self, value: Any) -> Any:
        if isinstance(value, list):
            return [self.scrub(item) for item in value]
        if not isinstance(value, dict):
            return value
        if is_text(value):
            return erased(value) if self._holds(value) else value
        if any(value.get(key) in self.claims for key in _CLAIM_KEYS) or self._holds(value.get("quote")):
            return map_texts(value, erased)
        scrubbed = {key: self.scrub(item) for key, item in value.items()}
        if any(map(self._holds, value.get("context", ()))):
            scrubbed["statement"] = erased(value["statement"])
        return scrubbed

    def _holds(self, text: Body | None) -> bool:
        plain = text.get("text") if text else None
        if not plain:
            return False
        telling = (quote for quote in map(essence, self.quotes) if len(quote) >= _SHORTEST_TELLING)
        return fingerprint(plain) in self.fingerprints or any(quote in essence(plain) for quote in telling)
