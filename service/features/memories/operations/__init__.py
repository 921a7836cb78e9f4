"""Writing, reading, forgetting and pinning memories."""

from service.features.memories.operations import batches, forgetting, matching, reading, tiers, writing

OPERATIONS = [
    *writing.OPERATIONS,
    *batches.OPERATIONS,
    *reading.OPERATIONS,
    *forgetting.OPERATIONS,
    *tiers.OPERATIONS,
    *matching.OPERATIONS,
]
