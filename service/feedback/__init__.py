"""Corrections from the user."""
