"""Writing an export, a page at a time. Each page is a short transaction of its own."""

from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec import Struct, structs

from auth.access import check_state
from service.adapters.spool import Spool
from service.features.transfer import format
from service.operations.call import Call
from service.operations.offloading import offload
from service.store.chunks import chunks_of
from service.store.conversations import turn_of
from service.store.derivations import heirs_of, sources_of
from service.store.documents import files_of
from service.store.exporting import CountedEventRow, Listing, Listings, all_owners, last_numbers, salt_in_use
from service.store.memories import predecessors_of
from service.store.packed_chunks import read_chunks
from service.store.rows import MemoryRow
from service.store.suppressions import count_suppressions
from service.store.tombstones import TombstoneRow, owner_digest
from service.store.turn_marks import TurnMark, marks_at
from service.store.values import SHARED, space_of, user_of, visibility_of
from tenants.database.lanes import lane_of
from tenants.database.transaction import Transaction
from tenants.registry import find_tenant

P = TypeVar("P", bound=format.Part)

R = TypeVar("R", bound=Struct)

_PAGE_ROWS = 200

_PART_BYTES = 256 * 1024


class _Document(NamedTuple):
    """It may be too large to hold, so its line has no chunks."""

    line: format.Memory
    chunks: Spool[format.Passage]


_Page = Sequence[format.Line | _Document]


class Export:
    """Of one user or space, or with None of the whole tenant. It holds the memories that were there when it began."""

    def __init__(self, call: Call, owner: str | None) -> None:
        self._call = call
        self._owner = owner

    async def lines(self) -> AsyncIterator[bytes]:
        call, encoder, count = self._call, msgspec.json.Encoder(), 0
        # As a write, since one that is under way in the same lane may yet commit with a lower number.
        lane = None if self._owner is None else lane_of(self._owner)
        newest = await call.services.database.write(call.tenant.id, last_numbers, lane=lane, durable=False)
        listings = Listings(call.tenant, self._owner, *newest)
        salted = self._owner is None and await call.read(salt_in_use)
        header = format.Header(
            format=format.FORMAT,
            version=format.VERSION,
            extent=visibility_of(self._owner or SHARED),
            exported_at=call.now,
            user_id=user_of(self._owner or SHARED),
            space=space_of(self._owner or SHARED),
            identity_salt=call.tenant.identity_salt.hex() if salted else None,
        )
        yield encoder.encode_lines([header])
        for section in (self._spaces, self._deletions, self._traces, self._memories, self._ties):
            async for page in section(listings):
                count += len(page)
                for part in _in_parts(_encoded(page)):
                    yield part
        yield encoder.encode_lines([format.End(count=count)])

    async def _spaces(self, listings: Listings) -> AsyncIterator[_Page]:
        if self._owner is None:
            async for page in self._each(listings.spaces(), lambda row: _part(format.Space, row)):
                yield page
            async for page in self._each(listings.members(), lambda row: _part(format.Member, row, space=row.space_id)):
                yield page

    async def _deletions(self, listings: Listings) -> AsyncIterator[_Page]:
        """A deletion names its owner by a hash, so one of a user who has nothing left goes out with no owner."""
        known = await self._call.read(all_owners) if self._owner is None else set()
        owners = await offload(
            lambda: {owner_digest(self._call.tenant, owner): owner for owner in known}, 100 * len(known)
        )

        def deletion(row: TombstoneRow) -> format.Deletion:
            return format.Deletion(owner=owners.get(row.owner_digest), memory_id=row.memory_id)

        async for page in self._each(listings.tombstones(), deletion):
            yield page

    async def _traces(self, listings: Listings) -> AsyncIterator[_Page]:
        """Hashes, which hold no text. The mark of a turn or a file that is still there goes with its memory."""
        sections = (
            self._each(listings.suppressions(), lambda row: self._entry(format.Suppression, row, key=row.key.hex())),
            self._each(listings.conversations(), lambda row: self._entry(format.Conversation, row, key=row.key.hex())),
            self._each(
                listings.erased_turns(),
                lambda row: self._entry(format.ErasedTurn, row, conversation_id=row.id, turn=_turn(row)),
            ),
            self._each(
                listings.absent_files(), lambda row: self._entry(format.AbsentFile, row, file=_part(format.File, row))
            ),
        )
        for section in sections:
            async for page in section:
                yield page

    def _memories(self, listings: Listings) -> AsyncIterator[_Page]:
        return self._pages(listings.memories(), self._memory_lines)

    def _memory_lines(self, tx: Transaction, rows: Sequence[MemoryRow]) -> _Page:
        ids = [row.id for row in rows]
        predecessors, sources, heirs = predecessors_of(tx, ids), sources_of(tx, ids), heirs_of(tx, ids)
        parts = chunks_of(tx, [row.id for row in rows if row.form != "document"])
        suppressed = count_suppressions(tx, rows)
        spooled = {
            row.id: Spool(format.Passage, (_part(format.Passage, part) for part in read_chunks(tx, row.id)))
            for row in rows
            if row.form == "document"
        }
        marks = marks_at(tx, [row.place for row in rows if row.place])
        files = {file.memory_id: file for file in files_of(tx, ids)}

        def line_of(row: MemoryRow) -> format.Memory:
            return self._entry(
                format.Memory,
                row,
                supersedes=sorted(predecessors[row.id]),
                derived_from=sorted(sources[row.id]),
                source_of=sorted(heirs[row.id]),
                turn=_turn(marks[row.place]) if row.place in marks else None,
                file=_part(format.File, files[row.id]) if row.id in files else None,
                suppressions=suppressed[row.id],
                chunks=[_part(format.Passage, part) for part in parts[row.id]],
            )

        lines = tx.compute(lambda: [line_of(row) for row in rows])
        return [_Document(line, spooled[line.id]) if line.id in spooled else line for line in lines]

    async def _ties(self, listings: Listings) -> AsyncIterator[_Page]:
        async for page in self._each(listings.links(), lambda row: self._entry(format.Relationship, row)):
            yield page
        # Read anew, so that a memory that was edited meanwhile does not go out without its earlier text.
        last_event, _ = await self._call.read(last_numbers)
        async for page in self._each(listings.events(last_event), self._event):
            yield page

    def _event(self, row: CountedEventRow) -> format.Event:
        detail = row.detail
        if detail is not None and "previous" in detail:
            previous = {"text" if name == "content" else name: value for name, value in detail["previous"].items()}
            detail = detail | {"previous": format.Previous(**previous)}
        return self._entry(format.Event, row, detail=None if detail is None else format.Detail(**detail))

    def _entry(self, kind: type[P], row: Struct, **values: Any) -> P:
        """Only a whole tenant's lines name their owner."""
        return _part(kind, row, **values) if self._owner is None else _part(kind, row, owner=None, **values)

    def _each(self, listing: Listing[R], line_of: Callable[[R], format.Line]) -> AsyncIterator[_Page]:
        return self._pages(listing, lambda _, rows: [line_of(row) for row in rows])

    async def _pages(
        self, listing: Listing[R], build: Callable[[Transaction, Sequence[R]], _Page]
    ) -> AsyncIterator[_Page]:
        def read(after: R | None, tx: Transaction) -> tuple[_Page, R | None]:
            current = find_tenant(tx)
            check_state(current if current and current.secret == self._call.tenant.secret else None)
            rows = listing.page(tx, after, _PAGE_ROWS)
            return (build(tx, rows), rows[-1]) if rows else ([], None)

        last: R | None = None
        while True:
            page, last = await self._call.read(partial(read, last))
            if not page:
                return
            yield page


def _encoded(page: _Page) -> Iterator[bytes]:
    for entry in page:
        if isinstance(entry, _Document):
            # `chunks` is the last field.
            yield msgspec.json.encode(entry.line).removesuffix(b"]}")
            for at, frame in enumerate(entry.chunks.frames()):
                yield b"," + frame if at else frame
            yield b"]}\n"
        else:
            yield msgspec.json.encode(entry) + b"\n"


def _in_parts(pieces: Iterator[bytes]) -> Iterator[bytes]:
    part = bytearray()
    for piece in pieces:
        part += piece
        if len(part) >= _PART_BYTES:
            yield bytes(part)
            part.clear()
    yield bytes(part)


def _part(kind: type[P], row: Struct, **values: Any) -> P:
    """Fields that are not given are copied from the row's field of the same name."""
    copied = {name: value for name, value in structs.asdict(row).items() if name in kind.__struct_fields__}
    return kind(**copied | values)


def _turn(mark: TurnMark) -> format.Turn:
    return _part(format.Turn, mark, position=turn_of(mark.place))
