"""One module for each experiment: its trials, and the measures drawn from their records."""
