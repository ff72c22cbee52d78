"""The record, arranged for a person to look at: an inbox, answers, timelines and health. Nothing here writes."""
