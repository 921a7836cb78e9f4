"""Indexing, syncing, listing and reading documents."""

from service.features.documents.operations import indexing, listing, reading, related, syncing

OPERATIONS = [*indexing.OPERATIONS, *syncing.OPERATIONS, *listing.OPERATIONS, *reading.OPERATIONS, *related.OPERATIONS]
