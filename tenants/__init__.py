"""Tenants, their settings, limits and usage, and the tenant-scoped database transaction."""
