"""The parser process: reads files from its standard input, one at a time, until that closes."""

import math
import os
import resource
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress

import msgspec

from service.adapters.parsers.protocol import LENGTH, OUT_OF_MEMORY_STATUS, Batch, Done, Failed, Reply, Request, frame
from service.language.parsing.fitting import fitted
from service.language.parsing.formats import parse_file
from service.language.parsing.model import MIB, UnreadableFile, with_room_for
from service.language.text.chunking import Section


def serve(parent: int, seconds: float, memory_bytes: int) -> None:
    requests = sys.stdin.buffer
    # A library that prints must not be able to write into the replies.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    threading.Thread(target=_watch, args=(parent, memory_bytes), daemon=True).start()
    _confine(memory_bytes)
    while header := requests.read(LENGTH.size):
        # The pool enforces the deadline. This ends an orphan that is too stuck for the watcher to run.
        signal.alarm(math.ceil(seconds) + 5)
        request = msgspec.msgpack.decode(requests.read(*LENGTH.unpack(header)), type=Request)
        replies.writelines(map(frame, _answer(request, requests.read(request.size))))
        replies.flush()
        signal.alarm(0)


def _confine(memory_bytes: int) -> None:
    with suppress(OSError):
        os.nice(10)
    # A core dump would put a user's file on disk.
    for limit, value in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_AS, memory_bytes)):
        with suppress(OSError, ValueError):
            resource.setrlimit(limit, (value, value))


def _watch(parent: int, memory_bytes: int) -> None:
    while os.getppid() == parent:
        # macOS does not enforce RLIMIT_AS. It reports peak memory in bytes.
        if sys.platform == "darwin" and resource.getrusage(resource.RUSAGE_SELF).ru_maxrss > memory_bytes:
            os._exit(OUT_OF_MEMORY_STATUS)
        time.sleep(0.2)
    os._exit(0)


def _answer(request: Request, data: bytes) -> Iterator[Reply]:
    try:
        with with_room_for(request.room):
            parsed = parse_file(request.path, data.decode("utf-8", "surrogatepass") if request.is_text else data)
    except UnreadableFile as error:
        yield Failed(error.code, error.message)
        return
    except MemoryError:
        raise
    except Exception as error:
        # Only the type is passed on, since an exception's text may quote the file.
        yield Failed(
            "parser_crashed",
            f"The parser failed on this file ({type(error).__name__}). Save it again, or in another format.",
        )
        return
    batch: list[Section] = []
    size = 0
    for section in fitted(parsed):
        batch.append(section)
        size += len(section.text) + len(section.heading or "") + 100
        if size > MIB // 4:
            yield Batch(batch)
            batch, size = [], 0
    yield Batch(batch)
    yield Done(parsed.media_type, parsed.title, parsed.warnings)


if __name__ == "__main__":
    try:
        serve(int(sys.argv[1]), float(sys.argv[2]), int(sys.argv[3]))
    except MemoryError:
        os._exit(OUT_OF_MEMORY_STATUS)
