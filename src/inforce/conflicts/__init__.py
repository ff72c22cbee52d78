"""Find the claims that cannot both hold."""
