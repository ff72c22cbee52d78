"""Recognise a ruling that something has a new name."""
