"""The list of tenants. It holds no tenant's content, so it is outside row-level security."""

import secrets
from datetime import datetime
from functools import cache
from typing import Any
from zoneinfo import available_timezones

import msgspec
from sqlalchemy import BigInteger, Column, LargeBinary, Table, Text, select
from sqlalchemy.exc import IntegrityError

from tenants.database.schema import Json, Moment, metadata
from tenants.database.transaction import Record, Transaction
from tenants.errors import Conflict, Invalid, NotFound
from tenants.tenant import Tenant, TenantLimits, TenantSettings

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
    Column("memory_count", BigInteger, nullable=False, default=0),
    Column("byte_count", BigInteger, nullable=False, default=0),
)


def tenant_from(row: Record) -> Tenant:
    return msgspec.convert(row, Tenant, from_attributes=True)


def create_tenant(
    tx: Transaction, name: str | None, limits: TenantLimits, settings: TenantSettings, now: datetime
) -> Tenant:
    _check_zone(settings)
    secret, salt = secrets.token_bytes(32), secrets.token_bytes(32)
    tenant = Tenant(tx.tenant_id, name or tx.tenant_id, "active", limits, settings, now, secret, salt)
    try:
        tx.run(tenants.insert().values(msgspec.structs.asdict(tenant)))
    except IntegrityError:
        raise Conflict("tenant_exists", f"A tenant with the `id` {tenant.id!r} exists already.") from None
    return tenant


def find_tenant(tx: Transaction) -> Tenant | None:
    row = tx.first(select(tenants).where(tenants.c.id == tx.tenant_id))
    return tenant_from(row) if row else None


def get_tenant(tx: Transaction) -> Tenant:
    tenant = find_tenant(tx)
    if tenant is None:
        raise NotFound(f"There is no tenant {tx.tenant_id!r}.")
    return tenant


def list_tenants(tx: Transaction, after: str = "", limit: int | None = None) -> list[Tenant]:
    page = select(tenants).where(tenants.c.id > after).order_by(tenants.c.id).limit(limit)
    return [tenant_from(row) for row in tx.all(page)]


def update_tenant(tx: Transaction, **values: Any) -> Tenant:
    if "settings" in values:
        _check_zone(values["settings"])
    if values:
        tx.run(tenants.update().where(tenants.c.id == tx.tenant_id).values(values))
    return get_tenant(tx)


def take_numbers(tx: Transaction, count: int) -> range:
    """Numbers that this tenant has never used, in rising order."""
    advance = tenants.update().where(tenants.c.id == tx.tenant_id)
    last = tx.value(advance.values(last_number=tenants.c.last_number + count).returning(tenants.c.last_number))
    return range(last - count + 1, last + 1)


_zones = cache(available_timezones)


def _check_zone(settings: TenantSettings) -> None:
    if settings.timezone not in _zones():
        raise Invalid(f"`timezone` {settings.timezone!r} is unknown. Use an IANA name such as Europe/Paris.")
