"""Postgres through asyncpg, with the tenant named to row-level security in every transaction.

Nothing may outlast a transaction: no SET, LISTEN or session lock. Behind a pooler, the next runs in another session.
"""

import asyncio
import logging
from collections.abc import Callable, Mapping, Sequence
from contextlib import AsyncExitStack
from datetime import datetime
from typing import Any, TypeVar
from weakref import WeakSet, WeakValueDictionary

import asyncpg
from sqlalchemy import Connection, CursorResult, Executable, Table, event, text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine
from sqlalchemy.util import await_

from tenants.clock import Clock, system_clock
from tenants.database.lanes import Contended
from tenants.database.postgres_connections import Connector, ask_for_a_sign_of_life
from tenants.database.postgres_inserts import Inserts
from tenants.database.postgres_url import PostgresUrl
from tenants.database.transaction import OnConflict, Row, Transaction
from tenants.database.watchdog import UNREACHABLE, Watchdog
from tenants.errors import Unavailable
from tenants.pacing import in_thread, paced
from tenants.turns import Turns

log = logging.getLogger(__name__)

T = TypeVar("T")

# Planned for its actual id, a tenant that is newer than the statistics is taken for empty and scanned whole.
# The statement timeout ends what a connection that has hung up would leave running. An operator's own is kept.
_OPEN = (
    "SELECT set_config('memhold.tenant', :tenant, true), set_config('plan_cache_mode', 'force_generic_plan', true),"
    " CASE current_setting('statement_timeout') WHEN '0' THEN set_config('statement_timeout', :timeout, true) END"
)
_OPEN_READ = text(_OPEN)
# The idle timeout frees the locks if this process freezes while holding them. They are taken in the order written.
_OPEN_WRITE = (
    f"{_OPEN}, set_config('synchronous_commit', CASE WHEN :durable"
    " THEN current_setting('synchronous_commit') ELSE 'off' END, true),"
    " set_config('idle_in_transaction_session_timeout', '60s', true),"
    " set_config('lock_timeout', '200ms', true), {locks}, set_config('lock_timeout', NULL, true)"
)
_OPEN_LANE = text(
    _OPEN_WRITE.format(
        locks="pg_advisory_xact_lock_shared(hashtextextended(:tenant, -1)),"
        " pg_advisory_xact_lock(hashtextextended(:tenant, :lane))"
    )
)
# The row is the lock that a release from before lanes takes.
_OPEN_WHOLE = text(
    _OPEN_WRITE.format(
        locks="pg_advisory_xact_lock(hashtextextended(:tenant, -1)),"
        " (SELECT 1 FROM tenants WHERE id = :tenant FOR NO KEY UPDATE)"
    )
)
# Between tries for a lock, for about a minute. A write that stayed in Postgres's queue would keep a connection, and
# one that needs the whole tenant would keep every lane waiting behind the slowest.
_PAUSES = (0.0, 0.05, 0.1, 0.2, *[0.4] * 100)
_LOCK_TIMEOUT = "55P03"
# A deadlock, or a key that a release from before lanes has just taken.
_CONFLICT_STATES = ("40P01", "23505")
_READERS, _WRITERS, _KEPT_OPEN = 9, 6, 10
_ROWS_A_STATEMENT = 500
# Connection, resource, shutdown and read-only-standby failures.
_OUTAGE_STATES = ("08", "53", "57", "25006", "25P03")


def postgres_engine(url: PostgresUrl) -> AsyncEngine:
    # An overflow connection is closed after one transaction, so a small pool has Postgres forking under any load.
    return create_async_engine(
        "postgresql+asyncpg://",
        async_creator=Connector(url).connect,
        hide_parameters=True,
        pool_size=_KEPT_OPEN,
        max_overflow=_READERS + _WRITERS - _KEPT_OPEN,
    )


class _PostgresTransaction(Transaction):
    """Inserts wait for the next statement of another kind, and then go together."""

    def __init__(self, connection: Connection, tenant_id: str, now: datetime, lane: int | None) -> None:
        super().__init__(connection, tenant_id, now, lane)
        self._inserts = Inserts(tenant_id)

    def complete(self, work: Callable[[Transaction], T]) -> T:
        result = super().complete(work)
        self.flush()
        return result

    def run(
        self, statement: Executable, values: Mapping[str, Any] | Sequence[Mapping[str, Any]] | None = None
    ) -> CursorResult[*tuple[Any, ...]]:
        self.flush()
        return super().run(statement, values)

    def flush(self) -> None:
        if self._inserts:
            waiting, self._inserts = self._inserts, Inserts(self.tenant_id)
            super().run(*waiting.statement())

    def compute(self, work: Callable[[], T]) -> T:
        return await_(in_thread(work))

    def _insert(self, table: Table, rows: Sequence[Row], on_conflict: OnConflict | None) -> None:
        for start in range(0, len(rows), _ROWS_A_STATEMENT):
            if table in self._inserts:
                self.flush()
            self._inserts.add(table, rows[start : start + _ROWS_A_STATEMENT], on_conflict)


class _Locked(Exception):
    """Nothing has run yet."""


class PostgresDatabase:
    def __init__(self, url: PostgresUrl, clock: Clock = system_clock) -> None:
        self._clock = clock
        self._opening_seconds = url.connect_seconds
        self._statement_timeout = f"{url.statement_seconds or 0}s"
        self._engine = postgres_engine(url)
        self._snapshots = self._engine.execution_options(isolation_level="REPEATABLE READ")
        # Apart, so that no read waits for a connection behind writes.
        self._reading = Turns(_READERS, per_tenant=5, per_user=3)
        self._writing = Turns(_WRITERS, per_tenant=4, per_user=2)
        self._lanes: WeakValueDictionary[tuple[str, int | None], asyncio.Lock] = WeakValueDictionary()
        self._connections: WeakSet[Any] = WeakSet()
        event.listen(self._engine.sync_engine, "connect", lambda new, _: self._connections.add(new.driver_connection))
        self._watchdog = Watchdog(lambda: ask_for_a_sign_of_life(url), url.connect_seconds, self._hang_up)
        self._outage_causes: set[str] = set()

    async def read(self, tenant_id: str, work: Callable[[Transaction], T], *, quick: bool = False) -> T:
        with paced(tenant_id, on_loop=True):
            async with self._reading.take(tenant_id):
                return await self._run(tenant_id, work, _OPEN_READ)

    async def write(
        self, tenant_id: str, work: Callable[[Transaction], T], *, lane: int | None = None, durable: bool = True
    ) -> T:
        opening = _OPEN_WHOLE if lane is None else _OPEN_LANE
        async with self._lanes.setdefault((tenant_id, lane), asyncio.Lock()):
            for pause in _PAUSES:
                try:
                    async with self._writing.take(tenant_id):
                        return await self._run(tenant_id, work, opening, lane, durable)
                except _Locked:
                    await asyncio.sleep(pause)
        raise Unavailable("Another write of this tenant is taking very long, and nothing was changed. Try again.")

    async def vacuum_log(self) -> bool:
        """Postgres recycles its log by itself."""
        return True

    async def aclose(self) -> None:
        await self._watchdog.aclose()
        await self._engine.dispose()

    def _hang_up(self) -> None:
        for connection in list(self._connections):
            connection.terminate()

    async def _run(
        self,
        tenant_id: str,
        work: Callable[[Transaction], T],
        opening: Executable,
        lane: int | None = None,
        durable: bool = False,
    ) -> T:
        values = {"tenant": tenant_id, "timeout": self._statement_timeout, "lane": lane, "durable": durable}
        try:
            async with AsyncExitStack() as stack:
                stack.enter_context(self._watchdog.watch())
                connection = await self._open(stack, opening, values)
                result = await connection.run_sync(
                    lambda sync: _PostgresTransaction(sync, tenant_id, self._clock(), lane).complete(work)
                )
                await connection.commit()
                self._outage_causes.clear()
                return result
        except Exception as error:
            if _is_outage(error):
                self._log_outage(error)
                raise Unavailable(UNREACHABLE) from error
            if opening is _OPEN_LANE and _state_of(error) in _CONFLICT_STATES:
                raise Contended from error
            raise

    def _log_outage(self, error: BaseException) -> None:
        """Each cause once until a transaction succeeds, and only by its name: its text may quote a value."""
        while error.__cause__ is not None and not isinstance(error, OSError):
            error = error.__cause__
        if (cause := type(error).__name__) not in self._outage_causes:
            self._outage_causes.add(cause)
            log.warning("A call to Postgres failed with %s", cause)

    async def _open(self, stack: AsyncExitStack, opening: Executable, values: Mapping[str, Any]) -> AsyncConnection:
        async def attempt() -> AsyncConnection:
            engine = self._snapshots if opening is _OPEN_READ else self._engine
            connection = await stack.enter_async_context(engine.connect())
            try:
                await connection.execute(opening, values)
            except DBAPIError as error:
                if _state_of(error) == _LOCK_TIMEOUT:
                    raise _Locked from error
                raise
            return connection

        # A pooler with no server behind it keeps a client waiting, and answers the watchdog with a refusal.
        async with asyncio.timeout(self._opening_seconds):
            try:
                return await attempt()
            except DBAPIError as error:
                # A pooled connection from before a restart. Nothing has run on it, so trying again is safe.
                if not error.connection_invalidated:
                    raise
                return await attempt()


def _is_outage(error: Exception) -> bool:
    if isinstance(error, OSError | PoolTimeout | asyncpg.InterfaceError | asyncpg.InternalClientError):
        return True
    if isinstance(error, DBAPIError) and error.connection_invalidated:
        return True
    return _state_of(error).startswith(_OUTAGE_STATES)


def _state_of(error: Exception) -> str:
    return getattr(getattr(error, "orig", error), "sqlstate", None) or ""
