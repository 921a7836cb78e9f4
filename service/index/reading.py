"""Finds the statements in the chunks that are being indexed, and has older chunks indexed again to find theirs."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from service.adapters.jobs import outbox
from service.language.statements.echoes import blanked, find_echoes
from service.language.statements.reading import READING_VERSION, Reading, read_note, read_turn
from service.store.change import INDEX_JOB
from service.store.chunks import IndexedRow, chunks_of, load_indexed, unread_keys
from service.store.statements import store_statements
from tenants.clock import Clock
from tenants.database.lanes import BOOKS, lane_of_all
from tenants.database.transaction import Database, Transaction
from tenants.pacing import give_way, in_thread
from tenants.tenant import Tenant

# Further into a turn or a note, nearly everything is pasted material.
_MOST_CHUNKS_READ = 8
_CHUNKS_A_THREAD = 8
_QUEUED_AT_ONCE = 2000


class InContext(NamedTuple):
    row: IndexedRow
    # With spaces in place of any block of `recall`'s.
    own_text: str
    starts_in_echo: bool = False
    # The own text of its turn's first chunk, unless it is that chunk.
    opening: str = ""


def load_in_context(tx: Transaction, keys: Sequence[int]) -> list[InContext]:
    rows = load_indexed(tx, keys)
    continued = {row.memory_id for row in rows if row.form == "turn" and row.ordinal}
    in_long_turns: dict[int, tuple[str, bool, str]] = {}
    for parts in chunks_of(tx, continued).values() if continued else ():
        whole = "".join(part.text for part in parts)
        echoes, start = find_echoes(whole), 0
        own = blanked(whole, echoes)
        for part in parts:
            inside = any(first < start < last for first, last in echoes)
            opening = own[: len(parts[0].text)].strip() if start else ""
            in_long_turns[part.key] = own[start : start + len(part.text)], inside, opening
            start += len(part.text)
    return [InContext(row, *in_long_turns[row.key]) if row.key in in_long_turns else _alone(row) for row in rows]


class Readings(NamedTuple):
    unread: list[InContext]
    found: dict[int, list[Reading]]

    @property
    def lane(self) -> int | None:
        return lane_of_all(chunk.row.owner for chunk in self.unread)

    def store(self, tx: Transaction) -> None:
        in_echo = [chunk.row.key for chunk in self.unread if chunk.starts_in_echo]
        store_statements(tx, [chunk.row for chunk in self.unread], self.found, in_echo)


async def read_statements(chunks: Sequence[InContext]) -> Readings | None:
    """None if all have been read before."""
    if not (unread := [chunk for chunk in chunks if chunk.row.read_by < READING_VERSION]):
        return None
    telling = [chunk for chunk in unread if _may_tell(chunk.row) and chunk.own_text.strip()]
    found: dict[int, list[Reading]] = {}
    for start in range(0, len(telling), _CHUNKS_A_THREAD):
        found |= await in_thread(partial(_read, telling[start : start + _CHUNKS_A_THREAD]))
    return Readings(unread, found)


async def queue_unread(database: Database, clock: Clock, tenant: Tenant) -> None:
    """What an older release stored, also while it ran beside this one. The vectors are kept."""
    after = -1
    while tenant.state != "deleting" and (
        keys := await database.read(
            tenant.id, partial(unread_keys, version=READING_VERSION, after=after, most=_QUEUED_AT_ONCE)
        )
    ):
        queue = partial(outbox.enqueue_new, kind=INDEX_JOB, subjects=keys, run_at=clock())
        await database.write(tenant.id, queue, lane=BOOKS, durable=False)
        after = keys[-1]


def _alone(row: IndexedRow) -> InContext:
    return InContext(row, blanked(row.text, find_echoes(row.text)) if row.form == "turn" else row.text)


def _may_tell(row: IndexedRow) -> bool:
    return (row.form == "note" or row.role == "user") and row.ordinal < _MOST_CHUNKS_READ


def _read(chunks: Sequence[InContext]) -> dict[int, list[Reading]]:
    found = {}
    for row, text, _, opening in chunks:
        found[row.key] = read_note(text) if row.form == "note" else read_turn(text, opening)
        give_way()
    return found
