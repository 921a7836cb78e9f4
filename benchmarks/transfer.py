"""Time an import and an export on an embedded server, with its memory and the wait of another tenant's reads.

python -m benchmarks.transfer [MEMORIES]
"""

import json
import os
import secrets
import socket
import statistics
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import httpx

_AT = "2026-03-02T12:00:00Z"


def export_of(count: int) -> Iterator[bytes]:
    ids = [str(uuid.uuid4()) for _ in range(count)]
    note = {"line": "memory", "form": "note", "type": "semantic", "scope": "global", "importance": 0.7}
    note |= {"created_at": _AT, "updated_at": _AT, "chunks_made": 1}
    text = "On day {} I took the train from Porto to Lisbon, and talked about the garden all the way. " * 2
    lines = [
        {"line": "header", "format": "memhold-export", "version": 1, "extent": "user", "exported_at": _AT},
        *(
            note | {"id": memory_id, "chunks": [{"chunk_index": 0, "text": text.format(n, n)}]}
            for n, memory_id in enumerate(ids)
        ),
        *({"line": "event", "event_type": "created", "at": _AT, "memory_id": memory_id} for memory_id in ids),
        {"line": "end", "count": 2 * count},
    ]
    return (json.dumps(line).encode() + b"\n" for line in lines)


def measure(name: str, pid: int, work: Callable[[], object], probe: Callable[[], object]) -> None:
    def megabytes() -> int:
        return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") >> 20

    sizes, waits, started = [megabytes()], [], time.perf_counter()
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(work)
        while not running.done():
            asked = time.perf_counter()
            probe()
            waits.append(1000 * (time.perf_counter() - asked))
            sizes.append(megabytes())
            time.sleep(0.05)
        running.result()
    print(
        f"{name}: {time.perf_counter() - started:.1f} s; resident MB at start, half way and peak: {sizes[0]}, "
        f"{sizes[len(sizes) // 2]}, {max(sizes)}; reads: median {statistics.median(waits):.0f} ms, "
        f"slowest {max(waits):.0f} ms",
        flush=True,
    )


def run(url: str, operator_key: str, pid: int, count: int) -> None:
    operator = httpx.Client(base_url=url, headers={"Authorization": f"Bearer {operator_key}"})
    for _ in range(240):
        with suppress(httpx.TransportError):
            operator.get("/readyz")
            break
        time.sleep(0.5)

    def client(tenant: str) -> httpx.Client:
        operator.post("/v1/tenants", json={"id": tenant}).raise_for_status()
        wanted = {"name": "benchmark", "scopes": ["read", "write"], "user_id": "ana"}
        key = operator.post(f"/v1/tenants/{tenant}/keys", json=wanted).json()["key"]
        made = httpx.Client(base_url=f"{url}/v1/tenants/{tenant}", headers={"Authorization": f"Bearer {key}"})
        made.timeout = httpx.Timeout(900)
        made.post("/memories", json={"content": "This loads the model."}).raise_for_status()
        return made

    mover, other, file = client("mover"), client("other"), b"".join(export_of(count))
    for name, work in {
        "idle": lambda: time.sleep(2),
        "import": lambda: mover.post("/import", content=file).raise_for_status(),
        "export": lambda: mover.get("/export").raise_for_status(),
    }.items():
        measure(name, pid, work, lambda: other.get("/memories").raise_for_status())


if __name__ == "__main__":
    with socket.create_server(("127.0.0.1", 0)) as free:
        port, secret = free.getsockname()[1], secrets.token_hex(16)
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "service", "serve", "--port", str(port), "--data-dir", folder]
        settings = os.environ | {"MEMHOLD_OPERATOR_KEY": secret, "MEMHOLD_LOG_LEVEL": "error"}
        with subprocess.Popen(command, env=settings, stdout=subprocess.DEVNULL) as server:
            try:
                run(f"http://127.0.0.1:{port}", secret, server.pid, int(sys.argv[1]) if sys.argv[1:] else 10_000)
            finally:
                server.terminate()
