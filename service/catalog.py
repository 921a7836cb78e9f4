"""Every operation, in the order in which tools are listed."""

from importlib import import_module

from service.operations.declaration import Operation

_MODULES = (
    "messages.operations",
    "search.operations",
    "memories.writing",
    "memories.reading",
    "memories.forgetting",
    "memories.tiers",
    "memories.matching",
    "feedback.operations",
    "profile.operations",
    "history.operations",
    "consolidation.operations",
    "relationships.changing",
    "relationships.reading",
    "documents.indexing",
    "documents.syncing",
    "documents.listing",
    "documents.reading",
    "documents.related",
    "entities.operations",
    "answers.operations",
    "browsing.operations",
    "offboarding.users",
    "transfer.operations",
    "admin.tenants",
    "admin.keys",
    "admin.tokens",
    "admin.oidc",
    "admin.jobs",
    "admin.usage",
    "audit.operations",
)

OPERATIONS: dict[str, Operation] = {
    one.name: one for module in _MODULES for one in import_module(f"service.{module}").OPERATIONS
}
