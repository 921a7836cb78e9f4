"""What happened to memories, and what they said before."""
