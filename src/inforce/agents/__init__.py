"""The worker, the MCP server and client installation."""
