import asyncio
import signal
import sys
import time

import click

from service.adapters.database import NotReady, open_database, reach_postgres
from service.cli.options import with_settings
from service.settings import Settings


@click.command()
@click.argument("what", type=click.Choice(["postgres", "schema"]))
@click.option("--timeout", default=300, show_default=True, type=click.IntRange(min=0), help="In seconds.")
@with_settings
def wait(settings: Settings, what: str, timeout: int) -> None:
    """Wait until Postgres takes a connection, or until its schema is fit to serve from."""
    url = settings.database_url
    if url is None:
        raise click.UsageError("Only Postgres needs waiting for. Set MEMHOLD_DATABASE_URL.")
    # A container's first process ignores any signal for which it has no handler.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    deadline, reason = time.monotonic() + timeout, None
    while True:
        try:
            asyncio.run(reach_postgres(url) if what == "postgres" else _check_schema(settings))
        except NotReady as error:
            if time.monotonic() >= deadline:
                raise
            if str(error) != reason:
                reason = str(error)
                click.echo(f"Waiting. {reason}", err=True)
            time.sleep(1)
        else:
            click.echo("The database is ready.")
            return


async def _check_schema(settings: Settings) -> None:
    async with open_database(settings):
        pass
