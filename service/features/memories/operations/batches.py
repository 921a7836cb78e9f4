import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

from msgspec import Meta, Struct

from service.features.memories.operations.writing import Remember, plan_note
from service.operations.arguments import IntoSpace, Name, WriteArguments, about
from service.operations.call import Call
from service.operations.declaration import operation
from service.operations.offloading import offload
from service.store.change import Change
from service.store.memories import owners_by_id
from service.store.tombstones import find_tombstones
from tenants.errors import Invalid, Problem
from tenants.hashing import keyed_hash

MOST_NOTES = 500
_OF_THE_CALL = ("user_id", "conversation_first_message", "idempotency_key", "space")


class BatchNote(Remember, kw_only=True):
    external_id: Annotated[
        Name | None, about("Its id in another system. A note with that id is stored once, even if it is then deleted.")
    ] = None


class RememberBatch(WriteArguments, kw_only=True):
    memories: Annotated[list[BatchNote], Meta(min_length=1, max_length=MOST_NOTES)]
    space: IntoSpace = None


class StoredNotes(Struct):
    memory_ids: Annotated[list[str], about("One for each note, in order.")]
    skipped: Annotated[int, about("Notes whose `external_id` had been stored before.")]


@operation("POST /memories/batch", "write", tool=False)
async def remember_batch(call: Call, arguments: RememberBatch) -> StoredNotes:
    """Store up to 500 notes, each as remember would, in one transaction: all of them or none."""

    def plan() -> list[tuple[str | None, Callable[[Change], str]]]:
        planned = []
        for at, note in enumerate(arguments.memories):
            with _naming(at):
                _check_whose(note, arguments)
                owner, own_id = call.access.owner_to_write(note.visibility), None
                if note.external_id is not None:
                    own_id = str(uuid.UUID(keyed_hash(call.tenant.secret, "note", owner, note.external_id), version=4))
                planned.append((own_id, plan_note(call, note, own_id)))
        return planned

    planned = await offload(plan, sum(len(note.content) + 200 for note in arguments.memories))

    def store(change: Change) -> StoredNotes:
        own_ids, stored = [own_id for own_id, _ in planned if own_id], StoredNotes([], 0)
        known = {*owners_by_id(change.tx, own_ids), *(row.memory_id for row in find_tombstones(change.tx, own_ids))}
        for at, (own_id, step) in enumerate(planned):
            with _naming(at):
                stored.skipped += own_id in known
                stored.memory_ids.append(own_id if own_id is not None and own_id in known else step(change))
                known.add(stored.memory_ids[-1])
        return stored

    return await call.commit(store, StoredNotes)


def _check_whose(note: BatchNote, batch: RememberBatch) -> None:
    for name in _OF_THE_CALL:
        if getattr(note, name) not in (None, getattr(batch, name)):
            raise Invalid(f"`{name}` holds for the whole batch. Give it beside `memories`.")
    if batch.space is not None and note.visibility == "tenant":
        raise Invalid("`space` cannot be combined with `visibility`. Drop one.")


@contextmanager
def _naming(at: int) -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        if problem.status >= 500:
            raise
        raise Problem(problem.status, problem.code, f"In `memories[{at}]`: {problem.detail}") from None


OPERATIONS = [remember_batch]
