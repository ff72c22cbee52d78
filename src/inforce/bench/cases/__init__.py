"""Seeded generators. They import nothing of the product, so that they cannot be written to suit it."""
