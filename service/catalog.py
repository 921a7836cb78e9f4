"""Every operation, in the order in which tools are listed."""

from service.features.admin import operations as admin
from service.features.answers import operations as answers
from service.features.audit import operations as audit
from service.features.browsing import operations as browsing
from service.features.consolidation import operations as consolidation
from service.features.documents import operations as documents
from service.features.entities import operations as entities
from service.features.feedback import operations as feedback
from service.features.history import operations as history
from service.features.memories import operations as memories
from service.features.messages import operations as messages
from service.features.offboarding import operations as offboarding
from service.features.profile import operations as profile
from service.features.relationships import operations as relationships
from service.features.search import operations as search
from service.features.transfer import operations as transfer
from service.operations.declaration import Operation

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
    offboarding,
    transfer,
    admin,
    audit,
)

OPERATIONS: dict[str, Operation] = {
    operation.name: operation for feature in _FEATURES for operation in feature.OPERATIONS
}
