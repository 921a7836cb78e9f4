"""Parsing in capped, reusable worker processes, so that no file can stall or exhaust the server."""

import asyncio

from service.adapters.parsers.process import WorkerLost, WorkerProcess
from service.adapters.parsers.protocol import OUT_OF_MEMORY_STATUS, Failed, Request
from service.language.parsing.model import MAX_FILE_BYTES, MIB, Parsed, UnreadableFile
from tenants.turns import Turns


class ParserPool:
    """Belongs to one event loop. `seconds` is for each file, not counting its wait for a free worker."""

    def __init__(
        self,
        *,
        seconds: float = 60,
        memory_bytes: int = 1024 * MIB,
        workers: int = 3,
        idle_seconds: float = 60,
        max_file_bytes: int = MAX_FILE_BYTES,
    ) -> None:
        if min(seconds, memory_bytes, workers, max_file_bytes) <= 0:
            raise ValueError("seconds, memory_bytes, workers and max_file_bytes must be above zero")
        self._seconds = seconds
        self._memory_bytes = memory_bytes
        self._idle_seconds = idle_seconds
        self._max_file_bytes = max_file_bytes
        # A file may take a minute, so one worker is always left for another tenant, and one for a colleague.
        self._turns = Turns(workers, per_tenant=max(1, workers - 1), per_user=1)
        self._idle: dict[WorkerProcess, asyncio.TimerHandle] = {}
        self._busy: set[WorkerProcess] = set()
        self._exiting: set[asyncio.Task[int]] = set()
        self._closed = False

    async def parse(self, path: str, data: bytes | str) -> Parsed:
        """Read one file, or raise `UnreadableFile`. `path` is only a name, and is never opened."""
        self._check_size(len(data))
        async with self._turns.take():
            payload = data.encode("utf-8", "surrogatepass") if isinstance(data, str) else data
            self._check_size(len(payload))
            request = Request(path.encode("utf-8", "replace").decode(), len(payload), isinstance(data, str))
            if self._idle:
                worker, timer = self._idle.popitem()
                timer.cancel()
                # A used worker may have died while idle, or be short of memory because of earlier files.
                if isinstance(outcome := await self._run(worker, request, payload), Parsed):
                    return outcome
            self._check_open()
            worker = await WorkerProcess.start(self._seconds, self._memory_bytes)
            if isinstance(outcome := await self._run(worker, request, payload), Parsed):
                return outcome
        if outcome == OUT_OF_MEMORY_STATUS:
            raise UnreadableFile(
                "parse_memory",
                f"Reading the file needs more than {self._memory_bytes // MIB} MiB of memory. "
                "Split it into smaller files.",
            )
        raise UnreadableFile(
            "parser_crashed",
            "The parser stopped on this file, which may be damaged or need too much memory. "
            "Save it again, or split it into smaller files.",
        )

    async def aclose(self) -> None:
        """End every worker. Calls that are under way or waiting raise `RuntimeError`."""
        self._closed = True
        for worker in list(self._idle):
            self._retire(worker)
        for worker in self._busy:
            worker.kill()
        await self._turns.idle()
        await asyncio.gather(*self._exiting)

    async def _run(self, worker: WorkerProcess, request: Request, payload: bytes) -> Parsed | int:
        """The result, or the exit status of a worker that was lost."""
        self._busy.add(worker)
        try:
            self._check_open()
            async with asyncio.timeout(self._seconds):
                reply = await worker.parse(request, payload)
            self._check_open()
        except WorkerLost:
            status = await asyncio.shield(self._retire(worker))
            self._check_open()
            return status
        except TimeoutError:
            self._retire(worker)
            raise UnreadableFile(
                "parse_timeout",
                f"Reading the file took more than {self._seconds:g} seconds. Split it into smaller files.",
            ) from None
        except BaseException:
            self._retire(worker)
            raise
        finally:
            self._busy.discard(worker)
        self._idle[worker] = asyncio.get_running_loop().call_later(self._idle_seconds, self._retire, worker)
        if isinstance(reply, Failed):
            raise UnreadableFile(reply.code, reply.message)
        return reply

    def _retire(self, worker: WorkerProcess) -> asyncio.Task[int]:
        if timer := self._idle.pop(worker, None):
            timer.cancel()
        worker.kill()
        task = asyncio.create_task(worker.reap())
        self._exiting.add(task)
        task.add_done_callback(self._exiting.discard)
        return task

    def _check_size(self, size: int) -> None:
        if size > self._max_file_bytes:
            raise UnreadableFile(
                "file_too_large",
                f"The file is over the limit of {self._max_file_bytes:,} bytes. Split it into smaller files.",
            )

    def _check_open(self) -> None:
        if self._closed:
            raise RuntimeError("The parser pool is closed")
