"""How many memories one user may have: their own, and those that they wrote in spaces."""

from collections.abc import Collection

from sqlalchemy import func

from service.store.tables import memories
from tenants.database.transaction import Transaction
from tenants.errors import Forbidden


def check_user_quota(tx: Transaction, limit: int | None, user_ids: Collection[str]) -> None:
    if limit is None:
        return
    counting = tx.select(memories, func.count())
    for user_id in user_ids:
        if sum(tx.value(counting.where(column == user_id)) for column in memories.c["owner", "author"]) > limit:
            raise Forbidden(
                "quota_exceeded",
                f"This would take the user over the tenant's `max_memories_per_user` of {limit}. Nothing was stored. "
                "Delete memories, or ask the operator for a higher limit.",
            )
