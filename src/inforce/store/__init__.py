"""The event log, its projections and its indexes, on SQLite or PostgreSQL."""
