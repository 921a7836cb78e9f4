"""Writing, reading, forgetting and pinning memories."""

from service.features.memories.operations import forgetting, matching, reading, tiers, writing

OPERATIONS = [*writing.OPERATIONS, *reading.OPERATIONS, *forgetting.OPERATIONS, *tiers.OPERATIONS, *matching.OPERATIONS]
