"""The real service on a loopback port, in a thread of the test process so that tests can hold its clock."""

import asyncio
import socket
import sqlite3
import threading
from concurrent.futures import Future
from contextlib import closing
from datetime import UTC, datetime, timedelta

import uvicorn

from service.doors.app import open_app
from service.doors.connections import connection_class
from service.index.collections import collections_in_index
from service.runtime import open_runtime
from service.settings import Settings
from tenants.database.schema import metadata
from tenants.registry import get_tenant
from tests.harness.backends import sql
from tests.harness.clients import OPERATOR_KEY, Site

SECRET_KEY = "the-signing-key-of-the-tests-0123456789"


class Clock:
    """Stands still until it is told to move."""

    def __init__(self):
        self.now = datetime(2026, 3, 2, 12, tzinfo=UTC)

    def __call__(self):
        return self.now

    def advance(self, **span):
        self.now += timedelta(**span)

    def ago(self, **span):
        return (self.now - timedelta(**span)).isoformat()


class Server(Site):
    def __init__(self, *, clock=None, postgres=None, port=0, **settings):
        """`postgres` is a `PostgresDatabase`. The other options are settings."""
        self.clock, self.postgres, self.port = clock or Clock(), postgres, port
        self.options = {"operator_key": OPERATOR_KEY, "secret_key": SECRET_KEY, **settings}
        if postgres is not None:
            self.options["database_url"] = postgres.serving_url
        self._thread = None

    def start(self):
        self.settings, started = Settings(**self.options), Future()
        self._thread = threading.Thread(target=asyncio.run, args=[self._serve(started)], daemon=True)
        self._thread.start()
        started.result(120)
        super().__init__(f"http://127.0.0.1:{self.port}")
        return self

    def stop(self):
        if self._thread is not None and self._thread.is_alive():
            self.http.close()
            self._uvicorn.should_exit = True
            self._thread.join()

    def restart(self, **settings):
        """On the same port and data, so that clients keep working."""
        self.stop()
        self.options |= settings
        return self.start()

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(120)

    def catch_up(self, seconds=60):
        """Move the clock past every pause and lease, and do all the background work that is then due."""
        self.run(self.runtime.indexer.settle_all())
        self.clock.advance(seconds=seconds)
        self.run(self.runtime.worker.drain())
        self.run(self.runtime.indexer.settle_all())
        self.run(self.runtime.upkeep())

    def dump(self, tenant_id):
        """Each table's rows of the tenant, straight from the database and past row-level security."""
        names = [name for name, table in metadata.tables.items() if "tenant_id" in table.c]
        statements = [f"SELECT * FROM {name} WHERE tenant_id = '{tenant_id}'" for name in names]
        if self.postgres is not None:
            return dict(zip(names, sql(self.postgres.superuser_url, *statements), strict=True))
        with closing(sqlite3.connect(self.settings.sqlite_path)) as connection:
            return {name: connection.execute(one).fetchall() for name, one in zip(names, statements, strict=True)}

    def tables_holding(self, text, tenant_id):
        return {name for name, rows in self.dump(tenant_id).items() if text in repr(rows)}

    def points(self, tenant_id):
        """The keys in each of the tenant's collections."""

        async def read():
            index = self.runtime.index
            names = await collections_in_index(index, await self.runtime.database.read(tenant_id, get_tenant))
            return {name: await index.keys(name, 0, 100_000) for name in names}

        return self.run(read())

    async def _serve(self, started):
        try:
            async with open_runtime(self.settings, self.clock) as self.runtime, open_app(self.runtime) as app:
                listener = socket.create_server(("127.0.0.1", self.port))
                listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                self.port, self._loop = listener.getsockname()[1], asyncio.get_running_loop()
                options = {"lifespan": "off", "ws": "none", "log_config": None, "access_log": False}
                options["http"] = connection_class(self.settings.client_timeout_seconds)
                self._uvicorn = uvicorn.Server(uvicorn.Config(app, timeout_keep_alive=600, **options))
                started.set_result(None)
                await self._uvicorn.serve([listener])
        except BaseException as error:
            if started.done():
                raise
            started.set_exception(error)
