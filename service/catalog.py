"""Every operation, in the order in which tools are listed, and every kind of background work."""

from functools import partial

from service.adapters.jobs.outbox import EXPIRY_JOB, PURGE_JOB, WEBHOOK_JOB
from service.adapters.jobs.worker import Chore, JobKind
from service.features.admin import operations as admin
from service.features.answers import operations as answers
from service.features.audit import operations as audit
from service.features.audit.bookkeeping import keep_books
from service.features.browsing import operations as browsing
from service.features.changes import operations as changes
from service.features.consolidation import operations as consolidation
from service.features.documents import operations as documents
from service.features.documents.following_up import follow_up_job
from service.features.entities import operations as entities
from service.features.expiry.erasing import expiry_job
from service.features.feedback import operations as feedback
from service.features.history import operations as history
from service.features.learning.extracting import extract
from service.features.learning.merging import merge
from service.features.learning.naming import entity_job
from service.features.learning.queueing import EXTRACT_JOB, MERGE_JOB, queue_consolidation
from service.features.learning.running import model_job
from service.features.memories import operations as memories
from service.features.messages import operations as messages
from service.features.offboarding import operations as offboarding
from service.features.offboarding.tenants import DELETE_JOB, deletion_job
from service.features.profile import operations as profile
from service.features.relationships import operations as relationships
from service.features.search import operations as search
from service.features.spaces import operations as spaces
from service.features.transfer import operations as transfer
from service.features.webhooks import operations as webhooks
from service.features.webhooks.delivering import webhook_job
from service.index.reading import queue_unread
from service.index.rebuilding import SWITCH_JOB, drop_job, switch_job
from service.operations.declaration import Operation
from service.operations.services import Services
from service.store.change import INDEX_JOB
from service.store.collections import DROP_JOB
from service.store.mentions import ENTITY_JOB
from service.store.packed_chunks import FOLLOW_UP_JOB

_FEATURES = (
    messages,
    search,
    memories,
    feedback,
    profile,
    history,
    consolidation,
    relationships,
    documents,
    entities,
    answers,
    browsing,
    spaces,
    changes,
    webhooks,
    offboarding,
    transfer,
    admin,
    audit,
)

OPERATIONS: dict[str, Operation] = {
    operation.name: operation for feature in _FEATURES for operation in feature.OPERATIONS
}


def job_kinds(services: Services) -> dict[str, JobKind]:
    """By the name under which a job waits in the outbox."""
    return {
        ENTITY_JOB: entity_job(services),
        FOLLOW_UP_JOB: follow_up_job(services),
        INDEX_JOB: services.indexer.job_kind,
        SWITCH_JOB: switch_job(services.database, services.index, services.clock),
        PURGE_JOB: services.indexer.purge_kind,
        DROP_JOB: drop_job(services.database, services.index, services.clock),
        DELETE_JOB: deletion_job(services),
        EXTRACT_JOB: model_job(services, extract),
        MERGE_JOB: model_job(services, merge),
        EXPIRY_JOB: expiry_job(services),
        WEBHOOK_JOB: webhook_job(services),
    }


def chores(services: Services) -> list[Chore]:
    return [
        partial(keep_books, services),
        partial(queue_consolidation, services),
        partial(queue_unread, services.database, services.clock),
    ]
