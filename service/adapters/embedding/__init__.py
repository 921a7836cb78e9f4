"""Turning text into vectors, off the event loop."""
