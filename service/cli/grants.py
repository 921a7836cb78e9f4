import click

from auth.oauth import grants
from service.cli.options import look_up, show, transact, with_settings
from service.settings import Settings
from tenants.clock import system_clock
from tenants.database.transaction import Transaction
from tenants.registry import get_tenant


@click.group()
def grant() -> None:
    """Manage the apps that users have connected by OAuth. Works beside a running server, and prints JSON."""


@grant.command("list")
@click.argument("tenant_id")
@click.option("--user", "--user-id", "user_id", help="Only those that this user gave.")
@with_settings
def list_all(settings: Settings, tenant_id: str, user_id: str | None) -> None:
    """List a tenant's grants, ended ones included."""

    def read(tx: Transaction) -> list[grants.Grant]:
        get_tenant(tx)
        return grants.list_grants(tx, user_id)

    show(look_up(settings, tenant_id, read))


@grant.command()
@click.argument("tenant_id")
@click.argument("grant_id")
@with_settings
def revoke(settings: Settings, tenant_id: str, grant_id: str) -> None:
    """Disconnect one app. Running servers obey within 2 seconds."""
    show(transact(settings, tenant_id, "revoke_grant", lambda tx: grants.revoke_grant(tx, grant_id, system_clock())))
