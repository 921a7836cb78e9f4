"""Sends the costliest requests to an embedded server of its own: `python -m benchmarks.bounds [WORD]...`. Linux only.

For each it prints the rise in the server's resident memory, the time, and the longest that another tenant's write
waited meanwhile. Each meets a fresh process whose models are warm, so that no earlier request's memory is reused.
Words choose the groups of requests whose names hold them.
"""

import base64
import io
import json
import random
import socket
import tempfile
import time
import uuid
import zipfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import click
import httpx

from benchmarks.documents import cpu_seconds, memory_mib, wait_until_indexed
from service.settings import Settings
from tests.harness.clients import Rest
from tests.harness.exports import file_of
from tests.harness.processes import SECRETS, Serving

MOST_MB = 200
MIB = 1024 * 1024
LIMITS = Settings()
# Each group yields a name and a call for each of its requests.
Group = Callable[[Rest], Iterator[tuple[str, Callable[[], Any]]]]
GROUPS: dict[str, tuple[Group, int | None]] = {}
_WORDS = "the lease for Oslo runs until May and Ana says that every office needs a key before winter comes".split()  # noqa: SIM905


def group(max_bytes: int | None = None) -> Callable[[Group], None]:
    return lambda requests: GROUPS.update({requests.__name__: (requests, max_bytes)})


def prose(size: int, seed: int = 0) -> str:
    """Of about so many bytes. Its emoji make Python keep four bytes for each character."""
    choose = random.Random(seed).choices
    paragraphs = [f"{' '.join(choose(_WORDS, k=60))} 😀.\n\n" for _ in range(size // 250)]
    return "".join(paragraphs).encode()[:size].decode(errors="ignore")


def names(size: int) -> str:
    """With the most mentions that a chunk can have."""
    many = [f"{first}{second}" for first in "BKQXZ" for second in "bkqxz"]
    return ((", ".join(many) + " ") * (size // 100))[:size]


def word_file(paragraphs: int, varied: int = 0) -> bytes:
    """`varied` paragraphs keep it from packing too tightly to be taken for a document."""
    texts = [*(uuid.uuid4().hex for _ in range(varied)), *["word " * 8] * paragraphs]
    body = "".join(f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>" for text in texts)
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", f'<w:document xmlns:w="w"><w:body>{body}</w:body></w:document>')
    return data.getvalue()


def post(client: Rest, path: str, body: object) -> Callable[[], httpx.Response]:
    content = body if isinstance(body, bytes) else json.dumps(body, ensure_ascii=False).encode()
    headers = {"Content-Type": "application/json", "Accept": "application/json"}
    return partial(client.request, "POST", path, headers, content=content, timeout=900)


def upload(client: Rest, path: str, data: bytes) -> Callable[[], httpx.Response]:
    return partial(client.request, "POST", "/documents?source=s", files={"documents": (path, data)}, timeout=900)


def tool(client: Rest, name: str, **arguments: object) -> Callable[[], httpx.Response]:
    call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": name, "arguments": arguments}}
    return post(client, "/mcp", call)


def exported_document(chunks: list[dict[str, Any]]) -> dict[str, Any]:
    at = "2026-03-02T12:00:00Z"
    fields = {"line": "memory", "id": str(uuid.uuid4()), "form": "document", "type": "permanent", "scope": "global"}
    fields |= {"source": "s", "path": "a.md", "created_at": at, "updated_at": at}
    numbered = [{"chunk_index": index, **chunk} for index, chunk in enumerate(chunks)]
    file = {"media_type": "text/markdown", "indexed_at": at}
    return {**fields, "importance": 0.7, "file": file, "chunks_made": len(chunks), "chunks": numbered}


@group(max_bytes=1000)
def refused(client: Rest) -> Iterator[tuple[str, Callable[[], Any]]]:
    yield "8 MiB of `{},`", post(client, "/search", b'{"a":[' + b"{}," * (8 * MIB // 3 - 9) + b"{}]}")
    yield "An import line of 58 MiB of `{},`", post(client, "/import", _import_of(b"{}," * (58 * MIB // 3)))
    hashes = file_of([{"line": "deletion", "memory_id": str(uuid.uuid4())} for _ in range(100_000)])
    yield "An import of 100,000 hashes, over the quota", post(client, "/import", hashes)
    yield "A DOCX that unpacks to 80 MB", upload(client, "a.docx", word_file(1_100_000))
    yield "A DOCX of 20 MB of text, over the quota", upload(client, "a.docx", word_file(500_000, 20_000))
    yield "25 MiB of text, over the quota", upload(client, "a.txt", prose(LIMITS.max_file_bytes).encode())


def _import_of(values: bytes) -> bytes:
    return file_of([]).partition(b"\n")[0] + b'\n{"line":"memory","tags":[' + values + b"{}]}\n"


@group()
def values(client: Rest) -> Iterator[tuple[str, Callable[[], Any]]]:
    many = [{f"k{at}": {f"k{at}": 0.5}} for at in range(99_990)]
    yield "The most JSON values, by REST", post(client, "/search", {"a": many})
    yield "The most JSON values, by MCP", tool(client, "search_memory", a=many)
    manifest = [{"path": f"{at}", "sha256": "0" * 64} for at in range(85_000)]
    yield "A manifest of 85,000 files", post(client, "/sources/s/sync", {"manifest": manifest})


@group()
def messages(client: Rest) -> Iterator[tuple[str, Callable[[], Any]]]:
    turns = [{"role": "user", "content": f"{at} {names(16_500)}"} for at in range(LIMITS.max_messages)]
    yield "8 MiB of messages full of names", post(client, "/messages", {"conversation_id": "c", "messages": turns})


@group()
def sections(client: Rest) -> Iterator[tuple[str, Callable[[], Any]]]:
    yield "2 MiB of one-line sections", upload(client, "a.md", b"# a\nb\n" * (2 * MIB // 6))
    yield "25 MiB of one-line sections", upload(client, "b.md", b"# a\nb\n" * (25 * MIB // 6))


@group()
def dense(client: Rest) -> Iterator[tuple[str, Callable[[], Any]]]:
    data = base64.b64encode(b"-+" * (LIMITS.max_file_bytes // 2)).decode()
    files = [{"path": "a.txt", "data": data}]
    yield "25 MiB with a token for each byte, as base64 by MCP", tool(client, "index_now", source="s", documents=files)


@group()
def life(client: Rest) -> Iterator[tuple[str, Callable[[], Any]]]:
    """Of one file of the largest size."""
    size = LIMITS.max_file_bytes - 100
    text = prose(size)
    body = {"source": "s", "documents": [{"path": "a.txt", "text": text}], "idempotency_key": "once"}
    yield "25 MiB of prose, as `text`", post(client, "/documents", body)
    yield "The same with a new first paragraph", upload(client, "a.txt", f"New.\n\n{text}".encode())
    files = [{"path": "a.txt", "text": prose(size, seed=1)}]
    yield "Other prose at that path, by MCP", tool(client, "index_now", source="s", documents=files)
    part = client.get_document(source="s", path="a.txt", max_chars=1)
    yield "get_document of all of it", partial(client.send, "get_document", source="s", path="a.txt", max_chars=10**9)
    yield "get_memory of it", partial(client.send, "get_memory", id=part["id"])
    yield "Its timeline", partial(client.send, "query_timeline", limit=100)
    yield "An update of its tags", partial(client.send, "update", id=part["id"], tags=["a"])
    yield "Its export", partial(client.send, "export_memories")
    other = client.site.tenant().client("ana")
    yield "The import of that export", post(other, "/import", client.export_memories())
    suppress = partial(client.send, "forget_memory", chunk_id=part["chunk_ids"][0])
    yield "Suppressing one of its chunks", suppress
    yield "Deleting it", partial(client.send, "delete_memory", memory_ids=[part["id"]])


@group()
def released(client: Rest) -> Iterator[tuple[str, Callable[[], Any]]]:
    """Lines as the first release exported them."""
    tiny = exported_document([{"text": "# a\nb\n", "heading": "a"}] * 349_525)
    yield "An import of 349,525 chunks", post(client, "/import", file_of([tiny]))
    trail = " > ".join(letter * 200 for letter in "abcdef")
    long = exported_document([{"text": "###### f\n", "heading": trail}] * 190_000) | {"path": "b.md"}
    yield "An import of 230 MB of heading trails", post(client, "/import", file_of([long]))


@group()
def unfinished(client: Rest) -> Iterator[tuple[str, Callable[[], Any]]]:
    def send_all_but_the_end() -> str:
        url, length = urlsplit(client.base), LIMITS.max_upload_bytes
        head = f"POST {url.path}/documents HTTP/1.1\r\nAuthorization: Bearer {client.key}\r\n"
        with ExitStack() as stack:
            for _ in range(10):
                sock = stack.enter_context(socket.create_connection((url.hostname, url.port)))
                sock.sendall(f"{head}Content-Length: {length}\r\n\r\n".encode() + b" " * (length - 1))
            time.sleep(1)
        return "held"

    yield "Ten unfinished uploads", send_all_but_the_end


def outcome(reply: httpx.Response | str) -> str:
    if isinstance(reply, str) or len(reply.content) > MIB:
        return reply if isinstance(reply, str) else f"{reply.status_code}, {len(reply.content) / 1e6:.0f} MB"
    said = reply.json()
    if "result" in said:
        said = said["result"].get("structuredContent") or json.loads(said["result"]["content"][0]["text"])
    said = (said.get("documents") or [said])[0]
    return str(said.get("code") or said.get("status") or reply.status_code)


def measure(server: Serving, request: Callable[[], Any]) -> tuple[float, float, float, float, str]:
    neighbour = server.tenant()
    warming = neighbour.client("ana")
    warming.index_now(source="s", documents=[{"path": "a.txt", "text": prose(40_000)}])
    # No document is read for statements, so this loads the reader.
    warming.say("I live in Oslo.")
    wait_until_indexed(warming)
    pid, waited = server.process.pid, 0.0
    # Resets the record of peak memory.
    Path(f"/proc/{pid}/clear_refs").write_text("5")
    held, cpu, started = memory_mib(pid, "VmRSS"), cpu_seconds(pid), time.perf_counter()
    with ThreadPoolExecutor(1) as pool:
        sending = pool.submit(lambda: (request(), time.perf_counter() - started))
        while not sending.done():
            asked = time.perf_counter()
            neighbour.client("ben")
            waited = max(waited, time.perf_counter() - asked)
            time.sleep(0.1)
    reply, seconds = sending.result()
    return (memory_mib(pid, "VmHWM") - held) * MIB / 1e6, seconds, cpu_seconds(pid) - cpu, waited, outcome(reply)


@click.command()
@click.argument("words", nargs=-1)
def main(words: tuple[str, ...]) -> None:
    print("| Request | Outcome | Memory | Time | Server CPU | Another tenant's write |\n|---|---|---|---|---|---|")
    over = 0
    for name, (requests, max_bytes) in GROUPS.items():
        if words and not any(word in name for word in words):
            continue
        with tempfile.TemporaryDirectory() as scratch, Serving(data_dir=scratch, **SECRETS) as server:
            server.http.timeout = httpx.Timeout(900)
            client = server.tenant(limits={"max_bytes": max_bytes}).client("ana")
            for at, (what, request) in enumerate(requests(client)):
                if at:
                    server.kill()
                    server.start()
                rise, seconds, cpu, waited, said = measure(server, request)
                print(
                    f"| {what} | {said} | +{rise:.0f} MB | {seconds:.1f} s | {cpu:.1f} s | {waited:.1f} s |", flush=True
                )
                over += rise > MOST_MB
    if over:
        raise click.ClickException(f"{over} requests raised the server's memory by more than {MOST_MB} MB.")


if __name__ == "__main__":
    main()
