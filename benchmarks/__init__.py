"""Recall and speed, measured through the public API. docs/benchmarks.md has the method and the figures."""
