"""The suites, in the order that the report tells them."""

from inforce.bench.suites import governance, overhead, rename, trust

SUITES = {"rename": rename.SUITE, "trust": trust.SUITE, "governance": governance.SUITE, "overhead": overhead.SUITE}
