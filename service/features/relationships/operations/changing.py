import uuid
from typing import Annotated, Any

from msgspec import Struct

from service.features.relationships.kinds import RELATIONSHIP_TYPES, SYMMETRIC, read_type
from service.features.relationships.showing import Relationship, relationship_of
from service.operations.arguments import (
    TIME_FORMS,
    Fraction,
    LinkContext,
    MemoryId,
    Name,
    Reason,
    Time,
    WriteArguments,
    about,
)
from service.operations.call import Call
from service.operations.declaration import operation
from service.operations.times import read_time
from service.store.change import Change
from service.store.links import (
    LinkRow,
    LinkWithEnds,
    delete_link,
    find_link,
    find_same_link,
    insert_link,
    leads_to,
    links_by_id,
    links_touching,
    set_confidence,
)
from service.store.reach import find_memories, find_memory
from service.store.values import SHARED, EventType
from tenants.database.transaction import Transaction
from tenants.errors import Conflict, Invalid


class CreateRelationship(WriteArguments, kw_only=True):
    from_memory_id: MemoryId
    to_memory_id: MemoryId
    relationship_type: Annotated[Name, about(f"In any letter case, one of: {', '.join(RELATIONSHIP_TYPES)}.")]
    strength: Annotated[Fraction, about("How closely they are tied.")] = 0.5
    confidence: Annotated[Fraction, about("How sure the link is. It fades by 5% a month while unused.")] = 0.8
    context: Annotated[LinkContext, about("When or why the link holds.")] | None = None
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
        users = {row.owner for row in find_memories(tx, call.access.reach, ends, to_change=True)} - {SHARED}
        if len(users) > 1:
            raise Invalid(
                "`from_memory_id` and `to_memory_id` have different owners. A link never crosses users or spaces."
            )
        if (existing := find_same_link(tx, ends[0], ends[1], kind, either_way=kind in SYMMETRIC)) is not None:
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
        made = LinkRow(
            id=str(uuid.uuid4()),
            owner=(owner := users.pop() if users else SHARED),
            author=change.author_in(owner),
            from_memory_id=arguments.from_memory_id,
            to_memory_id=arguments.to_memory_id,
            relationship_type=kind,
            strength=arguments.strength,
            confidence=arguments.confidence,
            confidence_at=created_at,
            created_at=created_at,
            last_accessed=None,
            context=arguments.context,
        )
        insert_link(tx, made)
        _record(change, "linked", made, confidence=arguments.confidence)
        return made.id

    return await _read_link(call, await call.commit(link, str))


@operation("DELETE /relationships/{relationship_id}", "delete")
async def delete_memento_relationship(call: Call, arguments: OnRelationship) -> Unlinked:
    """Remove a link that is wrong or no longer holds. Both memories stay as they are."""

    def unlink(change: Change) -> Unlinked:
        link = find_link(change.tx, call.access.reach, arguments.relationship_id, to_change=True)
        delete_link(change.tx, link.id)
        _record(change, "unlinked", link)
        return Unlinked(link.id)

    return await call.commit(unlink, Unlinked)


@operation("POST /relationships/{relationship_id}/confidence", "write")
async def adjust_memento_confidence(call: Call, arguments: AdjustConfidence) -> Relationship:
    """Set a link's confidence after you have checked it, and restart its decay. Use it to lower a doubtful link or
    to restore one that still holds. The earlier value and the reason are kept in the timeline.
    """

    def adjust(change: Change) -> str:
        link = find_link(change.tx, call.access.reach, arguments.relationship_id, to_change=True)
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
                change, link, min(1.0, link.confidence_on(change.now) + arguments.boost_amount), arguments.reason
            )
            for link in _links_to_boost(call, change.tx, arguments)
        ]

    ids = await call.commit(boost, list[str])
    if not ids:
        call.warnings.append(
            "This memory has no links, and confidence belongs to links. update can raise its importance."
        )
    links = [link for link in await call.read(lambda tx: links_by_id(tx, ids)) if call.access.reach.sees(link.owner)]
    return Boosted([relationship_of(link, call.now) for link in sorted(links, key=lambda link: link.created_at)])


def _links_to_boost(call: Call, tx: Transaction, arguments: BoostConfidence) -> list[LinkWithEnds]:
    if arguments.relationship_id is not None:
        link = find_link(tx, call.access.reach, arguments.relationship_id, to_change=True)
        if arguments.memory_id not in (None, link.from_memory_id, link.to_memory_id):
            raise Invalid("`memory_id` is at neither end of that relationship. Pass only one of the two.")
        return [link]
    if arguments.memory_id is None:
        raise Invalid("Pass `memory_id` or `relationship_id`.")
    memory = find_memory(tx, call.access.reach, arguments.memory_id, to_change=True)
    return [link for link in links_touching(tx, [memory.id]) if call.access.reach.sees(link.owner)]


async def _read_link(call: Call, relationship_id: str) -> Relationship:
    return relationship_of(await call.read(lambda tx: find_link(tx, call.access.reach, relationship_id)), call.now)


def _set_confidence(change: Change, link: LinkWithEnds, confidence: float, reason: str | None) -> str:
    set_confidence(change.tx, link.id, confidence, change.now)
    previous = {"confidence": round(link.confidence_on(change.now), 6)}
    _record(change, "confidence_changed", link, confidence=round(confidence, 6), previous=previous, reason=reason)
    return link.id


def _record(change: Change, event_type: EventType, link: LinkRow, **detail: Any) -> None:
    named = {"relationship_id": link.id, "relationship_type": link.relationship_type}
    change.touched[link.id] = None
    ends, author = (link.from_memory_id, link.to_memory_id), change.author_in(link.owner)
    change.record(event_type, link.owner, ends[0], related_id=ends[1], detail=named | detail, author=author)


OPERATIONS = [
    create_memento_relationship,
    delete_memento_relationship,
    adjust_memento_confidence,
    boost_memento_confidence,
]
