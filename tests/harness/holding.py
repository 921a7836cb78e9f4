"""Transactions that stay open for as long as a test likes, as a long erasure or a slow report would."""

import asyncio
import threading
from contextlib import contextmanager

from tenants.turns import Party, working_for


@contextmanager
def held_open(server, begin, party, times=1):
    """`begin(work)` starts a read or a write. The block runs once the first of them is under way."""
    began, released = threading.Event(), threading.Event()

    def work(tx):
        began.set()
        if server.postgres is None:
            released.wait()
        while not released.is_set():
            tx.connection.exec_driver_sql("SELECT pg_sleep(0.02)")

    async def start():
        with working_for(party):
            return asyncio.gather(*(asyncio.create_task(begin(work)) for _ in range(times)))

    running = server.run(start())
    try:
        assert began.wait(60)
        yield
    finally:
        released.set()
        server.run(asyncio.wait_for(running, None))


def slow_write(server, tenant_id, lane=None):
    return held_open(server, lambda work: server.runtime.database.write(tenant_id, work, lane=lane), Party(tenant_id))


def slow_reads(server, tenant_id, user_id, times):
    party = Party(tenant_id, user_id)
    return held_open(server, lambda work: server.runtime.database.read(tenant_id, work), party, times)
