"""Connections to Postgres, direct or through a pooler."""

import asyncio
from contextlib import ExitStack
from typing import Any

import asyncpg

from tenants.database.postgres_url import PostgresUrl


class _PooledConnection(asyncpg.Connection):  # type: ignore[misc]
    """Hangs up where asyncpg would send a cancel request, for which it has no setting.

    PgBouncer 1.18 and 1.19 can crash on such a request, with all their clients: for one, if it is dropped before a
    stalled server has answered. The connection would not be used again in any case.
    """

    async def _cancel(self, *_waiters: object) -> None:
        self.terminate()


class Connector:
    """Opens connections, which name no prepared statements if they go through a pooler.

    A named statement lives in one session. Unnamed ones are parsed and planned each time, so they are not the default.
    """

    def __init__(self, url: PostgresUrl) -> None:
        self._url = url
        self._pooled = False

    async def connect(self) -> Any:
        async with asyncio.timeout(self._url.connect_seconds):
            if not self._pooled:
                with ExitStack() as unless_kept:
                    connection = await _connect(self._url)
                    unless_kept.callback(connection.terminate)
                    # A pooler greets each client with a process id of its own making.
                    own_session = f"SELECT WHERE pg_backend_pid() = {connection.get_server_pid()}"
                    if await connection.execute(own_session) == "SELECT 1":
                        unless_kept.pop_all()
                        return connection
                self._pooled = True
            return await _connect(self._url, statement_cache_size=0, connection_class=_PooledConnection)


async def _connect(url: PostgresUrl, **options: Any) -> Any:
    return await asyncpg.connect(url.dsn, ssl=url.tls, timeout=None, command_timeout=url.statement_seconds, **options)


async def ask_for_a_sign_of_life(url: PostgresUrl) -> None:
    connection = await _connect(url)
    try:
        # A pooler can accept the connection with no server behind it.
        await connection.execute("SELECT 1")
    finally:
        connection.terminate()
