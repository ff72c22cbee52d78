"""The decisions in force, arranged for a person to read: as a list, as Markdown, or as a decision record."""
