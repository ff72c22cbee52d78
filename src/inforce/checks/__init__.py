"""Find what goes against an accepted rule or rename in files, and fix retired names."""
