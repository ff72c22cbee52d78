"""Literals that two pages state for one thing: versions, commands, paths, ports, labels and limits."""
