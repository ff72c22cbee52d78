"""Claims, events, precedence and conflicts: plain data and pure functions."""
