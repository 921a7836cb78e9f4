"""Memories in SQL, the source of truth: the tables, their typed rows, and every query, by name."""
