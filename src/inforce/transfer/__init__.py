"""The record as files: the whole log, and the committed rulings."""
