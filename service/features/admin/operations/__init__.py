"""Tenants, keys, tokens, identity providers, jobs and usage."""

from service.features.admin.operations import jobs, keys, oidc, tenants, tokens, usage

OPERATIONS = [
    *tenants.OPERATIONS,
    *keys.OPERATIONS,
    *tokens.OPERATIONS,
    *oidc.OPERATIONS,
    *jobs.OPERATIONS,
    *usage.OPERATIONS,
]
