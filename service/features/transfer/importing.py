"""Reading an upload in batches. Each batch is one transaction, so a file that stops can be imported again."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from itertools import groupby
from typing import Any

from service.features.transfer import format, storing_ties, storing_traces
from service.features.transfer.identities import adopt_salt
from service.features.transfer.progress import Numbered, Progress
from service.features.transfer.reading import Raw, longest_line, parse_line, split_lines
from service.features.transfer.storing_memories import prepare_memory, store_memories
from service.operations.call import Call
from service.store.change import Change
from service.store.values import SHARED
from tenants.errors import Invalid, Problem

# Small enough that the tenant's other writes, which wait for a batch, do not notice it.
_BATCH_LINES = 100
_BATCH_BYTES = 256 * 1024

_STORES: dict[type, Callable[[Change, Progress, Any, Any], None]] = {
    format.Deletion: storing_traces.store_deletions,
    format.Suppression: storing_traces.store_suppressions,
    format.Conversation: storing_traces.store_conversations,
    format.ErasedTurn: storing_traces.store_erased_turns,
    format.AbsentFile: storing_traces.store_absent_files,
    format.Memory: store_memories,
    format.Relationship: storing_ties.store_relationships,
    format.Event: storing_ties.store_events,
}
_ORDER = {kind: at for at, kind in enumerate(_STORES)}


class Import:
    """Into one user, or with None into the whole tenant."""

    def __init__(self, call: Call, user_id: str | None, keep_salt: bool) -> None:
        self.progress = Progress(whole_tenant=user_id is None)
        self._call, self._user_id, self._keep_salt = call, user_id, keep_salt
        self._count = 0
        self._section = 0
        self._ended = False
        self._stored_to = 0
        self._stored_memories = 0

    async def run(self, body: AsyncIterator[bytes]) -> None:
        lines = split_lines(body, longest_line(self._call.services.settings))
        try:
            await self._begin(await anext(lines, None))
            batch: list[Raw] = []
            size = 0
            async for raw in lines:
                batch.append(raw)
                size += len(raw.data)
                if len(batch) >= _BATCH_LINES or size >= _BATCH_BYTES:
                    await self._take(batch)
                    batch, size = [], 0
            await self._take(batch)
            if not self._ended:
                raise Invalid("The file has no closing line, so it was cut short. Export it again.", "truncated_file")
        except Problem as problem:
            raise self._with_outcome(problem) from None

    async def _begin(self, raw: Raw | None) -> None:
        if raw is None:
            raise Invalid("The body is empty. Send an export file as it is, with no form or JSON around it.")
        try:
            header = await asyncio.to_thread(parse_line, raw.data, self._call.services.settings)
            if not isinstance(header, format.Header) or header.format != format.FORMAT or header.version < 1:
                raise Invalid(
                    f"An export begins with a `header` line of the `format` {format.FORMAT}, version 1 or up."
                )
        except Problem as problem:
            raise _at_line(raw, problem) from None
        if header.extent == "tenant" and self._user_id is not None:
            raise Invalid("The file holds a whole tenant. Import it with `all_users=true` and an unbound admin key.")
        if header.extent == "user" and self._user_id is None:
            raise Invalid("The file holds one user. Drop `all_users`, and say whose memory it is to be.")
        if header.identity_salt is not None and self._user_id is None:
            await adopt_salt(self._call, bytes.fromhex(header.identity_salt), self._keep_salt)
        await self._call.leave_trace()

    async def _take(self, batch: Sequence[Raw]) -> None:
        entries, fault = await asyncio.to_thread(self._parse, batch)
        if entries:
            await self._call.commit(lambda change: self._store(change, entries), int, wait=False)
            self._stored_to, self._stored_memories = entries[-1].number, self.progress.added["memory"]
        if fault is not None:
            raise fault

    def _parse(self, batch: Sequence[Raw]) -> tuple[list[Numbered[Any]], Problem | None]:
        """The entries up to the first bad line, and what is wrong with that."""
        entries: list[Numbered[Any]] = []
        for raw in batch:
            try:
                if (entry := self._entry(raw)) is not None:
                    entries.append(entry)
            except Problem as problem:
                return entries, _at_line(raw, problem)
        return entries, None

    def _entry(self, raw: Raw) -> Numbered[Any] | None:
        if self._ended:
            raise Invalid("It comes after the closing line. Import each file on its own.")
        line = parse_line(raw.data, self._call.services.settings)
        if isinstance(line, format.End):
            if line.count != self._count:
                detail = f"Its `count` is {line.count}, but {self._count} lines came between the header and it."
                raise Invalid(f"{detail} Export again, or correct it if you edited the file.", "truncated_file")
            self._ended = True
            return None
        if not isinstance(line, format.Entry) or _ORDER[type(line)] < self._section:
            raise Invalid("It is out of order. Keep the kinds of lines in the order in which they were exported.")
        self._count, self._section = self._count + 1, _ORDER[type(line)]
        if self._user_id is not None:
            line.owner = self._user_id
        if line.owner is None:
            if not isinstance(line, format.Deletion):
                raise Invalid("`owner` is required in a tenant's file: a user's id, or \"\" for what is shared.")
        elif isinstance(line, format.Memory):
            if line.form == "turn" and line.owner == SHARED:
                raise Invalid("A turn belongs to a user, and cannot be shared.")
            return Numbered(raw.number, line, prepare_memory(self._call.tenant, line.owner, line))
        return Numbered(raw.number, line)

    def _store(self, change: Change, entries: Sequence[Numbered[Any]]) -> int:
        for (kind, owner), run in groupby(entries, lambda entry: (type(entry.line), entry.line.owner)):
            _STORES[kind](change, self.progress, owner, list(run))
        return len(entries)

    def _with_outcome(self, problem: Problem) -> Problem:
        outcome = "Nothing of the file was stored."
        if self._stored_to:
            outcome = (
                f"The file was imported up to line {self._stored_to} (memories added: {self._stored_memories}); "
                "nothing after that was stored. Importing it again adds only what is missing."
            )
        # A quota's refusal speaks for one batch only.
        detail = problem.detail.replace(" Nothing was stored.", "")
        return Problem(problem.status, problem.code, f"{detail} {outcome}", problem.headers)


def _at_line(raw: Raw, problem: Problem) -> Problem:
    code = "invalid_line" if problem.code == "invalid_request" else problem.code
    return Problem(problem.status, code, f"Line {raw.number}: {problem.detail}")
