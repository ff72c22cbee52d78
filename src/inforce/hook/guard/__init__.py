"""The write guard: what a tool call would write, and whether it may."""
