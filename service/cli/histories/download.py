"""An export as it was downloaded: a ZIP file, the folder that it unpacks to, or one file out of it."""

import gzip
import io
import json
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path, PurePosixPath
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple

import click

from service.cli.histories.records import NotJson, read_records

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError)
_DATA = (".json", ".jsonl", ".gz")


class _File(NamedTuple):
    name: str
    size: int
    open: Callable[[], IO[bytes]]


class Download:
    def __init__(self, path: Path, wanted: re.Pattern[str], held: ExitStack) -> None:
        """`wanted` matches the names of the files that hold its records."""
        self._held = held
        try:
            found = list(self._files_in(path))
        except _DAMAGE as error:
            raise click.ClickException(f"{path} cannot be opened: {error}. Download it again.") from None
        data = [file for file in found if file.name.endswith(_DATA)]
        alone = found if len(found) == 1 else data if len(data) == 1 else []
        self._files = (
            sorted((file for file in found if wanted.fullmatch(file.name)), key=lambda file: file.name) or alone
        )
        if not self._files:
            raise click.ClickException(f"{path} holds no file named like {wanted.pattern}. Check --from.")
        self.size = sum(file.size for file in self._files)
        self.unread = [file.name for file in data if file not in self._files]

    def records(self, advance: Callable[[int], object] = lambda _: None) -> Iterator[Any]:
        """`advance` is told how many more bytes have been read."""
        for file in self._files:
            try:
                with file.open() as raw:
                    stream: Any = gzip.GzipFile(fileobj=raw) if _start_of(raw).startswith(b"\x1f\x8b") else raw
                    text, told = io.TextIOWrapper(stream, json.detect_encoding(_start_of(stream)), "replace"), 0
                    for record in read_records(text):
                        yield record
                        advance(raw.tell() - told)
                        told = raw.tell()
            except (NotJson, *_DAMAGE) as error:
                raise click.ClickException(f"{file.name} could not be read to its end: {error}.") from None

    def _files_in(self, path: Path) -> Iterator[_File]:
        for location in sorted(filter(Path.is_file, path.rglob("*"))) if path.is_dir() else [path]:
            file = _File(location.name, location.stat().st_size, partial(_open_binary, location))
            if location == path or location.suffix == ".zip":
                with file.open() as opened:
                    zipped = _start_of(opened).startswith(b"PK")
                yield from self._members(self._held.enter_context(file.open()), nested=False) if zipped else [file]
            else:
                yield file

    def _members(self, packed: IO[bytes], *, nested: bool) -> Iterator[_File]:
        archive = self._held.enter_context(zipfile.ZipFile(packed))
        for member in archive.infolist():
            name = PurePosixPath(member.filename).name
            if not nested and name.endswith(".zip") and "conversations" in name.lower():
                inner = self._held.enter_context(TemporaryFile())  # noqa: SIM115
                with archive.open(member) as source:
                    copyfileobj(source, inner)
                yield from self._members(inner, nested=True)
            elif not member.is_dir() and not name.startswith("._"):
                yield _File(name, member.file_size, partial(archive.open, member))


def _start_of(stream: IO[bytes]) -> bytes:
    start = stream.read(4)
    stream.seek(0)
    return start


def _open_binary(path: Path) -> IO[bytes]:
    return path.open("rb")
