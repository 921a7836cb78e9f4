"""What each tenant used on each day, in UTC.

What is stored is counted in the transaction that stores it. Requests are counted in memory and written each second,
so a crash can lose a second of them, and nothing is ever counted twice.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from datetime import date, datetime
from functools import cache

from msgspec import Struct
from sqlalchemy import BigInteger, Column, Executable, Text, case
from sqlalchemy.dialects import postgresql, sqlite

from tenants.database.schema import tenant_table
from tenants.database.transaction import Database, Transaction
from tenants.quotas import Stored, stored
from tenants.registry import find_tenant

_SUMS = ("requests", "searches", "writes", "refused", "memories_added", "bytes_added")
_PEAKS = ("peak_memories", "peak_bytes")

usage = tenant_table(
    "usage",
    Column("day", Text, primary_key=True),
    *(Column(name, BigInteger, nullable=False) for name in _SUMS + _PEAKS),
)


class DayOfUsage(Struct):
    """`requests` are those that succeeded; `searches` and `writes` are parts of them."""

    day: date
    requests: int
    searches: int
    writes: int
    refused: int
    memories_added: int
    bytes_added: int
    peak_memories: int
    peak_bytes: int


def add_usage(tx: Transaction, day: date, counts: Mapping[str, int], held: Stored | None = None) -> None:
    held = held or stored(tx)
    row = {"day": day.isoformat(), "peak_memories": held.memories, "peak_bytes": held.bytes}
    tx.insert_with(_adding(tx.connection.dialect.name), [row | {name: counts.get(name, 0) for name in _SUMS}])


@cache
def _adding(dialect: str) -> Executable:
    """Every write runs it, and building it takes longer than that."""
    insert = sqlite.insert(usage) if dialect == "sqlite" else postgresql.insert(usage)
    new = insert.excluded
    sums = {name: usage.c[name] + new[name] for name in _SUMS}
    peaks = {name: case((new[name] > usage.c[name], new[name]), else_=usage.c[name]) for name in _PEAKS}
    return insert.on_conflict_do_update(index_elements=list(usage.primary_key), set_=sums | peaks)


def read_usage(tx: Transaction, first: date, last: date) -> list[DayOfUsage]:
    between = tx.select(usage).where(usage.c.day.between(first.isoformat(), last.isoformat())).order_by(usage.c.day)
    return [
        DayOfUsage(date.fromisoformat(row.day), **{name: getattr(row, name) for name in _SUMS + _PEAKS})
        for row in tx.all(between)
    ]


class UsageMeter:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._counts: dict[str, dict[date, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))

    def count(self, tenant_id: str, now: datetime, *names: str) -> None:
        self._counts[tenant_id][now.date()].update(names)

    async def flush(self, tenant_id: str) -> None:
        if not (days := self._counts.pop(tenant_id, None)):
            return
        reached_commit = False

        def write(tx: Transaction) -> None:
            nonlocal reached_commit
            if find_tenant(tx) is not None:
                for day, counts in days.items():
                    add_usage(tx, day, counts)
            reached_commit = True

        try:
            await self._database.write(tenant_id, write, durable=False)
        finally:
            # If only the commit's answer was lost it may have happened, and a bill must never be too high.
            if not reached_commit:
                for day, counts in days.items():
                    self._counts[tenant_id][day].update(counts)

    async def flush_all(self) -> None:
        for tenant_id in list(self._counts):
            await self.flush(tenant_id)
