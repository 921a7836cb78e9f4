from datetime import datetime
from typing import Annotated

from msgspec import Struct

from service.operations.arguments import about
from service.store.feed import ChangeRow, ChangeType, change_id
from service.store.values import space_of, user_of
from tenants.tenant import Tenant


class MemoryChange(Struct):
    id: Annotated[str, about("It also serves as a `cursor`, for the changes after it.")]
    type: ChangeType
    memory_id: Annotated[str | None, about("Null for `user.erased`, which stands for all of that user's memories.")]
    user_id: Annotated[str | None, about("Null for what a space or the tenant shares.")]
    space: str | None
    at: datetime


def show_change(tenant: Tenant, row: ChangeRow) -> MemoryChange:
    return MemoryChange(
        change_id(tenant, row.number), row.type, row.memory_id, user_of(row.holder), space_of(row.holder), row.at
    )
