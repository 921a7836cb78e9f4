"""Changing and reading links."""

from service.features.relationships.operations import changing, reading

OPERATIONS = [*changing.OPERATIONS, *reading.OPERATIONS]
