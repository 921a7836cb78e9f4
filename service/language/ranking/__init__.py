"""Ranking as pure steps: no I/O, no clock, and no look at metadata."""
