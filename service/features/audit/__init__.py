"""Who did what, to which ids, and when. Never content."""
