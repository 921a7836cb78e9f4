"""Storing the lines that hold no text. None of them erases or changes what is here."""

from collections.abc import Sequence

from msgspec import structs

from service.features.documents.tables import files
from service.features.transfer.format import AbsentFile, Conversation, Deletion, ErasedTurn, Suppression
from service.features.transfer.ids import ANYONE, find_slots
from service.features.transfer.progress import Numbered, Progress
from service.features.transfer.turns import Turns
from service.store.change import Change
from service.store.labels import label
from service.store.tables import conversations, memories, suppressions, tombstones
from tenants.database.schema import one_of
from tenants.registry import take_numbers

_STILL_HERE = "what it says was {} is still here, and an import erases nothing. Use {} if it should go."


def store_deletions(change: Change, progress: Progress, owner: str | None, batch: Sequence[Numbered[Deletion]]) -> None:
    """With no owner, the deletions are of users who had nothing left."""
    slots = find_slots(change, owner or "", (one.line.memory_id for one in batch))
    digest = ANYONE if owner is None else label(change.tenant, "owner", owner)
    if owner is None:
        here = one_of(memories.c.id, slots)
        stored = set(change.tx.column(change.tx.select(memories, memories.c.id).where(here)))
        for file_id, slot in slots.items():
            if slot.id != file_id:
                slot.state = "stored" if file_id in stored else "erased"
    graves = []
    for number, line, _ in batch:
        slot = slots[line.memory_id]
        if slot.state == "stored":
            progress.conflict(number, _STILL_HERE.format("deleted", "delete_memory"))
        elif slot.state == "erased":
            progress.existing += 1
        else:
            slot.state = "erased"
            graves.append({"memory_id": slot.id, "owner_digest": digest})
            progress.add(line)
    change.tx.insert(tombstones, graves)


def store_suppressions(change: Change, progress: Progress, owner: str, batch: Sequence[Numbered[Suppression]]) -> None:
    tx, named = change.tx, {one.line.lineage for one in batch}
    slots = find_slots(change, owner, (one for one in named if "-" in one))
    here = {one: slots[one].id if one in slots else one for one in named}
    of_document = (memories.c.tenant_id == files.c.tenant_id) & (memories.c.id == files.c.memory_id)
    documents = tx.select(files, files.c.lineage).join(memories, of_document)
    stored = set(tx.column(documents.where(files.c.owner == owner, one_of(files.c.lineage, named))))
    stored.update(slot.id for slot in slots.values() if slot.state == "stored")
    mine = (suppressions.c.owner == owner, one_of(suppressions.c.lineage, here.values()))
    same = one_of(suppressions.c.digest, [one.line.digest for one in batch])
    known = {(row.lineage, row.digest) for row in tx.all(tx.select(suppressions).where(*mine, same))}
    rows = []
    for number, line, _ in batch:
        lineage = here[line.lineage]
        if (lineage, line.digest) in known:
            progress.existing += 1
        elif lineage in stored:
            # It would take text out at the memory's next edit.
            progress.conflict(number, _STILL_HERE.format("suppressed", "forget_memory"))
        else:
            known.add((lineage, line.digest))
            rows.append({"owner": owner, "lineage": lineage, "digest": line.digest, "key": bytes.fromhex(line.key)})
            progress.add(line)
    tx.insert(suppressions, rows)


def store_conversations(
    change: Change, progress: Progress, owner: str, batch: Sequence[Numbered[Conversation]]
) -> None:
    tx = change.tx
    named = (conversations.c.owner == owner, one_of(conversations.c.id, [one.line.id for one in batch]))
    keys = {row.id: row.key for row in tx.all(tx.select(conversations).where(*named))}
    rows = []
    for _, line, _ in batch:
        key = bytes.fromhex(line.key)
        if line.id not in keys:
            keys[line.id] = key
            rows.append(structs.asdict(line) | {"owner": owner, "key": key})
            progress.add(line)
            continue
        progress.existing += 1
        if keys[line.id] != key:
            if not progress.rekeyed:
                progress.warnings.append(
                    "Some conversations have the id of one that was begun here. Their turns come after its own."
                )
            progress.rekeyed.add((owner, line.id))
    if rows:
        numbers = take_numbers(tx, len(rows))
        tx.insert(conversations, [row | {"number": one} for row, one in zip(rows, numbers, strict=True)])


def store_erased_turns(change: Change, progress: Progress, owner: str, batch: Sequence[Numbered[ErasedTurn]]) -> None:
    turns = Turns(change, progress, owner, ((one.line.conversation_id, one.line.turn) for one in batch))
    for number, line, _ in batch:
        name, turn = line.conversation_id, structs.replace(line.turn, erased=True)
        if turns.was_erased(name, turn):
            progress.existing += 1
        elif turns.is_rekeyed(name) or turns.mark_at(name, turn):
            progress.conflict(number, "the conversation here has other turns, so resending this one would store it.")
        else:
            turns.place(name, turn)
            progress.add(line)
    turns.save()


def store_absent_files(change: Change, progress: Progress, owner: str, batch: Sequence[Numbered[AbsentFile]]) -> None:
    tx = change.tx
    named = (files.c.owner == owner, one_of(files.c.lineage, [one.line.lineage for one in batch]))
    known = set(tx.column(tx.select(files, files.c.lineage).where(*named)))
    slots = find_slots(change, owner, (one.line.memory_id for one in batch))
    rows = []
    for _, line, _ in batch:
        if line.lineage in known:
            progress.existing += 1
            continue
        known.add(line.lineage)
        slot = slots.get(line.memory_id or "")
        place = {"owner": owner, "lineage": line.lineage, "source_digest": line.source_digest}
        memory_id = slot.id if slot and slot.state == "erased" else None
        rows.append(structs.asdict(line.file) | place | {"memory_id": memory_id})
        progress.add(line)
    tx.insert(files, rows)
