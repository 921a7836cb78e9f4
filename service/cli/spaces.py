import click

from auth import spaces
from service.cli.options import checked, look_up, show, transact, with_settings
from service.features.memories.consequences import Deleted
from service.features.spaces.operations import CreateSpace, OnMember, OnSpace, SetMember
from service.settings import Settings
from service.store.change import Change
from service.store.offboarding import erase_space
from tenants.database.transaction import Transaction
from tenants.registry import get_tenant

_tenant, _space, _user = click.argument("tenant_id"), click.argument("space_id"), click.argument("user_id")


@click.group()
def space() -> None:
    """Manage a tenant's spaces and their members. Works beside a running server, and prints JSON."""


@space.command()
@_tenant
@_space
@click.option("--name")
@with_settings
def create(settings: Settings, tenant_id: str, space_id: str, name: str | None) -> None:
    """Create a space."""
    arguments = checked(CreateSpace, settings, id=space_id, name=name)

    def add(tx: Transaction) -> spaces.Space:
        get_tenant(tx)
        return spaces.add_space(tx, arguments.id, arguments.name, tx.now)

    show(transact(settings, tenant_id, "create_space", add))


@space.command("list")
@_tenant
@with_settings
def list_all(settings: Settings, tenant_id: str) -> None:
    """List a tenant's spaces."""
    show(look_up(settings, tenant_id, lambda tx: get_tenant(tx) and spaces.spaces_after(tx)))


@space.command()
@_tenant
@_space
@click.confirmation_option(prompt="This erases all of the space's memories for good. Go on?")
@with_settings
def delete(settings: Settings, tenant_id: str, space_id: str) -> None:
    """Erase a space with its members and its memories."""
    arguments = checked(OnSpace, settings, space=space_id)

    def erase(tx: Transaction) -> Deleted:
        change = Change(tx, get_tenant(tx), tx.now)
        deleted = erase_space(change, arguments.space)
        change.finish()
        return Deleted(deleted)

    show(transact(settings, tenant_id, "delete_space", erase))


@space.command()
@_tenant
@_space
@with_settings
def members(settings: Settings, tenant_id: str, space_id: str) -> None:
    """List a space's members."""
    arguments = checked(OnSpace, settings, space=space_id)
    show(look_up(settings, tenant_id, lambda tx: spaces.members_after(tx, spaces.get_space(tx, arguments.space).id)))


@space.command()
@_tenant
@_space
@_user
@click.option("--scopes", default="read,write", show_default=True, help="Any of read, write and delete.")
@with_settings
def set_member(settings: Settings, tenant_id: str, space_id: str, user_id: str, scopes: str) -> None:
    """Add a user to a space, or replace what they may do there."""
    sent = checked(SetMember, settings, space=space_id, user_id=user_id, scopes=scopes.replace(",", " ").split())
    show(
        transact(
            settings, tenant_id, "set_member", lambda tx: spaces.set_member(tx, sent.space, sent.user_id, sent.scopes)
        )
    )


@space.command()
@_tenant
@_space
@_user
@with_settings
def remove_member(settings: Settings, tenant_id: str, space_id: str, user_id: str) -> None:
    """End a membership at once."""
    sent = checked(OnMember, settings, space=space_id, user_id=user_id)
    show(transact(settings, tenant_id, "remove_member", lambda tx: spaces.remove_member(tx, sent.space, sent.user_id)))
