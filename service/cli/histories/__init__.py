"""Bringing in what ChatGPT, Claude and mem0 export. It is read here, and sent by the public API."""
