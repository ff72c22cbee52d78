"""Record the decisions of a session, from its turns or as given."""
