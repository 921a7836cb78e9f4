"""The authorization server of a tenant that has no identity provider.

Until a key, a code or a token has passed, every answer is the same whether or not the tenant exists.
"""
