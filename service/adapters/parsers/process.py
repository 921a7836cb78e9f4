"""The serving side's handle on one parser process."""

import asyncio
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import Self

import msgspec

from service.adapters.parsers.protocol import LENGTH, Batch, Done, Failed, Reply, Request, frame
from service.adapters.spool import Spool
from service.language.parsing.model import MIB, Parsed
from service.language.text.chunking import Section

# All that an interpreter may need in order to start. Anything else could be a secret.
_INHERITED = ("PYTHONHOME", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH")
_REPLIES: msgspec.msgpack.Decoder[Reply] = msgspec.msgpack.Decoder(Reply)


class WorkerLost(Exception):
    """The process ended, or stopped making sense, before it had answered."""


def _environment() -> dict[str, str]:
    search_path = [entry for entry in sys.path if Path(entry).is_absolute()]
    return {
        **{name: os.environ[name] for name in _INHERITED if name in os.environ},
        "PYTHONPATH": os.pathsep.join([*search_path, str(Path(__file__).parents[3])]),
        # Each further glibc arena would reserve 64 MiB of the capped address space.
        "MALLOC_ARENA_MAX": "1",
    }


class WorkerProcess:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        assert process.stdin and process.stdout
        self._process = process
        self._requests = process.stdin
        self._replies = process.stdout

    @classmethod
    async def start(cls, seconds: float, memory_bytes: int) -> Self:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "service.adapters.parsers.worker"),
            *map(str, (os.getpid(), seconds, memory_bytes)),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            # Tracebacks and libraries' warnings quote the file.
            stderr=asyncio.subprocess.DEVNULL,
            env=_environment(),
            cwd="/",
            # Ctrl-C is for the server, which lets work finish before it closes the pool.
            start_new_session=True,
            limit=MIB,
        )
        return cls(process)

    async def parse(self, request: Request, data: bytes) -> Parsed | Failed:
        sections = Spool(Section)
        try:
            self._requests.write(frame(request))
            for start in range(0, len(data), MIB):
                self._requests.write(data[start : start + MIB])
                await self._requests.drain()
            while True:
                (size,) = LENGTH.unpack(await self._replies.readexactly(LENGTH.size))
                match _REPLIES.decode(await self._replies.readexactly(size)):
                    case Batch(batch):
                        sections.extend(batch)
                    case Done(media_type, title, warnings):
                        return Parsed(media_type, title, sections, warnings)
                    case Failed() as failed:
                        return failed
        # uvloop raises RuntimeError on a write to a closed pipe.
        except (OSError, EOFError, RuntimeError, msgspec.DecodeError):
            raise WorkerLost from None

    def kill(self) -> None:
        # Process.kill polls first, which can take the exit status away from asyncio's own waiter.
        if self._process.returncode is None:
            with suppress(ProcessLookupError, PermissionError):
                os.kill(self._process.pid, signal.SIGKILL)

    async def reap(self) -> int:
        """The exit status. asyncio reports it only once the pipes are closed."""
        self._requests.close()
        with suppress(OSError):
            while await self._replies.read(MIB):
                pass
        return await self._process.wait()
