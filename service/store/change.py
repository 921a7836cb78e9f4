"""One write to a tenant's memories, with everything that must be committed alongside it."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from service.adapters.jobs import outbox
from service.store.audit import FieldChange
from service.store.ends import next_end, plan_expiry, settle_ends
from service.store.feed import Announcement, ChangeType, publish
from service.store.tables import events
from service.store.user_quota import check_user_quota
from service.store.values import EventType, space_of
from tenants.counters import Ending, counters_of, take_numbers
from tenants.database.transaction import Transaction
from tenants.quotas import Stored
from tenants.tenant import Tenant

INDEX_JOB = "index"
# How long a write waits to be indexed. Workers leave its jobs alone for that long.
INDEXING_WAIT = timedelta(seconds=2)
# Any other event of a memory is announced as an update.
_ANNOUNCED_AS: dict[EventType, ChangeType] = {
    "created": "memory.created",
    "archived": "memory.archived",
    "superseded": "memory.superseded",
}
_OF_LINKS = ("linked", "unlinked", "confidence_changed")


@dataclass
class Change:
    tx: Transaction
    tenant: Tenant
    now: datetime
    # Who makes it, if a user does.
    user_id: str | None = None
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
    # The users who have more memories for it.
    growing_users: set[str] = field(default_factory=set)
    # Ids of the memories whose end may have moved, and the first end that this write has set.
    unsettled: set[str] = field(default_factory=set)
    first_end: datetime | None = None
    # For the change feed, in order and each once.
    announced: dict[Announcement, None] = field(default_factory=dict)
    # For the audit log: which fields an update was given.
    changed_fields: list[FieldChange] = field(default_factory=list)
    _events: list[dict[str, Any]] = field(default_factory=list)

    @property
    def keys_to_wait_for(self) -> set[int]:
        return self.stale_keys | self.queued_keys

    def author_in(self, owner: str, given: str | None = None) -> str | None:
        """Only a space's memory has an author. A user cannot give another than themselves."""
        return (self.user_id or given) if space_of(owner) else None

    def announce(self, change_type: ChangeType, owner: str, memory_id: str | None) -> None:
        self.announced[Announcement(change_type, owner, memory_id)] = None

    def note_end(self, end: datetime | None) -> None:
        self.first_end = min(filter(None, (self.first_end, end)), default=None)

    def record(
        self,
        event_type: EventType,
        owner: str,
        memory_id: str,
        *,
        related_id: str | None = None,
        detail: dict[str, Any] | None = None,
        at: datetime | None = None,
        author: str | None = None,
    ) -> None:
        """`at` is for history that is imported, and so is no news. `author` is whose words `detail` holds."""
        self.tx.hold(owner)
        self.touched[memory_id] = None
        if at is None and event_type not in _OF_LINKS:
            self.announce(_ANNOUNCED_AS.get(event_type, "memory.updated"), owner, memory_id)
        self._events.append(
            {
                "event_type": event_type,
                "owner": owner,
                "memory_id": memory_id,
                "related_id": related_id,
                "detail": detail,
                "at": at or self.now,
                "author": author,
            }
        )

    def write_events(self) -> None:
        """Call before erasing, so that recorded events go with their memories."""
        if self._events:
            numbers = take_numbers(self.tx, len(self._events))
            self.tx.insert(events, [{**event, "number": n} for event, n in zip(self._events, numbers, strict=True)])
            self._events.clear()

    def settle_ends(self) -> None:
        if self.unsettled:
            settle_ends(self.tx, self.tenant.settings.retention_days, self.unsettled)
            self.note_end(next_end(self.tx))
            self.unsettled = set()

    def finish(self) -> None:
        self.settle_ends()
        self.write_events()
        outbox.enqueue(self.tx, INDEX_JOB, sorted(self.stale_keys), self.now + INDEXING_WAIT)
        counters_of(self.tx).add_stored(Stored(self.added_memories, self.added_bytes), self.now.date())
        if self.announced or self.first_end:
            counters_of(self.tx).at_the_end(self._in_turn, len(self.announced))

    def _in_turn(self, ending: Ending) -> None:
        """What must see every earlier commit, or would make other lanes wait if it came sooner."""
        check_user_quota(self.tx, self.tenant.limits.max_memories_per_user, self.growing_users)
        publish(self.tx, list(self.announced), self.now, *ending)
        plan_expiry(self.tx, self.first_end)
