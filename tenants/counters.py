"""A tenant's numbers and totals. A write reads its tenant's row once, and changes it as its very last step.

That step is all that writes in different lanes take turns for. It makes quotas exact, and puts commits in order.
"""

from collections.abc import Callable
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import BigInteger, ColumnElement, bindparam, case

from tenants.database.lanes import LANES, Contended
from tenants.database.transaction import Record, Transaction
from tenants.quotas import Stored, check_quota
from tenants.registry import find_tenant_row, tenant_from, tenants
from tenants.tenant import Tenant
from tenants.usage import add_usage


def _at_least(column: ColumnElement[Any], name: str) -> ColumnElement[Any]:
    least = bindparam(name, type_=BigInteger)
    return case((column < least, least), else_=column)


_NUMBER = _at_least(tenants.c.last_number, "number")
_SAVE = (
    tenants.update()
    .where(tenants.c.id == bindparam("tenant"))
    .values(
        last_number=_NUMBER,
        numbers_in_lanes=tenants.c.numbers_in_lanes + _NUMBER - tenants.c.last_number,
        last_conversation=_at_least(tenants.c.last_conversation, "conversation"),
        memory_count=tenants.c.memory_count + bindparam("memories", type_=BigInteger),
        byte_count=tenants.c.byte_count + bindparam("bytes", type_=BigInteger),
        last_change=tenants.c.last_change + bindparam("changes", type_=BigInteger),
    )
    .returning(
        *tenants.c["last_number", "numbers_in_lanes", "memory_count", "byte_count", "last_change", "webhook_ids"]
    )
)


class Ending(NamedTuple):
    """What a write knows once it has its turn. No other write of the tenant commits until it has."""

    change_numbers: range
    webhook_ids: list[str]


class Counters:
    def __init__(self, tx: Transaction, row: Record) -> None:
        self._tx = tx
        self._row = row
        self.tenant: Tenant = tenant_from(row)
        self.last_number: int = row.last_number
        self.last_conversation: int = row.last_conversation
        self.last_change: int = row.last_change
        self._changes = 0
        self._at_the_end: Callable[[Ending], None] | None = None
        self._growth = Stored(0, 0)
        self._day: date | None = None

    @property
    def older_release_wrote(self) -> bool:
        """Since the migration. It numbers conversations along with all else."""
        return _taken_outside_lanes(self._row) > 0

    def take_numbers(self, count: int) -> range:
        numbers = self._after(self.last_number, count)
        self.last_number = max(numbers, default=self.last_number)
        return numbers

    def take_conversation_numbers(self, count: int, taken: int = 0) -> range:
        """They are counted apart, since a turn's key has little room for one."""
        numbers = self._after(max(self.last_conversation, taken), count)
        self.last_conversation = max(numbers, default=self.last_conversation)
        self.last_number = max(self.last_number, self.last_conversation)
        return numbers

    def add_stored(self, growth: Stored, day: date) -> None:
        self._growth = Stored(self._growth.memories + growth.memories, self._growth.bytes + growth.bytes)
        self._day = day

    def at_the_end(self, step: Callable[[Ending], None], changes: int) -> None:
        """Have `step` run in this write's turn, with numbers for that many changes."""
        self._at_the_end, self._changes = step, changes

    def finish(self) -> None:
        growth, numbers = self._growth, (self.last_number, self.last_conversation)
        unchanged = growth == Stored(0, 0) and numbers == (self._row.last_number, self._row.last_conversation)
        if unchanged and self._at_the_end is None:
            return
        values = {"number": numbers[0], "conversation": numbers[1], "memories": growth.memories, "bytes": growth.bytes}
        (after,) = self._tx.all(_SAVE, values | {"tenant": self.tenant.id, "changes": self._changes})
        # A release from before lanes does not wait for them, so what this write has read may be out of date.
        if _taken_outside_lanes(after) != _taken_outside_lanes(self._row):
            raise Contended
        if self._day is not None and growth != Stored(0, 0):
            check_quota(self.tenant.limits, growth, Stored(after.memory_count, after.byte_count))
            added = {"memories_added": max(0, growth.memories), "bytes_added": max(0, growth.bytes)}
            before = Stored(after.memory_count - growth.memories, after.byte_count - growth.bytes)
            add_usage(self._tx, self._day, added, before)
        if self._at_the_end is not None:
            end = after.last_change + 1
            self._at_the_end(Ending(range(end - self._changes, end), after.webhook_ids))

    def _after(self, last: int, count: int) -> range:
        """A lane has its own remainder, so writes that run side by side never take the same number."""
        if self._tx.lane is None:
            return range(last + 1, last + 1 + count)
        first = last + 1 + (self._tx.lane - last - 1) % LANES
        return range(first, first + count * LANES, LANES)


def find_counters(tx: Transaction) -> Counters | None:
    """None if there is no such tenant."""
    if not isinstance(tx.last_step, Counters):
        row = find_tenant_row(tx)
        tx.last_step = counters = None if row is None else Counters(tx, row)
        return counters
    return tx.last_step


def counters_of(tx: Transaction) -> Counters:
    counters = find_counters(tx)
    assert counters is not None, "the transaction has not checked that its tenant exists"
    return counters


def take_numbers(tx: Transaction, count: int) -> range:
    """Numbers that this tenant has never used. They are above those of every write that ended before this began."""
    return counters_of(tx).take_numbers(count)


def _taken_outside_lanes(row: Record) -> int:
    return int(row.last_number - row.numbers_in_lanes)
