"""The fast path that agent clients run on every prompt and write."""
