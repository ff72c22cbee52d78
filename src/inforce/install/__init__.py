"""Add inforce to an agent client, and take it out again."""
