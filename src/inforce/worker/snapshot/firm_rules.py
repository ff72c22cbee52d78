"""The checks derived from each source, kept so that a new worker need not derive them again before its first hold."""

import json
import sqlite3

from inforce.checks.listing import FirmRules
from inforce.core.checks import Check
from inforce.core.json_values import from_plain, to_plain
from inforce.ledger.view import View


def load(database: sqlite3.Connection) -> FirmRules:
    stored = database.execute("SELECT version, checks FROM firm_rules")
    return {version: _by_claim(checks) for version, checks in stored}


def rows(firm: FirmRules, view: View) -> list[tuple[str, str]]:
    """One for each version that the checkout still lists."""
    return [
        (version, json.dumps([to_plain(check) for checks in by_claim.values() for check in checks]))
        for version, by_claim in firm.items()
        if version in view.listing.paths
    ]


def _by_claim(stored: str) -> dict[str, tuple[Check, ...]]:
    found: dict[str, tuple[Check, ...]] = {}
    for plain in json.loads(stored):
        check = from_plain(Check, plain)
        found[check.claim] = (*found.get(check.claim, ()), check)
    return found
