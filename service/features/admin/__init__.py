"""Administration, by REST and the command line only."""
