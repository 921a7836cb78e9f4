import asyncio

import click

from service.adapters import database
from service.cli.options import with_settings
from service.settings import Settings


@click.command()
@click.option("--serving-role", help="A Postgres role to be given the rights that serving needs, and no more.")
@with_settings
def migrate(settings: Settings, serving_role: str | None) -> None:
    """Create or upgrade the schema. On Postgres, run it as the database's owner."""
    if serving_role is not None and settings.database_url is None:
        raise click.UsageError("--serving-role is for Postgres. Set MEMHOLD_DATABASE_URL.")
    asyncio.run(database.migrate(settings, serving_role))
    click.echo("The schema is up to date.")
