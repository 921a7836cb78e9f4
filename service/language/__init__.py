"""Pure functions on text. No I/O, no clock, and nothing of tenants or memories."""
