"""Sentences to meaning."""
