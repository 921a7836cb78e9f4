"""Reading users' files into sections of text."""
