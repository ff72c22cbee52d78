"""The data behind each view of the review page. `server/page/` draws it."""
