"""One write to a tenant's memories, with everything that must be committed alongside it."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from service.adapters.jobs import outbox
from service.store.tables import events
from service.store.values import EventType
from tenants.counters import counters_of, take_numbers
from tenants.database.transaction import Transaction
from tenants.quotas import Stored
from tenants.tenant import Tenant

INDEX_JOB = "index"
# How long a write waits to be indexed. Workers leave its jobs alone for that long.
INDEXING_WAIT = timedelta(seconds=2)


@dataclass
class Change:
    tx: Transaction
    tenant: Tenant
    now: datetime
    # Keys of the chunks whose points no longer match SQL.
    stale_keys: set[int] = field(default_factory=set)
    # Keys that an earlier try at this write made stale. Their jobs are queued already.
    queued_keys: set[int] = field(default_factory=set)
    # Ids of what was made, changed or erased, in order.
    touched: dict[str, None] = field(default_factory=dict)
    added_memories: int = 0
    added_bytes: int = 0
    # Set when text was erased, so that its bytes are cleared from the database's log too.
    erased_text: bool = False
    _events: list[dict[str, Any]] = field(default_factory=list)

    @property
    def keys_to_wait_for(self) -> set[int]:
        return self.stale_keys | self.queued_keys

    def record(
        self,
        event_type: EventType,
        owner: str,
        memory_id: str,
        *,
        related_id: str | None = None,
        detail: dict[str, Any] | None = None,
        at: datetime | None = None,
    ) -> None:
        self.tx.hold(owner)
        self.touched[memory_id] = None
        self._events.append(
            {
                "event_type": event_type,
                "owner": owner,
                "memory_id": memory_id,
                "related_id": related_id,
                "detail": detail,
                "at": at or self.now,
            }
        )

    def write_events(self) -> None:
        """Call before erasing, so that recorded events go with their memories."""
        if self._events:
            numbers = take_numbers(self.tx, len(self._events))
            self.tx.insert(events, [{**event, "number": n} for event, n in zip(self._events, numbers, strict=True)])
            self._events.clear()

    def finish(self) -> None:
        self.write_events()
        outbox.enqueue(self.tx, INDEX_JOB, sorted(self.stale_keys), self.now + INDEXING_WAIT)
        counters_of(self.tx).add_stored(Stored(self.added_memories, self.added_bytes), self.now.date())
