"""Speed, measured beside two peers. ``make bench`` runs it; docs/speed.md has the figures."""
