"""Storing imported links and history. Both need their memories to be here, and to be their owner's."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
from msgspec import UNSET

from service.features.relationships.kinds import SYMMETRIC
from service.features.transfer.format import Detail, Event, Relationship
from service.features.transfer.ids import alias, find_link_ids, find_slots
from service.features.transfer.progress import Numbered, Progress
from service.features.transfer.storing_memories import holds_suppressed
from service.store.change import Change
from service.store.history import add_history_sizes, count_events_at, events_of_type
from service.store.links import LinkRow, find_same_link, insert_link, leads_to
from service.store.memories import memories_by_id
from service.store.suppressions import lineage, load_suppressions
from service.store.values import SHARED


class _Ends:
    """Only a whole tenant's file may tie a user's memory to a shared one."""

    def __init__(self, change: Change, progress: Progress, owner: str, file_ids: Iterable[str | None]) -> None:
        self._progress = progress
        self._own = find_slots(change, owner, file_ids)
        elsewhere = [file_id for file_id, slot in self._own.items() if slot.state == "free" and progress.whole_tenant]
        self._shared = find_slots(change, SHARED, elsewhere) if elsewhere else {}
        self.own_ids = [slot.id for slot in self._own.values() if slot.state == "stored"]
        self.ids = self.own_ids + [slot.id for slot in self._shared.values() if slot.state == "stored"]

    def find(self, number: int, *file_ids: str | None) -> list[str] | None:
        """None, and counted, if the line must be left out."""
        slots = [self._shared.get(file_id) or self._own[file_id] for file_id in file_ids if file_id is not None]
        if any(slot.state == "erased" for slot in slots):
            self._progress.withheld += 1
        elif any(slot.state == "free" for slot in slots) or not any(slot.id in self.own_ids for slot in slots):
            self._progress.conflict(number, "it is about a memory that its owner does not have here.")
        else:
            return [slot.id for slot in slots]
        return None


def store_relationships(
    change: Change, progress: Progress, owner: str, batch: Sequence[Numbered[Relationship]]
) -> None:
    tx = change.tx
    named = (end for _, line, *_ in batch for end in (line.from_memory_id, line.to_memory_id))
    ends, slots = (
        _Ends(change, progress, owner, named),
        find_link_ids(change, owner, (entry.line.id for entry in batch)),
    )
    removals = events_of_type(tx, ends.ids, "unlinked")
    # A suppression wipes an event's detail. It then stands for any link between the two.
    unlinked = {(event.memory_id, event.related_id, (event.detail or {}).get("relationship_id")) for event in removals}
    for number, line, *_ in batch:
        if (found := ends.find(number, line.from_memory_id, line.to_memory_id)) is None:
            continue
        (start, goal), slot, kind = found, slots[line.id], line.relationship_type
        if slot.state == "stored" or find_same_link(tx, start, goal, kind, either_way=kind in SYMMETRIC) is not None:
            progress.existing += 1
        elif any(
            (start, goal, link_id) in unlinked for link_id in (None, line.id, alias(change.tenant, owner, line.id))
        ):
            progress.withheld += 1
        elif start == goal or (kind not in SYMMETRIC and leads_to(tx, goal, start, kind, {owner, SHARED})):
            progress.conflict(number, "with the links that are here, it would close a circle.")
        else:
            link = LinkRow(
                id=slot.id,
                owner=owner,
                author=change.author_in(owner, line.author),
                from_memory_id=start,
                to_memory_id=goal,
                relationship_type=kind,
                strength=line.strength,
                confidence=line.confidence,
                confidence_at=line.confidence_at,
                created_at=line.created_at,
                last_accessed=line.last_accessed,
                # It may quote text that has been suppressed here.
                context=line.context if progress.outdated.isdisjoint(found) else None,
            )
            insert_link(tx, link)
            slot.state = "stored"
            change.touched[slot.id] = None
            progress.add(line, len(link.context or ""))


def store_events(change: Change, progress: Progress, owner: str, batch: Sequence[Numbered[Event]]) -> None:
    tx, lines = change.tx, [entry.line for entry in batch]
    ends = _Ends(change, progress, owner, (end for line in lines for end in (line.memory_id, line.related_id)))
    named = (line.detail.relationship_id for line in lines if line.detail)
    links = find_link_ids(change, owner, (link_id for link_id in named if link_id is not UNSET))
    held = count_events_at(tx, ends.ids, {line.at for line in lines})
    lineages = {row.id: lineage(row.id, row.source, row.path) for row in memories_by_id(tx, ends.ids, expired_too=True)}
    suppressed = load_suppressions(tx, owner, list(lineages.values()))
    sizes: Counter[str] = Counter()
    for number, line, *_ in batch:
        if (found := ends.find(number, line.memory_id, line.related_id)) is None:
            continue
        memory_id, related_id = found[0], None if line.related_id is None else found[1]
        key = (memory_id, related_id, line.event_type, line.at)
        if held[key] > line.repeat:
            progress.existing += 1
            continue
        held[key] += 1
        detail, metered = None, 0
        if line.detail is not None and progress.outdated.isdisjoint(found):
            detail = _as_stored(line.detail)
            if line.detail.relationship_id is not UNSET:
                detail["relationship_id"] = links[line.detail.relationship_id].id
            previous = detail.get("previous", {})
            hashes = suppressed.get(lineages[memory_id])
            if hashes and holds_suppressed(previous.get("content", ""), hashes):
                detail = None
            elif previous.keys() - {"confidence"}:
                metered = len(msgspec.json.encode(previous))
                sizes[memory_id] += metered
        author = change.author_in(owner, line.author) if detail else None
        change.record(
            line.event_type, owner, memory_id, related_id=related_id, detail=detail, at=line.at, author=author
        )
        progress.add(line, len(msgspec.json.encode(detail)) - metered if detail else 0)
    change.write_events()
    add_history_sizes(change, sizes)


def _as_stored(detail: Detail) -> dict[str, Any]:
    stored: dict[str, Any] = msgspec.to_builtins(detail)
    if "text" in stored.get("previous", ()):
        stored["previous"]["content"] = stored["previous"].pop("text")
    return stored
