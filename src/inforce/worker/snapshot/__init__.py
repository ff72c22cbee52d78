"""Build what the hooks read: what is in force, laid out for a few quick queries."""
