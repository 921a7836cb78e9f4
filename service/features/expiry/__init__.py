"""Erasing what has expired. Reads leave it out by themselves, from the moment that it does."""
