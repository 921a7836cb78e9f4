"""Signing in with a token from a tenant's own OpenID Connect provider."""
