"""The record, arranged for a person to read: decisions, sources, an inbox, timelines, health and exported records."""
