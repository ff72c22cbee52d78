"""Bytes to sources and sentences."""
