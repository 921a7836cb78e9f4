"""One folder per thing that a caller can do. Its handlers are in `operations`."""
