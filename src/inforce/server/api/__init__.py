"""The versioned HTTP API. A route checks its input and calls the use case that the commands call."""
