"""Whether code, configuration or prose gives a subject a value."""
