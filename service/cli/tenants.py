from collections.abc import Callable
from typing import Any

import click

from service.admin.tenants import CreateTenant, LimitChanges, UpdateTenant, add_tenant, change_tenant, view_of
from service.cli.options import checked, given, show, transact, with_settings
from service.settings import Settings
from tenants import registry
from tenants.clock import system_clock
from tenants.database.transaction import NO_TENANT

_Count = click.IntRange(min=0)
_OPTIONS = (
    click.option("--name"),
    click.option("--requests-per-minute", type=_Count, help="0 restores the server's default."),
    click.option("--max-memories", type=_Count, help="0 lifts the quota."),
    click.option("--max-bytes", type=_Count, help="0 lifts the quota."),
    click.option("--timezone", help="An IANA zone, such as Europe/Paris."),
    click.option("--derive-users/--no-derive-users", default=None, help="Let a first message stand in for a user."),
    click.option("--language-model/--no-language-model", default=None, help="Use the server's language model."),
    click.option("--audit-retention-days", type=int),
)


def _with_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def _as_arguments(name: str | None, **options: Any) -> dict[str, Any]:
    settings = given(**options)
    limits = {one: settings.pop(one) or None for one in LimitChanges.__struct_fields__ if one in settings}
    return {"name": name, "limits": limits, "settings": settings}


@click.group()
def tenant() -> None:
    """Manage tenants. Works beside a running server, and prints JSON."""


@tenant.command()
@click.argument("tenant_id")
@_with_options
@with_settings
def create(settings: Settings, tenant_id: str, **options: Any) -> None:
    """Create a tenant."""
    arguments = checked(CreateTenant, settings, id=tenant_id, **_as_arguments(**options))
    show(transact(settings, tenant_id, lambda tx: add_tenant(tx, arguments, system_clock())))


@tenant.command("list")
@with_settings
def list_all(settings: Settings) -> None:
    """List every tenant."""
    show(transact(settings, NO_TENANT, lambda tx: [view_of(tx, one) for one in registry.list_tenants(tx)]))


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


def _change(settings: Settings, tenant_id: str, /, **values: Any) -> None:
    arguments = checked(UpdateTenant, settings, **values)
    show(transact(settings, tenant_id, lambda tx: change_tenant(tx, arguments)))
