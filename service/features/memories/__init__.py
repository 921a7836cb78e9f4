"""Notes, and reading, changing and forgetting any memory by its id."""
