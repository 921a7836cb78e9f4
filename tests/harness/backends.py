"""Private Postgres and Redis servers and the Qdrant stand-in, on loopback. Each can be killed and restarted."""

import asyncio
import os
import shutil
import subprocess
import sys
import tempfile
import uuid
from dataclasses import dataclass
from pathlib import Path

import asyncpg
import pytest

from service.migrations.preparing import migrate
from service.settings import Settings
from tests.harness.waiting import eventually, free_port, listening

ROOT = Path(__file__).parents[2]


def find_program(name, *folders):
    found = shutil.which(name, path=os.pathsep.join([*map(str, folders), os.environ["PATH"]]))
    if found is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return found


class _Backend:
    def __init__(self):
        self.port = free_port()
        # Not pytest's tmp_path, whose parent the postgres user may not enter.
        self.folder = Path(tempfile.mkdtemp(prefix="memhold-test-"))

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
        shutil.rmtree(self.folder)


class _Child(_Backend):
    def start(self):
        self.process = subprocess.Popen(self.command(), cwd=ROOT, stdout=subprocess.DEVNULL)
        eventually(lambda: listening(self.port) or self.process.poll() is not None)
        assert self.process.poll() is None

    def kill(self):
        self.process.kill()
        self.process.wait()


class Redis(_Child):
    def __init__(self):
        self._program = find_program("redis-server")
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        return [self._program, "--port", str(self.port), "--bind", "127.0.0.1", "--save", "", "--dir", self.folder]


class QdrantStandIn(_Child):
    def __init__(self):
        super().__init__()
        self.url = f"http://127.0.0.1:{self.port}"

    def command(self):
        return [sys.executable, "-m", "tests.stand_ins.qdrant", self.folder, str(self.port)]


@dataclass
class PostgresDatabase:
    serving_url: str
    owner_url: str
    superuser_url: str


class Postgres(_Backend):
    def __init__(self, *, fsync=False):
        self._programs = Path(find_program("initdb", *sorted(Path("/usr/lib/postgresql").glob("*/bin"))[::-1])).parent
        self._fsync = "on" if fsync else "off"
        super().__init__()
        # Postgres refuses to run as root.
        self._as = {"user": "postgres", "group": "postgres", "extra_groups": []} if os.geteuid() == 0 else {}
        if self._as:
            shutil.chown(self.folder, "postgres", "postgres")
        self._run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")

    def __enter__(self):
        self.start()
        sql(self.url("postgres", "postgres"), "CREATE ROLE owner LOGIN", "CREATE ROLE serving LOGIN")
        return self

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories='' -c fsync={self._fsync}"
        self._run("pg_ctl", "-w", "-l", "log", "-o", options, "start")

    def kill(self):
        """With no shutdown checkpoint, so that the next start is a crash recovery."""
        if listening(self.port):
            self._run("pg_ctl", "-m", "immediate", "stop")

    def url(self, role, database):
        return f"postgresql://{role}@127.0.0.1:{self.port}/{database}"

    def new_database(self, *, migrated=True):
        name = f"memhold_{uuid.uuid4().hex[:12]}"
        sql(self.url("postgres", "postgres"), f"CREATE DATABASE {name} OWNER owner")
        database = PostgresDatabase(*(self.url(role, name) for role in ("serving", "owner", "postgres")))
        if migrated:
            asyncio.run(migrate(Settings(database_url=database.owner_url), "serving"))
        return database

    def _run(self, program, *arguments):
        command = [self._programs / program, "-D", "data", *arguments]
        subprocess.run(command, cwd=self.folder, check=True, stdout=subprocess.DEVNULL, **self._as)


def sql(url, *statements):
    """Run the statements on one connection, and return the rows of each."""

    async def run():
        connection = await asyncpg.connect(url)
        try:
            return [[tuple(row) for row in await connection.fetch(one)] for one in statements]
        finally:
            await connection.close()

    return asyncio.run(run())
