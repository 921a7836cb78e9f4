"""The outside: the database, vectors, models, parser processes, jobs, metrics and logs."""
