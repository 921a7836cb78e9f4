"""Times documents on an embedded server of its own: `python -m benchmarks.documents [FOLDER]...`. Linux only.

It syncs a copy of the folders, searches it by MCP, edits one file, and then indexes ever larger single files.
The default folders are from Debian's python3-doc: every page's source, and the tutorial as HTML.
"""

import asyncio
import os
import shutil
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import click

from tests.harness.clients import Rest
from tests.harness.processes import SECRETS, Serving, environment

PYTHON_DOCS = [Path("/usr/share/doc/python3/html", name) for name in ("_sources", "tutorial")]
# Model-written questions about Python's documentation, each with the file that should answer it.
QUESTIONS = {
    "how do I parse command line arguments": "argparse",
    "run a shell command and capture its output": "subprocess",
    "compute the SHA-256 of a file": "hashlib",
    "create a temporary directory that is cleaned up": "tempfile",
    "read a spreadsheet of comma separated values": "csv",
    "priority queue with a binary heap": "heapq",
    "create a virtual environment": "venv",
    "cache a function's results": "functools",
    "rotate log files by size": "logging",
    "convert between time zones": "zoneinfo",
}


def cpu_seconds(pid: int) -> float:
    """Of the process and its children, which are the parsers."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    tasks = Path(f"/proc/{pid}/task").iterdir()
    children = [int(child) for task in tasks for child in (task / "children").read_text().split()]
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK") + sum(map(cpu_seconds, children))


def memory_mib(pid: int, name: str) -> int:
    return int(Path(f"/proc/{pid}/status").read_text().partition(f"{name}:")[2].split()[0]) // 1024


@contextmanager
def measured(what: str, server: Serving) -> Iterator[None]:
    pid = server.process.pid
    # Resets the record of peak memory.
    Path(f"/proc/{pid}/clear_refs").write_text("5")
    wall, cpu, held = time.perf_counter(), cpu_seconds(pid), memory_mib(pid, "VmRSS")
    yield
    wall, cpu, peak = time.perf_counter() - wall, cpu_seconds(pid) - cpu, memory_mib(pid, "VmHWM")
    print(f"{what}: {wall:.2f} s wall, {cpu:.2f} s server CPU, peak {peak} MiB (+{peak - held})", flush=True)


def wait_until_indexed(client: Rest) -> None:
    while client.get_status()["pending"]:
        time.sleep(0.2)


def chunk_keys(data_dir: Path) -> dict[int, str]:
    """A chunk is embedded when it is new, or when its heading changes."""
    with closing(sqlite3.connect(data_dir / "memhold.db")) as database:
        return dict(database.execute("SELECT key, heading FROM chunks"))


async def search_by_mcp(client: Rest) -> None:
    found, seconds = 0, []
    async with client.mcp.session() as session:
        await session.list_tools()
        for question, answer in QUESTIONS.items():
            start = time.perf_counter()
            reply = await session.call_tool("search_memory", {"query": question, "limit": 5})
            seconds.append(time.perf_counter() - start)
            found += any(answer in hit["path"] for hit in reply.structured_content["hits"])
    median = statistics.median(seconds) * 1000
    print(f"MCP search: the expected file in the top 5 for {found} of {len(QUESTIONS)}; median {median:.0f} ms")


def measure_tree(server: Serving, data_dir: Path, folder: Path) -> None:
    client = server.tenant().client("reader")
    options = {"url": server.url, "tenant": client.tenant_id, "api_key": client.key}

    def sync() -> None:
        command = [sys.executable, "-m", "service", "sync", str(folder), "--source", "docs"]
        ran = subprocess.run(command, env=environment(options), capture_output=True, text=True)
        print("  " + (ran.stdout.splitlines() or [ran.stderr])[-1])

    with measured("First sync, until searchable", server):
        with measured("First sync, until stored", server):
            sync()
        wait_until_indexed(client)
    summary = client.summarize_source(source="docs")
    print({name: summary[name] for name in ("documents", "chunks", "bytes")})
    asyncio.run(search_by_mcp(client))
    with measured("Sync with no change", server):
        sync()

    edited, before = max(folder.rglob("*.txt"), key=lambda path: path.stat().st_size), chunk_keys(data_dir)
    text = edited.read_text()
    middle = text.index("\n\n", len(text) // 2)
    edited.write_text(f"{text[:middle]}\n\nThe quokka guards this paragraph.{text[middle:]}")
    with measured(f"Sync after adding a paragraph to the largest file ({len(text) // 1000} kB)", server):
        sync()
    print(f"  chunks to embed: {len(chunk_keys(data_dir).items() - before.items())} of {len(before)}")
    print(f"  found in {client.mcp.search_memory(query='quokka')['hits'][0]['path']}")

    for name, arguments in {
        "list_sources": {},
        "related_documents": {"source": "docs", "path": edited.relative_to(folder).as_posix()},
        "get_entity": {"name": "Windows"},
        "graph_memory": {},
    }.items():
        with measured(name, server):
            client.call(name, **arguments)


def measure_sizes(server: Serving, folder: Path, sizes: tuple[int, ...]) -> None:
    text = "\n".join(path.read_text() for path in sorted(folder.rglob("*.txt")))
    server.tenant().client("reader").index_now(source="warm-up", documents=[{"path": "a.rst", "text": text[:5000]}])
    for size in sizes:
        client = server.tenant().client("reader")
        with measured(f"One file of {size} kB, until searchable", server):
            client.index_now(source="one", documents=[{"path": "a.rst", "text": text[: size * 1000]}])
            wait_until_indexed(client)


@click.command()
@click.argument("folders", nargs=-1, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--tree/--no-tree", default=True, help="Sync the whole folder.")
@click.option("--kilobytes", type=int, multiple=True, default=(25, 250, 2500), help="Sizes of the single files.")
def main(folders: tuple[Path, ...], tree: bool, kilobytes: tuple[int, ...]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch) / "docs"
        for folder in folders or PYTHON_DOCS:
            shutil.copytree(folder, copy / folder.resolve().name)
        if tree:
            with Serving(data_dir=Path(scratch) / "tree", **SECRETS) as server:
                measure_tree(server, Path(scratch) / "tree", copy)
        with Serving(data_dir=Path(scratch) / "sizes", **SECRETS) as server:
            measure_sizes(server, copy, kilobytes)


if __name__ == "__main__":
    main()
