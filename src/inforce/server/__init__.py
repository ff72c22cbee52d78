"""The team server: HTTP API and review page."""
