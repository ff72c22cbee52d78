"""What an erasure takes with it, from the log and from other files. A checkout that only hears of one runs it too."""
