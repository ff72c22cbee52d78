"""One reader for each format. Each gives an Outline, and is imported only when a file needs it."""
