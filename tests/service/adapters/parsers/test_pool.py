import asyncio
import os
import signal
import subprocess
import sys
from contextlib import aclosing
from pathlib import Path

import pytest
import uvloop

from service.adapters.parsers.pool import ParserPool
from service.adapters.parsers.process import WorkerProcess
from service.language.parsing.model import UnreadableFile

pytestmark = pytest.mark.anyio
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc and RLIMIT_AS")


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def started(monkeypatch):
    """The processes that pools start."""
    processes = []
    original = WorkerProcess.__init__

    def record(self, process):
        processes.append(process)
        original(self, process)

    monkeypatch.setattr(WorkerProcess, "__init__", record)
    return processes


@pytest.fixture
async def pool():
    async with aclosing(ParserPool(workers=1)) as opened:
        yield opened


async def stuck_call(pool, started):
    """A call whose worker has the file but will never answer."""
    await pool.parse("a.txt", "warm")
    os.kill(started[0].pid, signal.SIGSTOP)
    call = asyncio.create_task(pool.parse("a.txt", "x" * 3_000_000))
    turn = asyncio.Event()
    asyncio.get_running_loop().call_soon(turn.set)
    await turn.wait()
    return call


async def test_one_worker_starts_lazily_and_serves_good_and_bad_files(started, pool):
    assert started == []
    texts = [f"note {number}" for number in range(20)]
    *results, failure = await asyncio.gather(
        *(pool.parse("a.txt", text) for text in [*texts, b""]), return_exceptions=True
    )
    assert [parsed.text for parsed in results] == texts
    assert failure.code == "empty_file"
    assert (await pool.parse("\udcff.md", "# A\ud800")).title == "A\ufffd"
    assert len(started) == 1


async def test_a_large_result_arrives_whole(pool):
    text = ("# Heading\n\n" + "word " * 200 + "\n\n") * 3000
    parsed = await pool.parse("a.md", text.encode())
    assert (parsed.text, len(parsed.sections)) == (text, 3000)


@pytest.mark.parametrize("data", [b"x" * 11, "é" * 6])
async def test_an_oversized_file_starts_no_worker(started, data):
    with pytest.raises(UnreadableFile, match="limit of 10 bytes") as raised:
        await ParserPool(max_file_bytes=10).parse("a.txt", data)
    assert (raised.value.code, started) == ("file_too_large", [])


async def test_a_timeout_kills_the_worker(started):
    async with aclosing(ParserPool(seconds=1e-6)) as pool:
        with pytest.raises(UnreadableFile) as raised:
            await pool.parse("a.txt", "text")
        assert raised.value.code == "parse_timeout"
        assert await started[0].wait() == -signal.SIGKILL


@linux_only
async def test_the_memory_cap_fails_one_file_only(capfd):
    async with aclosing(ParserPool(memory_bytes=200 * 2**20)) as pool:
        with pytest.raises(UnreadableFile) as raised:
            await pool.parse("a.json", b"[" + b"[]," * 5_000_000 + b"[]]")
        assert raised.value.code == "parse_memory"
        assert (await pool.parse("a.txt", "next")).text == "next"
    assert capfd.readouterr().err == ""


async def test_cancellation_kills_and_replaces_the_worker(started, pool):
    (await stuck_call(pool, started)).cancel()
    assert (await pool.parse("a.txt", "next")).text == "next"
    assert await started[0].wait() == -signal.SIGKILL


async def test_a_worker_that_died_while_idle_costs_no_file(started, pool):
    await pool.parse("a.txt", "first")
    os.kill(started[0].pid, signal.SIGKILL)
    assert (await pool.parse("a.txt", "second")).text == "second"


async def test_a_crash_is_reported(monkeypatch, pool):
    monkeypatch.setattr(sys, "executable", "false")
    with pytest.raises(UnreadableFile) as raised:
        await pool.parse("a.txt", "text")
    assert raised.value.code == "parser_crashed"


async def test_an_idle_worker_exits(started):
    async with aclosing(ParserPool(idle_seconds=0)) as pool:
        await pool.parse("a.txt", "text")
        assert await started[0].wait() == -signal.SIGKILL


async def test_closing_ends_calls_under_way(started, pool):
    call = await stuck_call(pool, started)
    await pool.aclose()
    assert started[0].returncode == -signal.SIGKILL
    with pytest.raises(RuntimeError, match="closed"):
        await call


@linux_only
async def test_workers_get_no_secrets_and_low_priority(monkeypatch, started, pool):
    monkeypatch.setenv("MEMHOLD_SECRET_KEY", "private")
    await pool.parse("a.txt", "text")
    environment = await asyncio.to_thread(Path(f"/proc/{started[0].pid}/environ").read_bytes)
    assert b"private" not in environment
    assert os.getpriority(os.PRIO_PROCESS, started[0].pid) >= min(19, os.nice(0) + 10)


def test_uvloop_from_another_directory(monkeypatch, tmp_path, started):
    async def use():
        async with aclosing(ParserPool(workers=1)) as pool:
            (await stuck_call(pool, started)).cancel()
            await pool.parse("a.txt", "replaced")
            os.kill(started[1].pid, signal.SIGKILL)
            await started[1].wait()
            return await pool.parse("a.txt", "text")

    monkeypatch.chdir(tmp_path)
    assert uvloop.run(use()).text == "text"


def test_the_serving_process_imports_no_parser():
    script = "import sys, service.language.parsing; print({'lxml', 'pypdfium2', 'chardetng_py'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
