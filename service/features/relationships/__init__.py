"""Links between memories, and the confidence in each."""
