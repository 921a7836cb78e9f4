"""Erasing all that a user or a tenant has. Tables are found in the schema, so none can be left out, now or later."""

from sqlalchemy import tuple_

from service.adapters.jobs.outbox import outbox
from service.store.change import Change
from service.store.erasing import erase_matching
from service.store.selection import Selection
from tenants.database.schema import metadata
from tenants.database.transaction import Transaction

_ROWS_AT_ONCE = 2000


def erase_user(change: Change, owner: str) -> int:
    """Returns how many memories went."""
    change.tx.hold(owner)
    count = erase_matching(change, Selection((owner,), include_archived=True, include_superseded=True))
    for table in reversed(metadata.sorted_tables):
        if "owner" in table.c:
            change.tx.delete(table, table.c.owner == owner)
    change.erased_text = True
    return count


def tables_to_empty() -> list[str]:
    """In an order that foreign keys allow. A tenant's jobs stay, and go with its own row."""
    return [table.name for table in reversed(metadata.sorted_tables) if "tenant_id" in table.c and table is not outbox]


def delete_some_rows(tx: Transaction, table_name: str) -> bool:
    """Returns whether more may be left."""
    table = metadata.tables[table_name]
    key = [column for column in table.primary_key if column.name != "tenant_id"] or list(table.primary_key)
    some = tx.select(table, *key).limit(_ROWS_AT_ONCE).correlate(None)
    return tx.delete(table, tuple_(*key).in_(some)) == _ROWS_AT_ONCE
