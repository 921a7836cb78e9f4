"""A tenant as its own OAuth authorization server: its clients, the grants that people give them, and their tokens."""
