"""The hourly chore that trims a tenant's audit log and closes the gaps in its usage."""

from service.operations.services import Services
from service.store.audit import apply_retention
from tenants.database.transaction import Transaction
from tenants.registry import find_tenant
from tenants.tenant import Tenant
from tenants.usage import add_usage


async def keep_books(services: Services, tenant: Tenant) -> None:
    def write(tx: Transaction) -> None:
        if (current := find_tenant(tx)) is not None:
            apply_retention(tx, current, services.clock())
            # So that a day without a request still shows what was stored.
            add_usage(tx, services.clock().date(), {})

    await services.database.write(tenant.id, write, durable=False)
