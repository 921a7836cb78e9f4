"""What the commands have in common."""

import asyncio
import functools
import os
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any, TypeVar

import click
import msgspec

from service.adapters.database import open_database
from service.adapters.logs import configure_logs
from service.operations.arguments import Arguments
from service.operations.validation import parse_arguments
from service.settings import Settings, load_settings
from service.store.audit import COMMAND_LINE, Act, administer
from tenants.clock import system_clock
from tenants.database.transaction import Database, Transaction

T = TypeVar("T")
A = TypeVar("A", bound=Arguments)


def with_settings(command: Callable[..., None]) -> Callable[..., None]:
    """Adds `--data-dir`, and passes the settings as the first argument."""

    @click.option(
        "--data-dir", type=click.Path(path_type=Path), help="Where embedded data lives. [default: ~/.memhold]"
    )
    @functools.wraps(command)
    def configured(data_dir: Path | None, **options: Any) -> None:
        settings = load_settings(os.environ, data_dir=data_dir and data_dir.expanduser())
        configure_logs(settings.log_level)
        command(settings, **options)

    return configured


def checked(kind: type[A], settings: Settings, /, **values: Any) -> A:
    """Options are checked as the same arguments would be by REST. Those not given are left out."""
    return parse_arguments(given(**values), kind, settings)


def given(**values: Any) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def look_up(settings: Settings, tenant_id: str, work: Callable[[Transaction], T]) -> T:
    """Straight from the database, which works beside a running server."""
    return _on_database(settings, lambda database: database.read(tenant_id, work))


def transact(settings: Settings, tenant_id: str, action: str, work: Callable[[Transaction], T]) -> T:
    """`action` names it in the audit log, as the same operation by REST would."""

    def logged(tx: Transaction) -> T:
        return administer(tx, Act(COMMAND_LINE, action, system_clock()), work)

    return _on_database(settings, lambda database: database.write(tenant_id, logged))


def _on_database(settings: Settings, work: Callable[[Database], Awaitable[T]]) -> T:
    async def run() -> T:
        async with open_database(settings) as database:
            return await work(database)

    return asyncio.run(run())


def show(value: object) -> None:
    click.echo(msgspec.json.format(msgspec.json.encode(value)))
