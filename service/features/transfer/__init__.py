"""Export and import of a user or a tenant, as JSON Lines."""
