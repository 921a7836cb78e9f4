"""The folder of an embedded set-up: its lock, and the secrets that it makes for itself."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock
from msgspec import structs

from auth.keys import new_secret
from service.settings import Settings
from tenants.errors import SetupError

_SERVER_URL = "server.url"


class FolderInUse(SetupError):
    pass


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise SetupError(f"Cannot use {folder} for data: {error.strerror}. Choose another with --data-dir.") from None


@contextmanager
def hold_folder(folder: Path) -> Iterator[None]:
    """The system releases the lock however the process ends."""
    make_folder(folder)
    lock = filelock.FileLock(folder / "server.lock", blocking=False, thread_local=False)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise FolderInUse(
            f"Another Memhold process is using {folder}. Stop it, or choose another --data-dir. Several "
            "processes need Postgres, Qdrant and Redis: set MEMHOLD_DATABASE_URL, MEMHOLD_QDRANT_URL and "
            "MEMHOLD_REDIS_URL."
        ) from None
    try:
        # One that a crash left behind names a port that anyone may have taken since.
        (folder / _SERVER_URL).unlink(missing_ok=True)
        yield
    finally:
        (folder / _SERVER_URL).unlink(missing_ok=True)
        lock.release()


def note_server_url(folder: Path, url: str) -> None:
    """So that a command that finds the folder locked can ask the server that holds it."""
    (folder / _SERVER_URL).write_text(url)


def server_url(folder: Path) -> str:
    if not (folder / _SERVER_URL).exists():
        raise SetupError(f"Another Memhold process is using {folder} and is not serving. Try again when it is done.")
    return (folder / _SERVER_URL).read_text()


def with_secrets(settings: Settings) -> Settings:
    """Fill in the operator key and the signing key from the folder. Production must be given both."""
    missing = [name for name in ("operator_key", "secret_key") if getattr(settings, name) is None]
    if missing and settings.database_url is not None:
        names = " and ".join(f"MEMHOLD_{name.upper()}" for name in missing)
        raise SetupError(f"Set {names} when MEMHOLD_DATABASE_URL is set. `openssl rand -hex 32` makes a good value.")
    return structs.replace(settings, **{name: _kept_secret(settings.data_dir / name) for name in missing})


def _kept_secret(path: Path) -> str:
    if not path.exists() or not path.read_text().strip():
        make_folder(path.parent)
        with open(path, "w", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(new_secret() + "\n")
    return path.read_text().strip()
