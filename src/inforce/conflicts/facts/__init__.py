"""Literals that two pages state for one thing: versions, tools, commands, paths, ports, labels, limits and counts."""
