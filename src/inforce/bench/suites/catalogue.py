"""The suites, in the order that the report tells them."""

from inforce.bench.suites import conflict, governance, overhead, rename, trust

SUITES = {
    "rename": rename.SUITE,
    "trust": trust.SUITE,
    "conflict": conflict.SUITE,
    "governance": governance.SUITE,
    "overhead": overhead.SUITE,
}
