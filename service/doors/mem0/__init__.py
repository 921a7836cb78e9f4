"""mem0's hosted protocol, under /mem0."""
