"""Private Postgres, Redis and the Qdrant stand-in, on loopback. Each can be killed, frozen and restarted."""

import asyncio
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import asyncpg
import psutil
import pytest

from service.adapters.database import migrate
from service.settings import Settings
from tests.harness.waiting import eventually, free_port, listening

ROOT = Path(__file__).parents[2]


def unavailable(why):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(why)


def find_program(name, *folders):
    found = shutil.which(name, path=os.pathsep.join([*map(str, folders), os.environ["PATH"]]))
    if found is None:
        unavailable(f"{name} is not installed")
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

    def start(self):
        self.process = subprocess.Popen(self.command(), cwd=ROOT, stdout=subprocess.DEVNULL)
        eventually(lambda: listening(self.port) or self.process.poll() is not None)
        assert self.process.poll() is None

    def kill(self):
        """kill -9, of the server and of every process that it has started."""
        if self.process.poll() is None:
            family = _stop_family(self.process)
            _signal(family, signal.SIGKILL)
            self.process.wait()
            eventually(lambda: not any(map(_alive, family)))


@contextmanager
def frozen(process):
    """The process and its children keep their sockets open and answer nothing, as behind a broken network."""
    family = _stop_family(process)
    try:
        yield
    finally:
        _signal(family, signal.SIGCONT)


def _stop_family(process):
    # The parent first, so that it starts no more children.
    parent = psutil.Process(process.pid)
    parent.suspend()
    children = parent.children(recursive=True)
    _signal(children, signal.SIGSTOP)
    return [*children, parent]


def _signal(processes, number):
    for one in processes:
        with suppress(psutil.NoSuchProcess):
            one.send_signal(number)


def _alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Redis(_Backend):
    def __init__(self):
        self._program = find_program("redis-server")
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        return [self._program, "--port", str(self.port), "--bind", "127.0.0.1", "--save", "", "--dir", self.folder]


class QdrantStandIn(_Backend):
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

    def __exit__(self, *_):
        # Unlike kill -9, this gives its shared memory back.
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()
        shutil.rmtree(self.folder)

    def start(self):
        options = ["listen_addresses=127.0.0.1", "unix_socket_directories=", f"fsync={self._fsync}"]
        command = [self._programs / "postgres", "-D", "data", "-p", str(self.port), *(f"--{one}" for one in options)]
        log = self.folder / "log"
        with log.open("a") as output:
            self.process = subprocess.Popen(command, cwd=self.folder, stdout=output, stderr=output, **self._as)
        eventually(lambda: self.process.poll() is not None or self._answers(), 120)
        assert self.process.poll() is None, log.read_text()

    def _answers(self):
        try:
            return sql(self.url("postgres:unknown", "postgres"), "SELECT 1")
        except asyncpg.InvalidPasswordError:
            return True
        except (OSError, asyncpg.PostgresError):
            return False

    def url(self, role, database):
        return f"postgresql://{role}@127.0.0.1:{self.port}/{database}"

    def new_database(self, *, migrated=True):
        name = f"memhold_{uuid.uuid4().hex[:12]}"
        sql(self.url("postgres", "postgres"), f"CREATE DATABASE {name} OWNER owner")
        database = PostgresDatabase(*(self.url(role, name) for role in ("serving", "owner", "postgres")))
        if migrated:
            run_apart(migrate(Settings(database_url=database.owner_url), "serving"))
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

    return run_apart(run())


def run_apart(coroutine):
    """In a thread of its own, since Playwright keeps an event loop running in the tests'."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()
