"""Tenants, keys, tokens, grants, identity providers, jobs and usage."""

from service.features.admin.operations import grants, jobs, keys, oidc, tenants, tokens, usage

OPERATIONS = [
    *tenants.OPERATIONS,
    *keys.OPERATIONS,
    *tokens.OPERATIONS,
    *grants.OPERATIONS,
    *oidc.OPERATIONS,
    *jobs.OPERATIONS,
    *usage.OPERATIONS,
]
