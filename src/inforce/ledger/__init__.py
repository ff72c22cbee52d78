"""A checkout and its view of the log. It calls no use case."""
