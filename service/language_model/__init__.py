"""The optional language model. Everything works without one."""
