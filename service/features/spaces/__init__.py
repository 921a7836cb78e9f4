"""Memory that a group of a tenant's users shares."""
