"""Bringing a database to this version's schema, and refusing one that is not fit to serve from."""

import asyncio
import logging
import os
import ssl
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, inspect, text
from sqlalchemy.exc import DatabaseError

from service.adapters.data_folder import make_folder
from service.settings import Settings
from tenants.clock import Clock, system_clock
from tenants.database.postgres import PostgresDatabase, postgres_engine
from tenants.database.postgres_url import BINDING_REPLACED, PostgresUrl, read_url
from tenants.database.sqlite import SqliteDatabase, guide_planner, sqlite_engine
from tenants.database.transaction import Database
from tenants.errors import SetupError

log = logging.getLogger(__name__)

_MIGRATION_LOCK = int.from_bytes(b"memhold")
# How asyncpg begins those complaints about a URL that quote no part of it which could be a password.
_SAFE_TO_QUOTE = ("`ssl", "root certificate", "direct TLS", "No such TLS", "Unsupported TLS")


class NotReady(SetupError):
    """Postgres is not up or not migrated. Either may pass without a change to this process's settings."""


@asynccontextmanager
async def open_database(settings: Settings, clock: Clock = system_clock) -> AsyncIterator[Database]:
    """SQLite migrates itself. Postgres is only checked, since the serving role may not alter tables."""
    database: Database
    if settings.database_url is None:
        await migrate(settings)
        database = SqliteDatabase(settings.sqlite_path, clock)
    else:
        database = PostgresDatabase(await _on_postgres(settings.database_url, _check_fit_to_serve), clock)
    try:
        yield database
    finally:
        await database.aclose()


async def migrate(settings: Settings, serving_role: str | None = None) -> None:
    """All or nothing, and safe to run from several places at once."""
    if settings.database_url is None:
        make_folder(settings.data_dir)
        await asyncio.to_thread(_migrate_sqlite, settings.sqlite_path)
    else:
        # Building an index on a large table may take any time.
        await _on_postgres(settings.database_url, partial(_migrate_postgres, serving_role=serving_role), timed=False)


async def reach_postgres(url: str) -> None:
    await _on_postgres(url, lambda _: None)


def _migrate_sqlite(path: Path) -> None:
    try:
        with sqlite_engine(path).begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            if _stored_revision(connection) not in (None, *_revisions()):
                raise SetupError(f"{path} was written by a newer Memhold. Upgrade this installation.")
            _upgrade(connection)
            guide_planner(connection)
    except DatabaseError as error:
        raise SetupError(f"Cannot open {path}: {error.orig}.") from error


def _migrate_postgres(connection: Connection, serving_role: str | None) -> None:
    connection.execute(text("SELECT pg_advisory_xact_lock(:lock)"), {"lock": _MIGRATION_LOCK})
    # Better to fail and be run again than to queue every request behind a lock.
    connection.execute(text("SET LOCAL lock_timeout = '10s'"))
    if _stored_revision(connection) in (None, *_revisions()):
        _upgrade(connection)
    if serving_role is not None:
        quote = connection.dialect.identifier_preparer.quote_identifier
        schema = connection.scalar(text("SELECT current_schema()"))
        connection.exec_driver_sql(f"GRANT USAGE ON SCHEMA {quote(schema)} TO {quote(serving_role)}")
        for table in inspect(connection).get_table_names():
            rights = "SELECT" if table == "alembic_version" else "SELECT, INSERT, UPDATE, DELETE"
            connection.exec_driver_sql(f"GRANT {rights} ON {quote(table)} TO {quote(serving_role)}")


def _check_fit_to_serve(connection: Connection) -> None:
    # A revision that is not known here is a newer one. The release before must keep running on it.
    if _stored_revision(connection) in (None, *_revisions()[1:]):
        raise NotReady("The database's schema is missing or out of date. Run `memhold migrate` as its owner.")
    if not connection.scalar(text("SELECT row_security_active('memories')")):
        raise SetupError(
            "The role in MEMHOLD_DATABASE_URL bypasses row-level security, which keeps tenants apart. Create a "
            "plain one (CREATE ROLE memhold_app LOGIN PASSWORD '...'), run `memhold migrate --serving-role "
            "memhold_app` as the owner, and connect as that role."
        )


async def _on_postgres(url_text: str, work: Callable[[Connection], None], *, timed: bool = True) -> PostgresUrl:
    """Run `work` in one transaction, and return the URL that has now been shown to work."""
    url = None
    try:
        async with AsyncExitStack() as stack:
            url = read_url(url_text, os.environ)
            engine = postgres_engine(url if timed else replace(url, statement_seconds=None))
            stack.push_async_callback(engine.dispose)
            connection = await stack.enter_async_context(engine.begin())
            await connection.run_sync(work)
    except SetupError:
        raise
    except Exception as error:
        raise NotReady(f"Cannot use Postgres: {_explain(getattr(error, 'orig', error), url)}") from error
    if url.binding_replaced:
        log.warning(BINDING_REPLACED)
    return url


def _explain(cause: BaseException, url: PostgresUrl | None) -> str:
    said, advice = str(cause) or type(cause).__name__, "Check MEMHOLD_DATABASE_URL."
    if getattr(cause, "sqlstate", None) == "42501":
        advice = "Run `memhold migrate --serving-role ROLE` as the database's owner."
    elif isinstance(cause, ssl.SSLCertVerificationError):
        said = f"its certificate is not trusted ({cause.verify_message})"
        advice = "Check the host in MEMHOLD_DATABASE_URL, and name the file of the server's authority in sslrootcert."
        if url is not None and url.binding_replaced:
            advice += f" {BINDING_REPLACED}"
    elif isinstance(cause, TimeoutError):
        said = "it did not answer in time"
    elif isinstance(cause, FileNotFoundError):
        said = "a certificate, key or socket that the URL names does not exist"
    elif isinstance(cause, ValueError) and not said.startswith(_SAFE_TO_QUOTE):
        said = "the URL is malformed"
    return f"{said}. {advice}"


def _configuration() -> Config:
    configuration = Config()
    configuration.set_main_option("script_location", "service:migrations")
    return configuration


def _revisions() -> list[str]:
    """Newest first."""
    return [script.revision for script in ScriptDirectory.from_config(_configuration()).walk_revisions()]


def _stored_revision(connection: Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()


def _upgrade(connection: Connection) -> None:
    configuration = _configuration()
    configuration.attributes["connection"] = connection
    command.upgrade(configuration, "head")
