"""One schema and one way to run a transaction, on SQLite and on Postgres."""
