"""What the optional language model does in the background. Everything works without one."""
