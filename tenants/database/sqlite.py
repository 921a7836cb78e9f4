"""SQLite: one writing thread, a few reading ones, and quick reads right on the event loop."""

import asyncio
import sqlite3
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, event
from sqlalchemy.exc import OperationalError
from sqlalchemy.util import greenlet_spawn

from tenants.clock import Clock, system_clock
from tenants.database.transaction import Transaction
from tenants.errors import Unavailable
from tenants.pacing import paced
from tenants.turns import Turns

T = TypeVar("T")

_READERS = 4
_USUAL_PATIENCE = "busy_timeout = 15000"
_PRAGMAS = (
    _USUAL_PATIENCE,
    "journal_mode = WAL",
    "foreign_keys = ON",
    # Deleted text is overwritten, not left in free pages.
    "secure_delete = ON",
    "cache_size = -16000",
)
# How many ways each broad column divides a table. Any other column is taken to name one row.
_DISTINCT_VALUES = {"tenant_id": 2, "owner": 100, "kind": 2, "source": 5, "conversation": 5000}
_DISTINCT_VALUES |= {"pinned": 2, "importance": 2, "read_by": 2, "freshness": 10, "topic": 50}
_DISTINCT_VALUES |= {"author": 100, "holder": 100, "space_id": 100, "webhook_id": 2, "day": 100}
_OUTAGES = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)


def sqlite_engine(path: Path) -> Engine:
    """An engine on which the caller issues BEGIN: the driver's own comes too late for a snapshot."""
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        poolclass=NullPool,
        hide_parameters=True,
        connect_args={"isolation_level": None, "check_same_thread": False},
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: Any) -> None:
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    return engine


def guide_planner(connection: Connection) -> None:
    """Give the planner fixed statistics, in which a tenant is large and an id is rare.

    With none it takes a tenant for ten rows and scans it whole. Measured ones would go stale as a folder grows.
    """
    run = connection.exec_driver_sql
    run("ANALYZE sqlite_master")
    run("DELETE FROM sqlite_stat1")
    for index, table in run("SELECT name, tbl_name FROM sqlite_master WHERE type = 'index'").all():
        rows = [1_000_000]
        for (column,) in run("SELECT name FROM pragma_index_info(?) ORDER BY seqno", (index,)).all():
            rows.append(max(1, rows[-1] // _DISTINCT_VALUES.get(column, rows[-1])))
        run("INSERT INTO sqlite_stat1 VALUES (?, ?, ?)", (table, index, " ".join(map(str, rows))))


class SqliteDatabase:
    def __init__(self, path: Path, clock: Clock = system_clock) -> None:
        self._clock = clock
        self._engine = sqlite_engine(path)
        self._writer = ThreadPoolExecutor(1, "sqlite-write")
        self._writing = Turns(1, per_tenant=1, per_user=1)
        self._readers = ThreadPoolExecutor(_READERS, "sqlite-read")
        self._reading = Turns(_READERS, per_tenant=3, per_user=2)
        # Apart, since a write leaves its settings on the connection, and empties the cache of every other.
        self._idle_writers: list[Connection] = []
        self._idle_readers: list[Connection] = []

    async def read(self, tenant_id: str, work: Callable[[Transaction], T], *, quick: bool = False) -> T:
        with paced(tenant_id, on_loop=quick):
            run = partial(self._run, self._idle_readers, tenant_id, None, work, "BEGIN")
            async with self._reading.take(tenant_id):
                if quick:
                    return await greenlet_spawn(run)
                return await asyncio.get_running_loop().run_in_executor(self._readers, copy_context().run, run)

    async def write(
        self, tenant_id: str, work: Callable[[Transaction], T], *, lane: int | None = None, durable: bool = True
    ) -> T:
        sync = f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}"
        run = partial(self._run, self._idle_writers, tenant_id, lane, work, sync, "BEGIN IMMEDIATE")
        async with self._writing.take(tenant_id):
            return await asyncio.get_running_loop().run_in_executor(self._writer, run)

    async def vacuum_log(self) -> bool:
        def checkpoint(tx: Transaction) -> bool:
            run = tx.connection.exec_driver_sql
            try:
                return not run("PRAGMA wal_checkpoint(TRUNCATE)").one()[0]
            finally:
                run(f"PRAGMA {_USUAL_PATIENCE}")

        # Every write waits meanwhile, so it gives up soon on a slow reader.
        opening = ("PRAGMA synchronous = FULL", "PRAGMA busy_timeout = 250")
        run = partial(self._run, self._idle_writers, "", None, checkpoint, *opening)
        return await asyncio.get_running_loop().run_in_executor(self._writer, run)

    async def aclose(self) -> None:
        await asyncio.to_thread(self._writer.shutdown)
        await asyncio.to_thread(self._readers.shutdown)
        for connection in (*self._idle_writers, *self._idle_readers):
            connection.close()

    def _run(
        self,
        idle: list[Connection],
        tenant_id: str,
        lane: int | None,
        work: Callable[[Transaction], T],
        *opening: str,
    ) -> T:
        try:
            with self._borrow(idle) as connection, connection.begin():
                for statement in opening:
                    connection.connection.execute(statement).close()
                return Transaction(connection, tenant_id, self._clock(), lane).complete(work)
        except (OperationalError, sqlite3.OperationalError) as error:
            cause = getattr(error, "orig", error)
            if getattr(cause, "sqlite_errorcode", 0) & 0xFF in _OUTAGES:
                raise Unavailable(f"The database cannot be used right now: {cause}.") from error
            raise

    @contextmanager
    def _borrow(self, idle: list[Connection]) -> Iterator[Connection]:
        try:
            connection = idle.pop()
        except IndexError:
            connection = self._engine.connect()
        try:
            yield connection
        finally:
            idle.append(connection)
