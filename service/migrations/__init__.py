"""One Alembic history for both databases.

It is not in `adapters`, since released migrations import from this package by name and are never edited.
"""
