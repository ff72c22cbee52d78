"""One self-contained HTML page, drawn from the stored records alone."""
