"""Sending a history to a server. Every message and note carries its id, so a second run adds only what is missing."""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click
from tqdm import tqdm

from service.cli.client import Client
from service.cli.histories.chats import Chat, Json, chatgpt_chat, claude_chat
from service.cli.histories.download import Download
from service.cli.histories.mem0 import choose_user, mem0_note
from tenants.clock import system_clock
from tenants.errors import Problem

_CHATS = re.compile(r"conversations(-\d+)?\.json")
FILES = {"chatgpt": _CHATS, "claude": _CHATS, "mem0": re.compile(r"memories\.jsonl\.gz")}
_TELLING_FIELDS = {"chatgpt": {"mapping"}, "claude": {"chat_messages"}, "mem0": {"memory", "content", "text"}}
_MOST_ITEMS, _MOST_BYTES = 200, 1024 * 1024
# A longer message is stored as several turns.
_LONGEST_TURN = 100_000
_MALFORMED = (LookupError, TypeError, AttributeError, ValueError)


class History:
    def __init__(self, client: Client, product: str, whose: Json) -> None:
        self._client, self._product, self._whose = client, product, whose
        self.counts = Counter[str]()
        self.left_out = Counter[str]()
        self._warnings: set[str] = set()

    def bring(self, path: Path, only_user: str | None) -> None:
        with ExitStack() as held:
            download = Download(path, FILES[self._product], held)
            if download.unread:
                click.echo(f"Not read: {', '.join(map(ascii, download.unread[:20]))}", err=True)
            user = choose_user(download.records(), only_user, self._whose.get("user_id")) if self._is_mem0 else None
            progress = held.enter_context(tqdm(total=download.size, unit="B", unit_scale=True, disable=None))
            read = self._read(download.records(progress.update), user)
            if self._is_mem0:
                for notes in _batches(read):
                    self._send("/memories/batch", "memories", notes, {})
            else:
                for chat in read:
                    self._send_chat(chat)

    @property
    def _is_mem0(self) -> bool:
        return self._product == "mem0"

    def _read(self, records: Iterable[Any], user: str | None) -> Iterator[Any]:
        reader = chatgpt_chat if self._product == "chatgpt" else claude_chat
        for number, record in enumerate(records, 1):
            if number == 1:
                self._check_product(record)
            try:
                read = (
                    mem0_note(record, user, system_clock(), self.left_out)
                    if self._is_mem0
                    else reader(record, self.left_out)
                )
            except _MALFORMED as error:
                self._fail(f"record {number}", f"It is not laid out as {self._product} exports one ({error!r:.100}).")
            else:
                yield from filter(None, [read])

    def _check_product(self, first: Any) -> None:
        like = [name for name, fields in _TELLING_FIELDS.items() if isinstance(first, dict) and fields & first.keys()]
        if self._product not in like:
            advice = f"Pass --from {like[0]}." if like else "Give the file as it was downloaded."
            raise click.UsageError(f"This is no export of {self._product}. {advice}")

    def _send_chat(self, chat: Chat) -> None:
        self.counts["conversations"] += bool(chat.messages)
        self.left_out["conversations with no text"] += not chat.messages
        metadata = {"metadata": {"title": str(chat.title)[:500]}} if chat.title else {}
        turns = (
            message | metadata | {"id": f"{message['id']}:{at}", "content": message["content"][at : at + _LONGEST_TURN]}
            for message in chat.messages
            for at in range(0, len(message["content"]), _LONGEST_TURN)
        )
        for batch in _batches(turns):
            self._send("/messages", "messages", batch, {"conversation_id": chat.id, "tags": [self._product]})

    def _send(self, route: str, field: str, items: list[Json], more: Json) -> None:
        try:
            reply = self._client.post(route, self._whose | more | {field: items})
        except Problem as problem:
            if problem.code == "user_required":
                raise click.UsageError("This key is not bound to a user. Add --user NAME.") from None
            if problem.status not in (400, 413):
                raise
            if len(items) == 1:
                self._fail(
                    ascii(items[0].get("external_id") or f"{more['conversation_id']}/{items[0]['id']}"), problem.detail
                )
            else:
                # Halving finds the one at fault, so that the rest are stored.
                self._send(route, field, items[: len(items) // 2], more)
                self._send(route, field, items[len(items) // 2 :], more)
            return
        self.counts.update({"added": len(items) - reply["skipped"], "existing": reply["skipped"]})
        for warning in reply["warnings"]:
            if (kind := warning[:40]) not in self._warnings:
                self._warnings.add(kind)
                tqdm.write(warning, file=sys.stderr)

    def _fail(self, what: str, why: str) -> None:
        self.counts["failed"] += 1
        tqdm.write(f"failed {what}: {why}", file=sys.stderr)


def _batches(items: Iterable[Json]) -> Iterator[list[Json]]:
    batch, size = list[Json](), 0
    for item in items:
        batch.append(item)
        size += len(json.dumps(item))
        if len(batch) == _MOST_ITEMS or size >= _MOST_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
