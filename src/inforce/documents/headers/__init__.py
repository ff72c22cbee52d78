"""What a document says of itself: status, dates, scope, authority and what it replaces."""
