"""What a network with feedback remembers, and how far back it learns."""
