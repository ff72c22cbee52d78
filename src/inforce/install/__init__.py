"""Add inforce to an agent client, and check that it works there."""
