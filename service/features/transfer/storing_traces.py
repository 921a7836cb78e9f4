"""Storing the lines that hold no text. None of them erases or changes what is here."""

from collections.abc import Sequence

from msgspec import structs

from service.features.transfer.format import AbsentFile, Conversation, Deletion, ErasedTurn, Suppression
from service.features.transfer.ids import find_slots
from service.features.transfer.progress import Numbered, Progress
from service.features.transfer.turns import Turns
from service.store.change import Change
from service.store.conversations import (
    ConversationRow,
    find_conversations,
    insert_conversations,
    take_conversation_numbers,
)
from service.store.documents import files_at, save_files
from service.store.memories import owners_by_id
from service.store.suppressions import SuppressionRow, add_suppressions, known_suppressions
from service.store.tombstones import ANYONE, TombstoneRow, add_tombstones, owner_digest

_STILL_HERE = "what it says was {} is still here, and an import erases nothing. Use {} if it should go."


def store_deletions(change: Change, progress: Progress, owner: str | None, batch: Sequence[Numbered[Deletion]]) -> None:
    """With no owner, the deletions are of users who had nothing left."""
    slots = find_slots(change, owner or "", (entry.line.memory_id for entry in batch))
    digest = ANYONE if owner is None else owner_digest(change.tenant, owner)
    if owner is None:
        stored = owners_by_id(change.tx, slots)
        for file_id, slot in slots.items():
            if slot.id != file_id:
                slot.state = "stored" if file_id in stored else "erased"
    graves = []
    for number, line, *_ in batch:
        slot = slots[line.memory_id]
        if slot.state == "stored":
            progress.conflict(number, _STILL_HERE.format("deleted", "delete_memory"))
        elif slot.state == "erased":
            progress.existing += 1
        else:
            slot.state = "erased"
            graves.append(TombstoneRow(slot.id, digest))
            progress.add(line)
    add_tombstones(change.tx, graves)


def store_suppressions(change: Change, progress: Progress, owner: str, batch: Sequence[Numbered[Suppression]]) -> None:
    tx, named = change.tx, {entry.line.lineage for entry in batch}
    slots = find_slots(change, owner, (name for name in named if "-" in name))
    here = {name: slots[name].id if name in slots else name for name in named}
    files = files_at(tx, owner, named)
    documents = owners_by_id(tx, [file.memory_id for file in files if file.memory_id])
    stored = {file.lineage for file in files if file.memory_id in documents}
    stored.update(slot.id for slot in slots.values() if slot.state == "stored")
    digests = [line.digest for _, line, *_ in batch]
    known = {(row.lineage, row.digest) for row in known_suppressions(tx, owner, here.values(), digests)}
    rows = []
    for number, line, *_ in batch:
        lineage = here[line.lineage]
        if (lineage, line.digest) in known:
            progress.existing += 1
        elif lineage in stored:
            # It would take text out at the memory's next edit.
            progress.conflict(number, _STILL_HERE.format("suppressed", "forget_memory"))
        else:
            known.add((lineage, line.digest))
            rows.append(SuppressionRow(owner, lineage, line.digest, bytes.fromhex(line.key)))
            progress.add(line)
    add_suppressions(tx, rows)


def store_conversations(
    change: Change, progress: Progress, owner: str, batch: Sequence[Numbered[Conversation]]
) -> None:
    tx = change.tx
    held = find_conversations(tx, owner, [line.id for _, line, *_ in batch])
    keys = {conversation_id: row.key for conversation_id, row in held.items()}
    new = []
    for _, line, *_ in batch:
        key = bytes.fromhex(line.key)
        if line.id not in keys:
            keys[line.id] = key
            new.append(line)
            progress.add(line)
            continue
        progress.existing += 1
        if keys[line.id] != key:
            if not progress.rekeyed:
                progress.warnings.append(
                    "Some conversations have the id of one that was begun here. Their turns come after its own."
                )
            progress.rekeyed.add((owner, line.id))
    if new:
        rows = [
            ConversationRow(number, owner, line.id, keys[line.id], line.turns_made, line.last_call, line.last_call_at)
            for line, number in zip(new, take_conversation_numbers(tx, len(new)), strict=True)
        ]
        insert_conversations(tx, rows)


def store_erased_turns(change: Change, progress: Progress, owner: str, batch: Sequence[Numbered[ErasedTurn]]) -> None:
    turns = Turns(change, progress, owner, ((entry.line.conversation_id, entry.line.turn) for entry in batch))
    for number, line, *_ in batch:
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
    known = {file.lineage for file in files_at(tx, owner, [line.lineage for _, line, *_ in batch])}
    slots = find_slots(change, owner, (entry.line.memory_id for entry in batch))
    rows = []
    for _, line, *_ in batch:
        if line.lineage in known:
            progress.existing += 1
            continue
        known.add(line.lineage)
        slot = slots.get(line.memory_id or "")
        memory_id = slot.id if slot and slot.state == "erased" else None
        rows.append(line.file.row(owner, line.lineage, line.source_digest, memory_id))
        progress.add(line)
    save_files(tx, rows)
