"""Reading an upload in batches. Each batch is one transaction, so a file that stops can be imported again."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any

from auth.spaces import get_space
from service.features.transfer import format, storing_spaces, storing_ties, storing_traces
from service.features.transfer.allowance import Allowance
from service.features.transfer.decoding import parse_line
from service.features.transfer.identities import adopt_salt
from service.features.transfer.large_entries import large_events, large_memory
from service.features.transfer.long_lines import LongLine
from service.features.transfer.progress import Numbered, Progress
from service.features.transfer.reading import Raw, split_lines
from service.features.transfer.storing_memories import prepare_memory, redact_chunks, store_memories
from service.operations.call import Call
from service.operations.offloading import offload
from service.operations.redacting import redacted
from service.store.change import Change
from service.store.large_edits import Overtaken
from service.store.values import SHARED, space_of
from tenants.errors import Invalid, Problem

# Small enough that the tenant's other writes, which wait for a batch, do not notice it.
_BATCH_LINES = 100
_BATCH_BYTES = 256 * 1024

_STORES: dict[type, Callable[[Change, Progress, Any, Any], None]] = {
    format.Space: storing_spaces.store_spaces,
    format.Member: storing_spaces.store_members,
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
    """Into one user or space, or with None into the whole tenant."""

    def __init__(self, call: Call, owner: str | None, keep_salt: bool) -> None:
        self.progress = Progress(whole_tenant=owner is None)
        self._call, self._owner, self._keep_salt = call, owner, keep_salt
        self._allowance = Allowance(call)
        self._count = 0
        self._section = 0
        self._ended = False
        self._stored_to = 0
        self._stored_memories = 0

    async def run(self, body: AsyncIterator[bytes]) -> None:
        lines = split_lines(body, self._call.services.settings)
        try:
            await self._begin(await anext(lines, None))
            batch: list[Raw] = []
            size = 0
            async for raw in lines:
                if raw.long is None:
                    batch.append(raw)
                    size += len(raw.data)
                if raw.long or raw.fault or len(batch) >= _BATCH_LINES or size >= _BATCH_BYTES:
                    await self._take(batch)
                    batch, size = [], 0
                if raw.long is not None:
                    await self._take_long(raw, raw.long)
            await self._take(batch)
            if not self._ended:
                raise Invalid("The file has no closing line, so it was cut short. Export it again.", "truncated_file")
        except Problem as problem:
            raise self._with_outcome(problem) from None

    async def _begin(self, raw: Raw | None) -> None:
        if raw is None:
            raise Invalid("The body is empty. Send an export file as it is, with no form or JSON around it.")
        try:
            header = await offload(lambda: self._line(raw), len(raw.data))
            if not isinstance(header, format.Header) or header.format != format.FORMAT or header.version < 1:
                raise Invalid(
                    f"An export begins with a `header` line of the `format` {format.FORMAT}, version 1 or up."
                )
        except Problem as problem:
            raise _at_line(raw, problem) from None
        if header.extent == "tenant" and self._owner is not None:
            raise Invalid("The file holds a whole tenant. Import it with `all_users=true` and an unbound admin key.")
        if header.extent != "tenant" and self._owner is None:
            raise Invalid(f"The file holds one {header.extent}. Drop `all_users`, and say whose memory it is to be.")
        if header.identity_salt is not None and self._owner is None:
            await adopt_salt(self._call, bytes.fromhex(header.identity_salt), self._keep_salt)
        await self._call.leave_trace()

    async def _take(self, batch: Sequence[Raw]) -> None:
        entries, fault = await offload(lambda: self._parse(batch), _BATCH_BYTES)
        await self._commit(entries)
        if fault is not None:
            raise fault

    async def _take_long(self, raw: Raw, long: LongLine) -> None:
        entries, fault = await offload(lambda: self._parse([raw]), _BATCH_BYTES)
        if fault is not None:
            raise fault
        line = entries[0].line if entries else None
        if isinstance(line, format.Memory) and long.chunks:
            await self._take_large_memory(raw, line, long)
        elif isinstance(line, format.Event) and long.text:
            events = large_events(line, long.text, self._call.services.settings, self._call.redactor)
            while event := await offload(lambda: next(events, None), _BATCH_BYTES):
                await self._commit([Numbered(raw.number, event)])
        else:
            await self._commit(entries)

    async def _take_large_memory(self, raw: Raw, line: format.Memory, long: LongLine) -> None:
        while True:
            try:
                entry = await large_memory(self._call, raw.number, line, long.chunks)
            except Problem as problem:
                raise _at_line(raw, problem) from None
            with suppress(Overtaken):
                await self._commit([entry])
                break
        if long.joinings:
            self.progress.warnings.append(
                f"Line {raw.number} has more chunks or headings than a document may, so neighbours share a chunk. "
                "Its text is whole."
            )

    async def _commit(self, entries: Sequence[Numbered[Any]]) -> None:
        if not entries:
            return
        await self._allowance.refresh(self.progress)
        tries: list[Progress] = []

        def store(change: Change) -> int:
            tries.append(progress := self.progress.copy())
            for (kind, owner), run in groupby(entries, lambda entry: (type(entry.line), entry.line.owner)):
                if owner is not None and (space := space_of(owner)) is not None:
                    get_space(change.tx, space)
                _STORES[kind](change, progress, owner, list(run))
            progress.check_size()
            self._allowance.check(self.progress, progress)
            return len(entries)

        await self._call.commit(store, int, wait=False)
        self.progress = tries[-1]
        self._stored_to, self._stored_memories = entries[-1].number, self.progress.added["memory"]
        # A large document's chunks are left to a job, so its transaction knows of nothing to wait for.
        self._call.indexed &= not self._stored_memories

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

    def _line(self, raw: Raw) -> format.Line:
        if raw.fault is not None:
            raise raw.fault
        return parse_line(raw.data, self._call.services.settings)

    def _entry(self, raw: Raw) -> Numbered[Any] | None:
        if self._ended:
            raise Invalid("It comes after the closing line. Import each file on its own.")
        line = self._line(raw)
        if isinstance(line, format.End):
            if line.count != self._count:
                detail = f"Its `count` is {line.count}, but {self._count} lines came between the header and it."
                raise Invalid(f"{detail} Export again, or correct it if you edited the file.", "truncated_file")
            self._ended = True
            return None
        if not isinstance(line, format.Entry) or _ORDER[type(line)] < self._section:
            raise Invalid("It is out of order. Keep the kinds of lines in the order in which they were exported.")
        self._count, self._section = self._count + 1, _ORDER[type(line)]
        if isinstance(line, format.Space | format.Member):
            if self._owner is not None or line.owner is not None:
                raise Invalid("Only a whole tenant's file has spaces and members, and they have no `owner`.")
            return Numbered(raw.number, line)
        line = redacted(line, self._call.redactor, self._call.services.settings, to_store=True)
        if self._owner is not None:
            line.owner = self._owner
        if line.owner is None:
            if not isinstance(line, format.Deletion):
                raise Invalid("`owner` is required in a tenant's file: a user's id, or \"\" for what is shared.")
        elif isinstance(line, format.Memory):
            if line.form == "turn" and line.owner == SHARED:
                raise Invalid("A turn belongs to a user, and cannot be shared.")
            if self._call.redactor and raw.long is None:
                redact_chunks(line, self._call.redactor)
            return Numbered(raw.number, line, prepare_memory(self._call.tenant, line.owner, line))
        return Numbered(raw.number, line)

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
