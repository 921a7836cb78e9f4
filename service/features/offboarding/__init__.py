"""Erasing a user, and deleting a tenant."""
