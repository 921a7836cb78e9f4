"""Keeping each tenant's vector collection in step with SQL, and finding candidates in it."""
