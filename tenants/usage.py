"""What each tenant used on each day, in UTC.

What is stored is counted in the transaction that stores it. Requests are counted in memory and written each second,
so a crash can lose a second of them, and nothing is ever counted twice.
"""

from collections import Counter
from collections.abc import Mapping
from datetime import date, timedelta

from msgspec import Struct, structs
from sqlalchemy import BigInteger, Column, Text, case, func

from tenants.chores import ask_for_chores
from tenants.clock import Clock
from tenants.database.lanes import BOOKS
from tenants.database.schema import tenant_table
from tenants.database.transaction import Database, Insert, Transaction, updating
from tenants.quotas import Stored, stored
from tenants.registry import find_tenant
from tenants.usage_shares import Payer, add_shares, tokens_by_day
from tenants.write_behind import WriteBehind

_OF_CALLS = ("requests", "searches", "writes", "refused")
_SUMS = (*_OF_CALLS, "memories_added", "bytes_added")
_PEAKS = ("peak_memories", "peak_bytes")

usage = tenant_table(
    "usage",
    Column("day", Text, primary_key=True),
    *(Column(name, BigInteger, nullable=False) for name in _SUMS + _PEAKS),
    # What was stored when the day began, and so on the idle days before it. Null in older data, which has no gaps.
    Column("opening_memories", BigInteger),
    Column("opening_bytes", BigInteger),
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
    embedding_tokens: int = 0
    language_model_tokens: int = 0


def add_usage(tx: Transaction, day: date, counts: Mapping[str, int], before: Stored) -> None:
    row = {
        "day": day.isoformat(),
        "opening_memories": before.memories,
        "opening_bytes": before.bytes,
        "peak_memories": before.memories + counts.get("memories_added", 0),
        "peak_bytes": before.bytes + counts.get("bytes_added", 0),
    }
    tx.insert(usage, [row | {name: counts.get(name, 0) for name in _SUMS}], _adding)


def _adding(insert: Insert) -> Insert:
    new = insert.excluded
    sums = {name: usage.c[name] + new[name] for name in _SUMS}
    peaks = {name: case((new[name] > usage.c[name], new[name]), else_=usage.c[name]) for name in _PEAKS}
    return updating(insert, **sums, **peaks)


def read_usage(tx: Transaction, first: date, last: date) -> list[DayOfUsage]:
    """An idle day has no row, and shows what was stored all through it."""
    from_first = tx.select(usage).where(usage.c.day >= first.isoformat()).order_by(usage.c.day)
    rows = {date.fromisoformat(row.day): row for row in tx.all(from_first.limit(max(0, (last - first).days) + 2))}
    days, following, tokens = [], structs.astuple(stored(tx)), tokens_by_day(tx, first, last)
    for day in sorted({*rows, *(first + timedelta(step) for step in range((last - first).days + 1))}, reverse=True):
        if (row := rows.get(day)) is not None:
            days.append(DayOfUsage(day, *(getattr(row, name) for name in _SUMS + _PEAKS), *tokens.get(day, ())))
            following = row.opening_memories, row.opening_bytes
        elif None not in following:
            days.append(DayOfUsage(day, *[0] * len(_SUMS), *following))
    return [counted for counted in reversed(days) if counted.day <= last]


def last_active_day(tx: Transaction) -> date | None:
    day = tx.value(tx.select(usage, func.max(usage.c.day)))
    return date.fromisoformat(day) if day else None


class UsageMeter(WriteBehind):
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        self._counts: dict[str, dict[date, dict[Payer, Counter[str]]]] = {}
        super().__init__(self._counts, self._write_counts)

    def count(self, tenant_id: str, payer: Payer, counts: Mapping[str, int], day: date | None = None) -> None:
        """The names are those of `Totals`."""
        shares = self._counts.setdefault(tenant_id, {}).setdefault(day or self._clock().date(), {})
        shares.setdefault(payer, Counter()).update(counts)

    async def _write_counts(self, tenant_id: str) -> None:
        days, reached_commit = self._counts.pop(tenant_id), False

        def write(tx: Transaction) -> None:
            nonlocal reached_commit
            if find_tenant(tx) is not None:
                # The tenant's row before the day's, as every write takes them.
                ask_for_chores(tx, self._clock())
                totals = stored(tx)
                for day, shares in days.items():
                    calls = {name: sum(counts[name] for counts in shares.values()) for name in _OF_CALLS}
                    add_usage(tx, day, calls, totals)
                    add_shares(tx, day, shares)
            reached_commit = True

        try:
            await self._database.write(tenant_id, write, lane=BOOKS, durable=False)
        finally:
            # If only the commit's answer was lost it may have happened, and a bill must never be too high.
            if not reached_commit:
                for day, shares in days.items():
                    for payer, counts in shares.items():
                        self.count(tenant_id, payer, counts, day)
