"""The vector index: one interface, over Qdrant Edge in this process or a Qdrant server."""
