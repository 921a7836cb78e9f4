"""What is due to be extracted, merged or archived."""
