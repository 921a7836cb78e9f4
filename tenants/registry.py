"""The list of tenants. It holds no tenant's content, so it is outside row-level security."""

import secrets
from collections.abc import Iterable
from datetime import datetime
from typing import Any

import msgspec
from sqlalchemy import BigInteger, Boolean, Column, Index, LargeBinary, Table, Text, bindparam, false, func, select

from tenants.database.schema import Json, Moment, metadata, one_of
from tenants.database.transaction import Record, Transaction
from tenants.errors import Conflict, NotFound
from tenants.placement import Caps, change_count, lock_counts, take_place
from tenants.tenant import DEFAULT_CLUSTER, Tenant, TenantLimits, TenantSettings

tenants = Table(
    "tenants",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("state", Text, nullable=False),
    Column("limits", Json, nullable=False),
    Column("settings", Json, nullable=False),
    Column("created_at", Moment, nullable=False),
    Column("secret", LargeBinary, nullable=False),
    Column("identity_salt", LargeBinary, nullable=False),
    Column("last_number", BigInteger, nullable=False, default=0),
    Column("last_conversation", BigInteger, nullable=False, server_default="0"),
    # `last_number`, less what a release from before lanes has taken since the migration.
    Column("numbers_in_lanes", BigInteger, nullable=False, server_default="0"),
    Column("memory_count", BigInteger, nullable=False, default=0),
    Column("byte_count", BigInteger, nullable=False, default=0),
    Column("chores_at", Moment, server_default="0"),
    Column("cluster", Text, nullable=False, server_default=DEFAULT_CLUSTER),
    Column("has_spaces", Boolean, nullable=False, server_default=false()),
    Column("last_change", BigInteger, nullable=False, server_default="0"),
    # Here too, so that a write learns whom to tell without a further statement.
    Column("webhook_ids", Json, nullable=False, server_default="[]"),
    Index("tenants_by_chores", "chores_at"),
)


# Every write and every sign-in runs it, and building it takes longer than that.
_BY_ID = select(tenants).where(tenants.c.id == bindparam("id"))


def tenant_from(row: Record) -> Tenant:
    return msgspec.convert(row, Tenant, from_attributes=True)


def create_tenant(
    tx: Transaction,
    name: str | None,
    limits: TenantLimits,
    settings: TenantSettings,
    now: datetime,
    caps: Caps | None = None,
    cluster: str | None = None,
) -> Tenant:
    if find_tenant(tx) is not None:
        raise Conflict("tenant_exists", f"A tenant with the `id` {tx.tenant_id!r} exists already.")
    cluster = take_place(tx, caps or {DEFAULT_CLUSTER: None}, cluster)
    secret, salt = secrets.token_bytes(32), secrets.token_bytes(32)
    tenant = Tenant(tx.tenant_id, name or tx.tenant_id, "active", limits, settings, now, secret, salt, cluster)
    tx.run(tenants.insert().values(**msgspec.structs.asdict(tenant), chores_at=None))
    return tenant


def move_tenant(tx: Transaction, caps: Caps, cluster: str) -> None:
    if (leaving := get_tenant(tx).cluster) != cluster:
        update_tenant(tx, cluster=take_place(tx, caps, cluster))
        change_count(tx, leaving, -1)


def recount_clusters(tx: Transaction, caps: Caps) -> None:
    """A release from before clusters keeps no count of the tenants that it creates and deletes."""
    counted = lock_counts(tx, caps)
    true = {row[0]: row[1] for row in tx.all(select(tenants.c.cluster, func.count()).group_by(tenants.c.cluster))}
    for cluster, count in counted.items():
        change_count(tx, cluster, true.get(cluster, 0) - count)


def find_tenant_row(tx: Transaction) -> Record | None:
    return tx.run(_BY_ID, {"id": tx.tenant_id}).first()


def find_tenant(tx: Transaction) -> Tenant | None:
    row = find_tenant_row(tx)
    return tenant_from(row) if row else None


def get_tenant(tx: Transaction) -> Tenant:
    tenant = find_tenant(tx)
    if tenant is None:
        raise NotFound(f"There is no tenant {tx.tenant_id!r}.")
    return tenant


def list_tenants(tx: Transaction, after: str = "", limit: int | None = None) -> list[Tenant]:
    page = select(tenants).where(tenants.c.id > after).order_by(tenants.c.id).limit(limit)
    return [tenant_from(row) for row in tx.all(page)]


def existing_tenants(tx: Transaction, ids: Iterable[str]) -> set[str]:
    return set(tx.column(select(tenants.c.id).where(one_of(tenants.c.id, ids))))


def delete_tenant(tx: Transaction, tenant: Tenant) -> None:
    """Does nothing if its id has since been given to another."""
    deleting = tenants.delete().where(tenants.c.id == tenant.id, tenants.c.secret == tenant.secret)
    for cluster in tx.column(deleting.returning(tenants.c.cluster)):
        change_count(tx, cluster, -1)


def update_tenant(tx: Transaction, **values: Any) -> Tenant:
    if values:
        tx.run(tenants.update().where(tenants.c.id == tx.tenant_id).values(values))
    return get_tenant(tx)
