"""What the optional language model is asked, and what may come of it."""
