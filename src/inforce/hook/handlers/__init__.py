"""What a hook does on each event but a tool call, which the guard has."""
