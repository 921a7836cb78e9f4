from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from msgspec import Struct
from sqlalchemy import func

from service.features.consolidation.due import DECAY_AFTER, EXTRACT_AFTER, clusters, faded, unextracted
from service.features.consolidation.prompts import extraction_prompt, merge_prompt
from service.operations.arguments import AllUsers, UserArguments
from service.operations.call import Call
from service.operations.declaration import operation
from service.operations.filters import OnlyVisibility, ReadScope, scope_labels
from service.store.loading import Memory, load_memories
from service.store.selection import Selection
from service.store.tables import memories
from tenants.database.schema import one_of
from tenants.database.transaction import Record, Transaction

_MOST_TO_EXTRACT, _MOST_TO_MERGE, _MOST_LISTED = 20, 10, 50
_TURNS_BEFORE, _TURNS_AFTER = (-2, -1), (1, 2)


class GetCandidates(UserArguments, kw_only=True):
    scope: ReadScope = None
    visibility: OnlyVisibility = None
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
    owners = call.owners_to_read(arguments.visibility or (None if arguments.all_users else "user"), arguments.all_users)
    selection = Selection(owners, tuple(scope_labels(call, arguments.scope)))
    return await call.read(lambda tx: _gather(call, tx, selection, call.scope_to_read(arguments.scope)))


def _gather(call: Call, tx: Transaction, selection: Selection, scope: str | None) -> Candidates:
    now, zone, by_argument = call.now, call.tenant.zone, not call.caller.bound
    ripe, overdue = memories.c.created_at <= now - EXTRACT_AFTER, memories.c.created_at < now - DECAY_AFTER
    counting = tx.select(memories, func.count(), func.count().filter(overdue)).where(*unextracted(selection), ripe)
    extractable, decaying = tx.run(counting).one()
    in_order = tx.select(memories).order_by(memories.c.created_at, memories.c.number)
    oldest = tx.all(in_order.where(*unextracted(selection), ripe).limit(_MOST_LISTED))
    to_archive, to_merge = faded(tx, selection, now), clusters(tx, selection, now)

    wanted = [*to_archive[:_MOST_LISTED], *(one for cluster in to_merge[:_MOST_TO_MERGE] for one in cluster.ids)]
    places = [
        row.place + step for row in oldest[:_MOST_TO_EXTRACT] if row.place for step in _TURNS_BEFORE + _TURNS_AFTER
    ]
    around = tx.all(
        tx.select(memories).where(one_of(memories.c.place, places), *replace(selection, owners=None).conditions())
    )
    rows = {
        row.id: row for row in (*oldest, *around, *tx.all(tx.select(memories).where(one_of(memories.c.id, wanted))))
    }
    shown = {memory.id: memory for memory in load_memories(tx, list(rows.values()), now)}
    at_place = {row.place: shown[row.id] for row in around}

    def beside(row: Record, steps: Sequence[int]) -> list[Memory]:
        return [at_place[row.place + step] for step in steps if row.place and row.place + step in at_place]

    extractions = [
        Extraction(
            shown[row.id],
            extraction_prompt(shown[row.id], beside(row, _TURNS_BEFORE), beside(row, _TURNS_AFTER), zone, by_argument),
        )
        for row in oldest[:_MOST_TO_EXTRACT]
    ]
    merges = [
        Merge(
            members := [shown[one] for one in ids],
            merge_prompt(members, zone, by_argument),
            round(similarity, 4),
            len(ids),
        )
        for ids, similarity in to_merge[:_MOST_TO_MERGE]
    ]
    counts = extractable, len(to_merge), len(to_archive), decaying
    return Candidates(
        extractions,
        merges,
        [shown[one] for one in to_archive[:_MOST_LISTED]],
        [shown[row.id] for row in oldest[:decaying]],
        CandidateCounts(sum(counts), *counts, scope, now),
    )


OPERATIONS = [consolidation_candidates]
