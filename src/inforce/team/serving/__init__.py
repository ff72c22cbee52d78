"""The server's side of a team: its stores, what it takes from laptops, and what it tells them."""
