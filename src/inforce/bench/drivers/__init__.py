"""What a trial drives: the built-in agent, the real agent clients, and the product's own command and hooks."""
