"""The web console at /console. It reaches memory only through operations, so it can do just what its key can."""
