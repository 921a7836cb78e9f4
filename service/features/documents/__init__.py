"""Files as memories, grouped in named sources."""
