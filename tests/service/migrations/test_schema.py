import asyncio
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from service.adapters.database import migrate
from service.settings import Settings
from tenants.database.schema import metadata
from tenants.errors import SetupError


def test_the_migrations_build_the_schema_that_the_code_declares(server):
    def differences(tx):
        return compare_metadata(MigrationContext.configure(tx.connection), metadata)

    assert server.run(server.runtime.database.read("", differences)) == []


def test_a_folder_from_a_newer_version_is_refused(tmp_path):
    settings = Settings(data_dir=tmp_path)
    asyncio.run(migrate(settings))
    with closing(sqlite3.connect(settings.sqlite_path)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(SetupError, match="newer Memhold"):
        asyncio.run(migrate(settings))


def test_a_file_that_is_no_database_is_refused(tmp_path):
    Settings(data_dir=tmp_path).sqlite_path.write_text("not a database, " * 20)
    with pytest.raises(SetupError, match="Cannot open"):
        asyncio.run(migrate(Settings(data_dir=tmp_path)))
