import uuid
from typing import Annotated, Any

from msgspec import Meta, Struct

from service.features.relationships.kinds import RELATIONSHIP_TYPES, SYMMETRIC, read_type
from service.operations.arguments import TIME_FORMS, Fraction, MemoryId, Name, Reason, Time, WriteArguments, about
from service.operations.call import Call
from service.operations.declaration import operation
from service.operations.times import read_time
from service.store.change import Change, EventType
from service.store.links import (
    Relationship,
    confidence_of,
    find_link,
    links_touching,
    relationship_of,
    relationships,
    select_links,
)
from service.store.reach import find_memories, find_memory
from service.store.tables import SHARED
from tenants.database.schema import one_of
from tenants.database.transaction import Record, Transaction
from tenants.errors import Conflict, Invalid


class CreateRelationship(WriteArguments, kw_only=True):
    from_memory_id: MemoryId
    to_memory_id: MemoryId
    relationship_type: Annotated[Name, about(f"In any letter case, one of: {', '.join(RELATIONSHIP_TYPES)}.")]
    strength: Annotated[Fraction, about("How closely they are tied.")] = 0.5
    confidence: Annotated[Fraction, about("How sure the link is. It fades by 5% a month while unused.")] = 0.8
    context: Annotated[str, Meta(max_length=10_000, description="When or why the link holds.")] | None = None
    created_at: Annotated[Time | None, about(f"When the link was first known; now by default. {TIME_FORMS}")] = None


class OnRelationship(WriteArguments, kw_only=True):
    relationship_id: Name


class AdjustConfidence(OnRelationship, kw_only=True):
    new_confidence: Fraction
    reason: Reason | None = None


class BoostConfidence(WriteArguments, kw_only=True):
    memory_id: Annotated[Name | None, about("Boost every link of this memory.")] = None
    relationship_id: Annotated[Name | None, about("Boost this link alone.")] = None
    boost_amount: Fraction = 0.1
    reason: Reason | None = None


class Unlinked(Struct):
    relationship_id: str


class Boosted(Struct):
    relationships: list[Relationship]


@operation("POST /relationships", "write")
async def create_memento_relationship(call: Call, arguments: CreateRelationship) -> Relationship:
    """Link two memories of one user, such as a fix that SOLVES a problem or a fact that CONTRADICTS another. Use it
    when knowing one should lead to the other. Repeating a link returns the existing one unchanged.
    """
    kind = read_type(arguments.relationship_type, "relationship_type")
    ends = [arguments.from_memory_id, arguments.to_memory_id]
    if ends[0] == ends[1]:
        raise Invalid("`from_memory_id` and `to_memory_id` are the same. A memory cannot be linked to itself.")
    created_at = read_time(arguments.created_at, call.tenant.zone, "created_at") or call.now

    def link(change: Change) -> str:
        tx = change.tx
        users = {row.owner for row in find_memories(tx, call.reach, ends, to_change=True)} - {SHARED}
        if len(users) > 1:
            raise Invalid("`from_memory_id` and `to_memory_id` belong to different users. A link never crosses users.")
        if (existing := find_same(tx, ends, kind)) is not None:
            call.warnings.append(
                "This link existed, and is unchanged. adjust_memento_confidence changes its confidence."
            )
            return existing
        if kind not in SYMMETRIC and leads_to(tx, ends[1], ends[0], kind, users | {SHARED}):
            raise Conflict(
                "circular_relationship",
                f"`to_memory_id` already leads to `from_memory_id` by {kind}, so this link would close a circle. "
                "Delete the link that is wrong, or use another type.",
            )
        link_id = str(uuid.uuid4())
        given = {
            name: getattr(arguments, name)
            for name in ("from_memory_id", "to_memory_id", "strength", "confidence", "context")
        }
        made = {"id": link_id, "owner": users.pop() if users else SHARED, "relationship_type": kind}
        tx.insert(relationships, [given | made | {"created_at": created_at, "confidence_at": created_at}])
        _record(change, "linked", find_link(tx, call.reach, link_id), confidence=arguments.confidence)
        return link_id

    return await _read_link(call, await call.commit(link, str))


@operation("DELETE /relationships/{relationship_id}", "delete")
async def delete_memento_relationship(call: Call, arguments: OnRelationship) -> Unlinked:
    """Remove a link that is wrong or no longer holds. Both memories stay as they are."""

    def unlink(change: Change) -> Unlinked:
        link = _find_to_change(call, change.tx, arguments.relationship_id)
        change.tx.delete(relationships, relationships.c.id == link.id)
        _record(change, "unlinked", link)
        return Unlinked(link.id)

    return await call.commit(unlink, Unlinked)


@operation("POST /relationships/{relationship_id}/confidence", "write")
async def adjust_memento_confidence(call: Call, arguments: AdjustConfidence) -> Relationship:
    """Set a link's confidence after you have checked it, and restart its decay. Use it to lower a doubtful link or
    to restore one that still holds. The earlier value and the reason are kept in the timeline.
    """

    def adjust(change: Change) -> str:
        link = _find_to_change(call, change.tx, arguments.relationship_id)
        return _set_confidence(change, link, arguments.new_confidence, arguments.reason)

    return await _read_link(call, await call.commit(adjust, str))


@operation("POST /relationships/boost", "write", idempotent=False)
async def boost_memento_confidence(call: Call, arguments: BoostConfidence) -> Boosted:
    """Raise the confidence of one link, or of every link of a memory, up to 1. Use it when a memory has just proved
    right or useful.
    """

    def boost(change: Change) -> list[str]:
        return [
            _set_confidence(
                change, link, min(1.0, confidence_of(link, change.now) + arguments.boost_amount), arguments.reason
            )
            for link in _links_to_boost(call, change.tx, arguments)
        ]

    ids = await call.commit(boost, list[str])
    if not ids:
        call.warnings.append(
            "This memory has no links, and confidence belongs to links. update can raise its importance."
        )
    links = await call.read(lambda tx: tx.all(select_links(tx).where(one_of(relationships.c.id, ids))))
    return Boosted([relationship_of(link, call.now) for link in sorted(links, key=lambda link: link.created_at)])


def _links_to_boost(call: Call, tx: Transaction, arguments: BoostConfidence) -> list[Record]:
    if arguments.relationship_id is not None:
        link = _find_to_change(call, tx, arguments.relationship_id)
        if arguments.memory_id not in (None, link.from_memory_id, link.to_memory_id):
            raise Invalid("`memory_id` is at neither end of that relationship. Pass only one of the two.")
        return [link]
    if arguments.memory_id is None:
        raise Invalid("Pass `memory_id` or `relationship_id`.")
    memory = find_memory(tx, call.reach, arguments.memory_id, to_change=True)
    return [link for link in links_touching(tx, [memory.id]) if call.reach.sees(link.owner)]


def _find_to_change(call: Call, tx: Transaction, relationship_id: str) -> Record:
    link = find_link(tx, call.reach, relationship_id)
    call.reach.check_may_change(link.owner)
    return link


async def _read_link(call: Call, relationship_id: str) -> Relationship:
    return relationship_of(await call.read(lambda tx: find_link(tx, call.reach, relationship_id)), call.now)


def find_same(tx: Transaction, ends: list[str], kind: str) -> str | None:
    starts, targets = (ends, ends) if kind in SYMMETRIC else (ends[:1], ends[1:])
    between = (relationships.c.from_memory_id.in_(starts), relationships.c.to_memory_id.in_(targets))
    found: str | None = tx.value(
        tx.select(relationships, relationships.c.id).where(*between, relationships.c.relationship_type == kind)
    )
    return found


def leads_to(tx: Transaction, start: str, goal: str, kind: str, owners: set[str]) -> bool:
    onward = tx.select(relationships, relationships.c.to_memory_id).where(relationships.c.relationship_type == kind)
    onward = onward.where(relationships.c.owner.in_(owners))
    reached = onward.where(relationships.c.from_memory_id == start).cte(recursive=True)
    reached = reached.union(onward.join(reached, relationships.c.from_memory_id == reached.c.to_memory_id))
    return tx.first(reached.select().where(reached.c.to_memory_id == goal).limit(1)) is not None


def _set_confidence(change: Change, link: Record, confidence: float, reason: str | None) -> str:
    change.tx.update(relationships, relationships.c.id == link.id, confidence=confidence, confidence_at=change.now)
    previous = {"confidence": round(confidence_of(link, change.now), 6)}
    _record(change, "confidence_changed", link, confidence=round(confidence, 6), previous=previous, reason=reason)
    return str(link.id)


def _record(change: Change, event_type: EventType, link: Record, **detail: Any) -> None:
    named = {"relationship_id": link.id, "relationship_type": link.relationship_type}
    change.touched[link.id] = None
    change.record(event_type, link.owner, link.from_memory_id, related_id=link.to_memory_id, detail=named | detail)


OPERATIONS = [
    create_memento_relationship,
    delete_memento_relationship,
    adjust_memento_confidence,
    boost_memento_confidence,
]
