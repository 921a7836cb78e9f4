"""Jobs that fail, pile up or change hands. Two servers on one database stand for a worker and an API process."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from service.adapters.jobs import outbox
from service.adapters.vectors.index import IndexUnavailable
from service.index import writing
from service.store.change import INDEX_JOB
from tests.harness.clients import Rest
from tests.harness.waiting import eventually


def test_a_poisoned_job_fails_alone(start_server, monkeypatch):
    server, fields_of = start_server(), writing.fields_of

    def poisoned(tenant, chunk):
        if "poison" in chunk.row.text:
            raise ValueError
        return fields_of(tenant, chunk)

    monkeypatch.setattr(writing, "fields_of", poisoned)
    ana, ben = server.tenant().client("ana"), server.tenant().client("ben")
    ana.say("The ferry leaves at noon.", "The poison is in the shed.", "The piano is tuned.")
    assert ben.remember(content="Another tenant's note.")["indexed"] is True
    for _ in range(outbox.MOST_ATTEMPTS):
        server.catch_up()
    status = ana.get_status()
    assert (status["pending"], status["failed"]) == (0, 1)
    assert [len(keys) for keys in server.points(ana.tenant_id).values()] == [2]


def test_a_huge_backlog_holds_up_no_other_tenant(set_up, start_server):
    server = start_server(**set_up())
    busy, quiet = server.tenant().client("ana"), server.tenant().client("ben")

    def queue(client, jobs, minute):
        due = server.clock().replace(minute=minute)
        write = server.runtime.database.write
        server.run(write(client.tenant_id, lambda tx: outbox.enqueue(tx, INDEX_JOB, range(jobs), due)))

    queue(busy, 20_000, minute=1)
    queue(quiet, 1, minute=2)
    server.clock.advance(minutes=2)
    eventually(lambda: not quiet.get_status()["pending"])
    assert busy.get_status()["pending"] > 10_000


@pytest.mark.parametrize("lease", ["held", "expired"])
@pytest.mark.parametrize("ending", ["confirmed", "unconfirmed"])
def test_a_slow_write_to_the_index_leaves_no_stale_point(
    postgres, qdrant_url, start_server, monkeypatch, lease, ending
):
    options = {"postgres": postgres.new_database(), "qdrant_url": qdrant_url}
    slow = start_server(**options)
    other = start_server(**options, clock=slow.clock)
    tenant = slow.tenant()
    ana = tenant.client("ana")
    ana.remember(content="Stays.")
    eventually(lambda: not ana.get_status()["pending"])
    apply, arrived, released = slow.runtime.index.apply, threading.Event(), threading.Event()

    async def late(collection, batch):
        if held := batch.put and not arrived.is_set():
            arrived.set()
            await asyncio.to_thread(released.wait, 60)
        await apply(collection, batch)
        if held and ending == "unconfirmed":
            raise IndexUnavailable("The reply was lost.")

    monkeypatch.setattr(slow.runtime.index, "apply", late)
    with ThreadPoolExecutor(1) as pool:
        writing = pool.submit(ana.say, "Goes.")
        assert arrived.wait(30)
        elsewhere = Rest(other, tenant.id, ana.key)
        elsewhere.delete_memory(memory_ids=[elsewhere.list_memories(forms=["turn"])["memories"][0]["id"]])
        if lease == "expired":
            other.catch_up()
            eventually(lambda: not elsewhere.get_status()["pending"])
        released.set()
        writing.result()
    slow.catch_up()
    eventually(lambda: not ana.get_status()["pending"])
    assert [len(keys) for keys in slow.points(tenant.id).values()] == [1]
