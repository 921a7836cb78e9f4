"""The language model's kinds of job, and the round that finds work for them."""

from typing import TYPE_CHECKING

from service.adapters.jobs import outbox
from service.adapters.jobs.worker import JobKind
from service.features.consolidation.due import EXTRACT_AFTER, clusters, unextracted
from service.features.learning.extracting import extract, subject_of
from service.features.learning.merging import merge
from service.features.learning.running import model_job
from service.store.selection import Selection
from service.store.tables import SHARED, memories
from tenants.database.transaction import Transaction
from tenants.tenant import Tenant

if TYPE_CHECKING:
    from service.runtime import Runtime

EXTRACT_JOB, MERGE_JOB = "extract_facts", "merge_notes"


def model_jobs(runtime: "Runtime") -> dict[str, JobKind]:
    return {EXTRACT_JOB: model_job(runtime, extract), MERGE_JOB: model_job(runtime, merge)}


async def queue_consolidation(runtime: "Runtime", tenant: Tenant) -> None:
    """Queue what consolidation_candidates would list to extract and to merge."""
    if runtime.language_model_for(tenant) is None or tenant.state != "active":
        return
    now = runtime.clock()

    def due(tx: Transaction) -> dict[str, set[str]]:
        ripe = (*unextracted(Selection(None)), memories.c.created_at <= now - EXTRACT_AFTER, memories.c.owner != SHARED)
        rows = tx.all(tx.select(memories, memories.c.id, memories.c.place).where(*ripe))
        merges = {cluster.ids[0] for cluster in clusters(tx, Selection(None), now)}
        return {EXTRACT_JOB: {subject_of(row.id, row.place) for row in rows}, MERGE_JOB: merges}

    def queue(tx: Transaction) -> None:
        for kind, subjects in work.items():
            # A job that has failed stays failed until it is retried: each attempt costs money.
            known = tx.column(tx.select(outbox.outbox, outbox.outbox.c.subject).where(outbox.outbox.c.kind == kind))
            outbox.enqueue(tx, kind, subjects - set(known), now)

    work = await runtime.database.read(tenant.id, due)
    await runtime.database.write(tenant.id, queue, durable=False)
