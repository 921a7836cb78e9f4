"""The chore that trims a tenant's audit log, its receipts for retries, its changes and its usage by user."""

from datetime import datetime

from service.operations.services import Services
from service.store.audit import apply_retention
from service.store.feed import drop_old_changes
from service.store.receipts import drop_expired_receipts
from tenants.database.lanes import BOOKS
from tenants.database.transaction import Transaction
from tenants.registry import find_tenant
from tenants.tenant import Tenant
from tenants.usage_shares import drop_old_shares


async def keep_books(services: Services, tenant: Tenant) -> datetime | None:
    def write(tx: Transaction) -> datetime | None:
        if (current := find_tenant(tx)) is None:
            return None
        now = services.clock()
        drop_old_shares(tx, now)
        due = apply_retention(tx, current, now), drop_expired_receipts(tx, now), drop_old_changes(tx, now)
        return min(filter(None, due), default=None)

    return await services.database.write(tenant.id, write, lane=BOOKS, durable=False)
