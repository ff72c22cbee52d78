"""The use cases, one to a module."""
