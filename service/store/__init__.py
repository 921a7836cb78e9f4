"""Memories in SQL, the source of truth. Every feature reads and changes them through here."""
