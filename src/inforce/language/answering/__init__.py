"""Whether a sentence really answers a question."""
