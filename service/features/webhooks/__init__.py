"""Sending each change to the URLs that a tenant has named."""
