"""The memory operations, their storage, the front doors and the command line."""
