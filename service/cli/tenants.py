import asyncio
from collections.abc import Callable
from contextlib import AsyncExitStack, aclosing
from functools import partial
from typing import Any

import click

from service.adapters.data_folder import FolderInUse, hold_folder
from service.adapters.database import open_database
from service.cli.options import checked, given, look_up, show, transact, with_settings
from service.cli.reindex import rebuild
from service.features.admin.operations.tenants import (
    CreateTenant,
    DeletedTenant,
    LimitChanges,
    UpdateTenant,
    add_tenant,
    change_tenant,
    view_of,
)
from service.features.offboarding.tenants import GRACE, mark_for_deletion, remove_tenant
from service.index.rebuilding import start_move
from service.runtime import open_index
from service.settings import Settings
from tenants import registry
from tenants.clock import system_clock
from tenants.database.transaction import NO_TENANT
from tenants.rate_limits import open_rate_limiter
from tenants.tenant import Retention

_Count = click.IntRange(min=0)
_OPTIONS = (
    click.option("--name"),
    click.option("--requests-per-minute", type=_Count, help="0 restores the server's default."),
    click.option("--max-memories", type=_Count, help="0 lifts the quota."),
    click.option("--max-bytes", type=_Count, help="0 lifts the quota."),
    click.option("--max-memories-per-user", type=_Count, help="0 lifts the quota."),
    click.option("--timezone", help="An IANA zone, such as Europe/Paris."),
    click.option("--derive-users/--no-derive-users", default=None, help="Let a first message stand in for a user."),
    click.option("--language-model/--no-language-model", default=None, help="Use the server's language model."),
    click.option("--audit-retention-days", type=int),
    *(
        click.option(f"--{form}-retention-days", type=_Count, help=f"Erases older {form}s. 0 keeps them for ever.")
        for form in Retention.__struct_fields__
    ),
    click.option("--redact", help="Any of secrets, cards, emails and phones, or none."),
)


def _with_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def _as_arguments(name: str | None, **options: Any) -> dict[str, Any]:
    settings = given(**options)
    limits = {name: settings.pop(name) or None for name in LimitChanges.__struct_fields__ if name in settings}
    flags = {form: f"{form}_retention_days" for form in Retention.__struct_fields__}
    settings["retention_days"] = {form: settings.pop(flag) or None for form, flag in flags.items() if flag in settings}
    if "redact" in settings:
        settings["redact"] = [kind for kind in settings["redact"].replace(",", " ").split() if kind != "none"]
    return {"name": name, "limits": limits, "settings": settings}


@click.group()
def tenant() -> None:
    """Manage tenants. Works beside a running server, and prints JSON."""


@tenant.command()
@click.argument("tenant_id")
@click.option("--cluster", help="A Qdrant cluster. [default: the one with the most room]")
@_with_options
@with_settings
def create(settings: Settings, tenant_id: str, cluster: str | None, **options: Any) -> None:
    """Create a tenant."""
    arguments = checked(CreateTenant, settings, id=tenant_id, cluster=cluster, **_as_arguments(**options))
    adding = partial(add_tenant, arguments=arguments, now=system_clock(), caps=settings.cluster_caps)
    show(transact(settings, tenant_id, "create_tenant", adding))


@tenant.command()
@click.argument("tenant_id")
@click.option("--cluster", required=True, help="`default`, or a name in MEMHOLD_QDRANT_CLUSTERS.")
@with_settings
def move(settings: Settings, tenant_id: str, cluster: str) -> None:
    """Move a tenant's vectors to another Qdrant cluster, while it is served. If interrupted, a worker finishes it."""
    if cluster in settings.clusters:
        asyncio.run(_reach(settings, cluster))
    rebuild(settings, [tenant_id], "move_tenant", partial(start_move, caps=settings.cluster_caps, cluster=cluster))
    show(look_up(settings, tenant_id, lambda tx: view_of(tx, registry.get_tenant(tx))))


async def _reach(settings: Settings, cluster: str) -> None:
    """A tenant's writes would wait for a cluster that is down."""
    async with aclosing(open_index(settings)) as index:
        await index.collections(cluster)


@tenant.command("list")
@with_settings
def list_all(settings: Settings) -> None:
    """List every tenant."""
    show(look_up(settings, NO_TENANT, lambda tx: [view_of(tx, tenant) for tenant in registry.list_tenants(tx)]))


@tenant.command()
@click.argument("tenant_id")
@_with_options
@with_settings
def update(settings: Settings, tenant_id: str, **options: Any) -> None:
    """Change a tenant's name, limits or settings."""
    _change(settings, tenant_id, **_as_arguments(**options))


@tenant.command()
@click.argument("tenant_id")
@with_settings
def suspend(settings: Settings, tenant_id: str) -> None:
    """Refuse all of a tenant's credentials. Its data stays."""
    _change(settings, tenant_id, state="suspended")


@tenant.command()
@click.argument("tenant_id")
@with_settings
def resume(settings: Settings, tenant_id: str) -> None:
    """Undo suspend."""
    _change(settings, tenant_id, state="active")


@tenant.command()
@click.argument("tenant_id")
@click.confirmation_option(prompt="This erases all of the tenant's memories for good. Go on?")
@with_settings
def delete(settings: Settings, tenant_id: str) -> None:
    """Delete a tenant, its rows, its collection and its Redis keys. If it is interrupted, a worker finishes it."""
    if look_up(settings, tenant_id, registry.get_tenant).state != "deleting":
        transact(settings, tenant_id, "delete_tenant", lambda tx: mark_for_deletion(tx, system_clock()))
    show(DeletedTenant(tenant_id, "deleted" if asyncio.run(_remove(settings, tenant_id)) else "deleting"))


async def _remove(settings: Settings, tenant_id: str) -> bool:
    async with AsyncExitStack() as stack:
        if settings.single_process:
            try:
                stack.enter_context(hold_folder(settings.data_dir))
            except FolderInUse:
                click.echo("Its keys are revoked. The running server removes the rest within seconds.", err=True)
                return False
        else:
            await asyncio.sleep(GRACE.total_seconds())
        await remove_tenant(
            await stack.enter_async_context(open_database(settings)),
            await stack.enter_async_context(aclosing(open_index(settings))),
            await stack.enter_async_context(aclosing(open_rate_limiter(settings.redis_url, system_clock))),
            tenant_id,
        )
        return True


def _change(settings: Settings, tenant_id: str, /, **values: Any) -> None:
    arguments = checked(UpdateTenant, settings, **values)
    show(transact(settings, tenant_id, "update_tenant", lambda tx: change_tenant(tx, arguments)))
