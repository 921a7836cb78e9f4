"""Every operation, in the order in which tools are listed."""

from service.admin import jobs, keys, tenants
from service.memories import forgetting, reading, tiers, writing
from service.messages import operations as messages
from service.operations.declaration import Operation
from service.search import operations as search

_MODULES = (messages, search, writing, reading, forgetting, tiers, tenants, keys, jobs)

OPERATIONS: dict[str, Operation] = {one.name: one for module in _MODULES for one in module.OPERATIONS}
