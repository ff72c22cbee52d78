"""An inverted index from the keys of a claim's subject to claims, which gives the scan its candidates."""

from collections.abc import Iterable, Mapping, Sequence

from inforce.store.tables import Tables

_KEYS_AT_ONCE = 100


class Postings(Tables):
    def add(self, keys: Mapping[str, Iterable[str]]) -> None:
        """Add each claim's keys. Those that it no longer has stay: they cost a comparison, never a wrong result."""
        rows = sorted((self._workspace, key, claim) for claim, its_keys in keys.items() for key in set(its_keys))
        self._db.run_many("INSERT INTO postings VALUES (?, ?, ?) ON CONFLICT DO NOTHING", rows)

    def remove(self, claims: Sequence[str]) -> None:
        self._db.run_in("DELETE FROM postings WHERE workspace = ? AND claim IN (...)", self._workspace, among=claims)

    def lookup(self, keys: Iterable[str], most: int) -> dict[str, list[str]]:
        """The claims of each key. Keys with more than ``most`` are too common to be of use, and are left out."""
        found: dict[str, list[str]] = {key: [] for key in keys}
        wanted = list(found)
        one = "SELECT * FROM (SELECT key, claim FROM postings WHERE workspace = ? AND key = ? ORDER BY claim LIMIT ?) p"
        for start in range(0, len(wanted), _KEYS_AT_ONCE):
            batch = wanted[start : start + _KEYS_AT_ONCE]
            values = [value for key in batch for value in (self._workspace, key, most + 1)]
            for key, claim in self._db.run(" UNION ALL ".join([one] * len(batch)), *values):
                found[key].append(claim)
        return {key: claims for key, claims in found.items() if len(claims) <= most}
