import asyncio
from datetime import datetime
from typing import Annotated, Any, Literal

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType, structs

from service.features.offboarding.tenants import GRACE, mark_for_deletion, remove_tenant
from service.operations.arguments import Arguments, Name, Page, about
from service.operations.call import Call
from service.operations.declaration import operation
from service.store.ends import next_end, plan_expiry, settle_ends
from service.store.paging import cut_page, word_cursor
from tenants import registry
from tenants.database.transaction import NO_TENANT, Transaction
from tenants.errors import Forbidden, Unavailable
from tenants.placement import Caps
from tenants.quotas import Stored, stored
from tenants.tenant import (
    Allowance,
    Retention,
    Sensitive,
    Tenant,
    TenantId,
    TenantLimits,
    TenantSettings,
    TenantState,
    zone_name,
)

_DELETION_WAIT_SECONDS = 15
_Days = Annotated[int, Meta(ge=1, le=36_500)]


class LimitChanges(Struct, forbid_unknown_fields=True):
    """Omitted limits stay as they are. Null lifts a quota, or restores the server's default rate."""

    requests_per_minute: Allowance | UnsetType | None = UNSET
    max_memories: Allowance | UnsetType | None = UNSET
    max_bytes: Allowance | UnsetType | None = UNSET
    max_memories_per_user: Allowance | UnsetType | None = UNSET


class RetentionChanges(Struct, forbid_unknown_fields=True):
    """Older memories of that form are erased, unless they are pinned. Null keeps them for ever."""

    turn: _Days | UnsetType | None = UNSET
    note: _Days | UnsetType | None = UNSET
    document: _Days | UnsetType | None = UNSET


class SettingChanges(Struct, forbid_unknown_fields=True):
    """Omitted settings stay as they are."""

    derive_users: Annotated[bool, about("Whether a first message may stand in for a user.")] | UnsetType = UNSET
    timezone: Annotated[Name, about("An IANA zone, for times that name none and for 'yesterday'.")] | UnsetType = UNSET
    language_model: Annotated[bool, about("Whether memories may go to the server's language model.")] | UnsetType = (
        UNSET
    )
    audit_retention_days: Annotated[int, Meta(ge=1, le=3650)] | UnsetType = UNSET
    oauth: Annotated[bool, about("Whether apps may connect by OAuth, if no OIDC provider is set.")] | UnsetType = UNSET
    retention_days: RetentionChanges | UnsetType | None = UNSET
    redact: Annotated[list[Sensitive], Meta(max_length=10), about("What never to store.")] | UnsetType | None = UNSET


class CreateTenant(Arguments, kw_only=True):
    id: TenantId
    cluster: Annotated[Name | None, about("The Qdrant cluster. By default, the one with the most room.")] = None
    name: Name | None = None
    limits: LimitChanges | None = None
    settings: SettingChanges | None = None


class UpdateTenant(Arguments, kw_only=True):
    name: Name | None = None
    limits: LimitChanges | None = None
    settings: SettingChanges | None = None
    state: Annotated[Literal["active", "suspended"] | None, about("A suspended tenant's keys are refused.")] = None


class TenantView(Struct):
    id: str
    name: str
    state: TenantState
    limits: TenantLimits
    settings: TenantSettings
    stored: Stored
    created_at: datetime
    cluster: str


class TenantPage(Struct):
    tenants: list[TenantView]
    next_cursor: str | None


class DeletedTenant(Struct):
    id: str
    state: Literal["deleted", "deleting"]


def view_of(tx: Transaction, tenant: Tenant) -> TenantView:
    held = stored(tx.of_tenant(tenant.id))
    return TenantView(
        tenant.id, tenant.name, tenant.state, tenant.limits, tenant.settings, held, tenant.created_at, tenant.cluster
    )


def add_tenant(tx: Transaction, arguments: CreateTenant, now: datetime, caps: Caps) -> TenantView:
    limits = structs.replace(TenantLimits(), **_given(arguments.limits))
    settings = _changed(TenantSettings(), arguments.settings)
    return view_of(tx, registry.create_tenant(tx, arguments.name, limits, settings, now, caps, arguments.cluster))


def change_tenant(tx: Transaction, arguments: UpdateTenant) -> TenantView:
    tenant = registry.get_tenant(tx)
    changed = registry.update_tenant(
        tx,
        name=arguments.name or tenant.name,
        state=arguments.state or tenant.state,
        limits=structs.replace(tenant.limits, **_given(arguments.limits)),
        settings=_changed(tenant.settings, arguments.settings),
    )
    if changed.settings.retention_days != tenant.settings.retention_days:
        settle_ends(tx, changed.settings.retention_days, None)
        plan_expiry(tx, next_end(tx))
    return view_of(tx, changed)


def _changed(settings: TenantSettings, changes: SettingChanges | None) -> TenantSettings:
    given = _given(changes)
    if "retention_days" in given:
        days = given["retention_days"]
        given["retention_days"] = Retention() if days is None else structs.replace(settings.retention_days, **days)
    if "timezone" in given:
        given["timezone"] = zone_name(given["timezone"])
    if "redact" in given:
        given["redact"] = tuple(dict.fromkeys(given["redact"] or ()))
    return structs.replace(settings, **given)


def _given(changes: Struct | None) -> dict[str, Any]:
    return {} if changes is None else dict(msgspec.to_builtins(changes))


@operation("POST /v1/tenants", "operator", tool=False, idempotent=False)
async def create_tenant(call: Call, arguments: CreateTenant) -> TenantView:
    """Create a tenant. It has no keys until one is created for it."""
    caps = call.services.settings.cluster_caps
    return await call.administer(lambda tx: add_tenant(tx, arguments, call.now, caps), tenant_id=arguments.id)


@operation("GET /v1/tenants", "operator", tool=False)
async def list_tenants(call: Call, arguments: Page) -> TenantPage:
    """List tenants by id."""
    after = word_cursor(arguments.cursor)

    def read(tx: Transaction) -> TenantPage:
        page, following = cut_page(
            registry.list_tenants(tx, after, arguments.limit + 1), arguments.limit, lambda tenant: tenant.id
        )
        return TenantPage([view_of(tx, tenant) for tenant in page], following)

    return await call.services.database.read(NO_TENANT, read)


@operation("GET ", "operator_or_admin", tool=False)
async def get_tenant(call: Call, arguments: Arguments) -> TenantView:
    """Read a tenant's limits and settings, and how much it stores."""
    return await call.read(lambda tx: view_of(tx, registry.get_tenant(tx)))


@operation("PATCH ", "operator_or_admin", tool=False)
async def update_tenant(call: Call, arguments: UpdateTenant) -> TenantView:
    """Change a tenant. Its admin may change `settings`; everything else is the operator's."""
    if not call.caller.is_operator and any((arguments.name, arguments.limits, arguments.state)):
        raise Forbidden("insufficient_scope", "Changing `name`, `limits` or `state` needs the `operator` key.")
    return await call.administer(lambda tx: change_tenant(tx, arguments))


@operation("DELETE ", "operator", tool=False)
async def delete_tenant(call: Call, arguments: Arguments) -> DeletedTenant:
    """Delete a tenant for good: its keys at once, then its rows, its collection and its Redis keys.

    If that takes long or a server is down, `state` is `deleting` and a worker finishes it.
    """
    services, tenant_id = call.services, call.tenant.id
    if call.tenant.state != "deleting":
        await call.administer(lambda tx: mark_for_deletion(tx, call.now))
    if not services.settings.single_process:
        await asyncio.sleep(GRACE.total_seconds())
    try:
        async with asyncio.timeout(_DELETION_WAIT_SECONDS):
            await remove_tenant(services.database, services.index, services.limiter, tenant_id)
    except (TimeoutError, Unavailable):
        return DeletedTenant(tenant_id, "deleting")
    return DeletedTenant(tenant_id, "deleted")


OPERATIONS = [create_tenant, list_tenants, get_tenant, update_tenant, delete_tenant]
