"""Remove a text from everything that inforce wrote."""
