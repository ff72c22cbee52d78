"""Answer a question with the claim in force."""
