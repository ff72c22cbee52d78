"""The background process that does what hooks leave behind."""
