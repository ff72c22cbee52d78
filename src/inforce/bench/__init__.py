"""Benchmarks that anyone can rerun: seeded cases, oracles in code, stored records and a report."""
