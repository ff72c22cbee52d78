"""The recipes that rebuild the shipped weights, and their labels."""
