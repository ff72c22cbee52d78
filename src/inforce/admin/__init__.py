"""Watching and steering inforce itself: its hooks, its models and its health."""
