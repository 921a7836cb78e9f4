"""What a tenant keeps that `max_bytes` does not count: hashes, links, and events apart from their earlier text.

Calls add these only at the pace of the rate limit. An import could add any number, so it is held to an allowance.
"""

from sqlalchemy import Text, cast, func

from service.store.tables import (
    conversations,
    events,
    files,
    memories,
    relationships,
    suppressions,
    tombstones,
    turn_marks,
)
from tenants.database.transaction import Transaction

ROW_BYTES = 64
# A memory has paid for the event of its creation, and for the mark of its turn or the record of its file.
FREE_ROWS_A_MEMORY = 2


def unmetered_bytes(tx: Transaction) -> int:
    tables = (tombstones, suppressions, conversations, turn_marks, files, relationships, events)
    rows = sum(tx.value(tx.select(table, func.count())) for table in tables)
    contexts = tx.value(tx.select(relationships, func.sum(func.length(relationships.c.context))))
    details = tx.value(tx.select(events, func.sum(func.length(cast(events.c.detail, Text)))))
    ((count, history),) = tx.all(tx.select(memories, func.count(), func.sum(memories.c.history_size)))
    return int(ROW_BYTES * (rows - FREE_ROWS_A_MEMORY * count) + (contexts or 0) + (details or 0) - (history or 0))
