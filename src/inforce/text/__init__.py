"""Matching and redaction on the standard library alone, light enough for the hook."""
