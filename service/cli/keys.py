from typing import Any

import click

from auth import keys
from service.cli.options import checked, look_up, show, transact, with_settings
from service.features.admin.operations.keys import CreateKey, RotateKey, add_key, replace_key
from service.settings import Settings
from tenants.clock import system_clock
from tenants.database.transaction import Transaction
from tenants.registry import get_tenant


@click.group()
def key() -> None:
    """Manage a tenant's API keys. Works beside a running server, and prints JSON."""


@key.command()
@click.argument("tenant_id")
@click.option("--name", default="cli", show_default=True)
@click.option("--scopes", default="read,write", show_default=True, help="Any of read, write, delete and admin.")
@click.option("--user", "--user-id", "user_id", help="Bind the key to this user.")
@click.option("--default-scope", help="The project for calls that name none.")
@click.option("--expires-at", help="A time such as 2027-06-30T00:00:00Z.")
@click.option("--requests-per-minute", type=int, help="A limit of its own, within the tenant's.")
@with_settings
def create(settings: Settings, tenant_id: str, scopes: str, **options: Any) -> None:
    """Create a key. It is shown this once."""
    arguments = checked(CreateKey, settings, scopes=scopes.replace(",", " ").split(), **options)
    show(transact(settings, tenant_id, "create_key", lambda tx: add_key(tx, arguments, system_clock())))


@key.command()
@click.argument("tenant_id")
@click.argument("key_id")
@click.option("--overlap-seconds", type=int, help="How long the old key goes on working. [default: 86400]")
@click.option("--expires-at", help="When the new key expires. [default: when the old one would have]")
@with_settings
def rotate(settings: Settings, tenant_id: str, key_id: str, **options: Any) -> None:
    """Replace a key by one with the same rights. The new key is shown this once."""
    arguments = checked(RotateKey, settings, id=key_id, **options)
    show(transact(settings, tenant_id, "rotate_key", lambda tx: replace_key(tx, arguments, system_clock())))


@key.command("list")
@click.argument("tenant_id")
@with_settings
def list_all(settings: Settings, tenant_id: str) -> None:
    """List a tenant's keys, without their secrets."""

    def read(tx: Transaction) -> list[keys.Key]:
        get_tenant(tx)
        return keys.list_keys(tx)

    show(look_up(settings, tenant_id, read))


@key.command()
@click.argument("tenant_id")
@click.argument("key_id")
@with_settings
def revoke(settings: Settings, tenant_id: str, key_id: str) -> None:
    """Revoke a key. Running servers obey within 2 seconds."""
    show(transact(settings, tenant_id, "revoke_key", lambda tx: keys.revoke_key(tx, key_id, system_clock())))
