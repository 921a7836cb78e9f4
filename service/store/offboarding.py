"""Erasing all that a user, a space or a tenant has. Tables are found in the schema, so none can be left out."""

from sqlalchemy import tuple_

from auth.spaces import end_memberships, get_space, remove_space
from service.adapters.jobs.outbox import outbox
from service.store.change import Change
from service.store.erasing import erase_where
from service.store.feed import ChangeType
from service.store.tables import events, memories, relationships
from service.store.values import owner_of_space
from tenants.database.schema import metadata
from tenants.database.transaction import Transaction
from tenants.usage_shares import unname_user

_ROWS_AT_ONCE = 2000


def erase_user(change: Change, user_id: str) -> int:
    """With what they wrote in spaces. Returns how many memories went."""
    tx = change.tx
    count = _erase_owner(change, user_id, None) + erase_where(change, memories.c.author == user_id)
    for table in (relationships, events):
        tx.delete(table, table.c.author == user_id)
    end_memberships(tx, user_id)
    unname_user(tx, user_id)
    change.announce("user.erased", user_id, None)
    return count


def erase_space(change: Change, space_id: str) -> int:
    change.touched[get_space(change.tx, space_id).id] = None
    remove_space(change.tx, space_id)
    return _erase_owner(change, owner_of_space(space_id), "memory.deleted")


def tables_to_empty() -> list[str]:
    """In an order that foreign keys allow. A tenant's jobs stay, and go with its own row."""
    return [table.name for table in reversed(metadata.sorted_tables) if "tenant_id" in table.c and table is not outbox]


def delete_some_rows(tx: Transaction, table_name: str) -> bool:
    """Returns whether more may be left."""
    table = metadata.tables[table_name]
    key = [column for column in table.primary_key if column.name != "tenant_id"] or list(table.primary_key)
    some = tx.select(table, *key).limit(_ROWS_AT_ONCE).correlate(None)
    return tx.delete(table, tuple_(*key).in_(some)) == _ROWS_AT_ONCE


def _erase_owner(change: Change, owner: str, announced_as: ChangeType | None) -> int:
    change.tx.hold(owner)
    count = erase_where(change, memories.c.owner == owner, announced_as=announced_as)
    for table in reversed(metadata.sorted_tables):
        if "owner" in table.c:
            change.tx.delete(table, table.c.owner == owner)
    change.erased_text = True
    return count
