"""Finding work for the language model."""

from datetime import datetime, timedelta

from service.adapters.jobs import outbox
from service.features.consolidation.due import clusters, due_for_extraction
from service.language.ranking.evidence import POSITION_BITS
from service.operations.services import Services
from service.store.consolidation import all_unextracted
from service.store.selection import ALL_USERS, Selection
from tenants.database.lanes import BOOKS
from tenants.database.transaction import Transaction
from tenants.tenant import Tenant
from tenants.usage import last_active_day

EXTRACT_JOB, MERGE_JOB = "extract_facts", "merge_notes"
# By then, all that a tenant's last call stored has become old enough to extract and to merge.
_RIPENING = timedelta(days=9)


def subject_of(memory_id: str, place: int | None) -> str:
    """A conversation's turns are extracted together, and a note by itself."""
    return memory_id if place is None else str(place >> POSITION_BITS)


async def queue_consolidation(services: Services, tenant: Tenant) -> datetime | None:
    """Queue what consolidation_candidates would list to extract and to merge. Returns when to look again."""
    if services.language_model_for(tenant) is None or tenant.state != "active":
        return None
    now = services.clock()

    def due(tx: Transaction) -> dict[str, set[str]]:
        waiting = all_unextracted(tx, due_for_extraction(ALL_USERS, now))
        merges = {cluster.ids[0] for cluster in clusters(tx, Selection(None), now)}
        return {EXTRACT_JOB: {subject_of(row.id, row.place) for row in waiting}, MERGE_JOB: merges}

    def queue(tx: Transaction) -> None:
        for kind, subjects in work.items():
            # A job that has failed stays failed until it is retried: each attempt costs money.
            outbox.enqueue_new(tx, kind, subjects, now)

    work = await services.database.read(tenant.id, due)
    await services.database.write(tenant.id, queue, lane=BOOKS, durable=False)
    active = await services.database.read(tenant.id, last_active_day)
    return now if active and now.date() - active <= _RIPENING else None
