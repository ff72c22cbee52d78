"""Make new claims searchable, and have them scanned for conflicts."""
