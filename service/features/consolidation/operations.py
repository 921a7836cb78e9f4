from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from msgspec import Struct

from service.features.consolidation.due import clusters, due_for_extraction, faded, overdue_for_extraction
from service.features.consolidation.prompts import extraction_prompt, merge_prompt
from service.operations.arguments import AllUsers, Offset, OnlySpace, UserArguments
from service.operations.call import Call
from service.operations.declaration import operation
from service.operations.filters import OnlyVisibility, ReadScope, scope_labels
from service.store.consolidation import count_unextracted, oldest_unextracted
from service.store.loading import Memory, load_memories
from service.store.memories import memories_by_id, turns_at
from service.store.rows import MemoryRow
from service.store.selection import Selection
from tenants.database.transaction import Transaction

_MOST_TO_EXTRACT, _MOST_TO_MERGE, _MOST_LISTED = 20, 10, 50
_TURNS_BEFORE, _TURNS_AFTER = (-2, -1), (1, 2)


class GetCandidates(UserArguments, kw_only=True):
    scope: ReadScope = None
    visibility: OnlyVisibility = None
    space: OnlySpace = None
    offset: Offset = 0
    all_users: AllUsers = False


class Extraction(Struct):
    memory: Memory
    prompt: str


class Merge(Struct):
    """`similarity` is the mean measured cosine between the first memory and each of the others."""

    memories: list[Memory]
    prompt: str
    similarity: float
    count: int


class CandidateCounts(Struct):
    """These count everything that is due, however much the lists show."""

    total_candidates: int
    to_extract: int
    to_merge: int
    to_archive: int
    to_decay: int
    scope: str | None
    timestamp: datetime


class Candidates(Struct):
    to_extract: list[Extraction]
    to_merge: list[Merge]
    to_archive: list[Memory]
    to_decay: list[Memory]
    meta: CandidateCounts


@operation("GET /consolidation/candidates", "read")
async def consolidation_candidates(call: Call, arguments: GetCandidates) -> Candidates:
    """List what is due for tidying: old turns to extract facts from, similar notes to merge, and faded memories to
    archive. Use it between tasks or on a schedule. It changes nothing.

    Follow each item's `prompt`, call forget for each memory in `to_archive`, and repeat until the lists are empty.
    """
    owners = call.access.owners_to_read(
        arguments.visibility or (None if arguments.all_users else "user"), arguments.all_users
    )
    selection = Selection(owners, tuple(scope_labels(call, arguments.scope)))
    scope = call.access.scope_to_read(arguments.scope)
    return await call.read(lambda tx: _gather(call, tx, selection, scope, arguments.offset))


def _gather(call: Call, tx: Transaction, selection: Selection, scope: str | None, offset: int) -> Candidates:
    now, zone, by_argument = call.now, call.tenant.zone, not call.caller.bound
    due = due_for_extraction(selection, now)
    extractable, decaying = count_unextracted(tx, due), count_unextracted(tx, overdue_for_extraction(selection, now))
    oldest = oldest_unextracted(tx, due, _MOST_LISTED, offset)
    to_archive, to_merge = faded(tx, selection, now), clusters(tx, selection, now)
    counts = extractable, len(to_merge), len(to_archive), decaying
    to_archive, to_merge = to_archive[offset:], to_merge[offset:]

    wanted = [*to_archive[:_MOST_LISTED], *(member for cluster in to_merge[:_MOST_TO_MERGE] for member in cluster.ids)]
    places = [
        row.place + step for row in oldest[:_MOST_TO_EXTRACT] if row.place for step in _TURNS_BEFORE + _TURNS_AFTER
    ]
    around = turns_at(tx, replace(selection, owners=None), places)
    rows = {row.id: row for row in (*oldest, *around, *memories_by_id(tx, wanted))}
    shown = {memory.id: memory for memory in load_memories(tx, list(rows.values()), now)}
    at_place = {row.place: shown[row.id] for row in around}

    def beside(row: MemoryRow, steps: Sequence[int]) -> list[Memory]:
        return [at_place[row.place + step] for step in steps if row.place and row.place + step in at_place]

    extractions = [
        Extraction(
            shown[row.id],
            extraction_prompt(shown[row.id], beside(row, _TURNS_BEFORE), beside(row, _TURNS_AFTER), zone, by_argument),
        )
        for row in oldest[:_MOST_TO_EXTRACT]
    ]
    merges = []
    for cluster in to_merge[:_MOST_TO_MERGE]:
        members = [shown[memory_id] for memory_id in cluster.ids]
        merges.append(
            Merge(members, merge_prompt(members, zone, by_argument), round(cluster.similarity, 4), len(members))
        )
    return Candidates(
        extractions,
        merges,
        [shown[memory_id] for memory_id in to_archive[:_MOST_LISTED]],
        [shown[row.id] for row in oldest[: max(0, decaying - offset)]],
        CandidateCounts(sum(counts), *counts, scope, now),
    )


OPERATIONS = [consolidation_candidates]
