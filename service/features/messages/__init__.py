"""Saving the turns of a conversation."""
