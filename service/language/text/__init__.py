"""Cutting text into chunks, and keeping chunks steady when the text is edited. No I/O."""
