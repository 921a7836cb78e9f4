import heapq
import json
from datetime import datetime
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, structs

from service.features.relationships.kinds import read_type
from service.features.relationships.showing import Relationship, relationship_of
from service.operations.arguments import (
    AllUsers,
    Fraction,
    Limit,
    MemoryId,
    Name,
    Offset,
    OnlySpace,
    UserArguments,
    about,
)
from service.operations.call import Call
from service.operations.declaration import operation
from service.operations.filters import OnlyVisibility, ReadScope, scope_labels
from service.store.briefs import Brief, load_briefs
from service.store.links import LinkWithEnds, links_touching, newest_links
from service.store.reach import find_memory
from service.store.values import SHARED
from tenants.database.transaction import Transaction


class GetRelated(UserArguments, kw_only=True):
    memory_id: MemoryId
    relationship_types: Annotated[
        Annotated[list[Name], Meta(min_length=1, max_length=35)] | None, about("Follow only links of these types.")
    ] = None
    max_depth: Annotated[int, Meta(ge=1, le=5, description="How many links to follow in a row.")] = 2
    limit: Limit = 100


class Related(Brief):
    """A memory, and the link by which it was reached."""

    depth: int
    direction: Literal["outgoing", "incoming"]
    relationship: Relationship


class RelatedMemories(Struct):
    related: list[Related]
    truncated: bool


class GetLowConfidence(UserArguments, kw_only=True):
    threshold: Annotated[Fraction, about("Report links whose confidence is below this.")] = 0.3
    limit: Limit = 20
    offset: Offset = 0
    scope: ReadScope = None
    visibility: OnlyVisibility = None
    space: OnlySpace = None
    all_users: AllUsers = False


class DoubtfulLink(Struct):
    """`last_accessed` is null if no search has ever returned either end."""

    id: str
    relationship_type: str
    confidence: float
    last_accessed: datetime | None
    from_memory: Brief
    to_memory: Brief


class LowConfidence(Struct):
    relationships: list[DoubtfulLink]
    total: int
    threshold: float
    suggestions: list[str]


_SUGGESTIONS = [
    "Check each link against what you know now. get_memory shows either end whole.",
    "If it still holds, call boost_memento_confidence or adjust_memento_confidence with its relationship_id.",
    "If it is wrong, call delete_memento_relationship.",
    "If a memory is out of date, call remember with `supersedes`, or forget to archive it.",
]


@operation("GET /memories/{memory_id}/related", "read")
async def get_related_mementos(call: Call, arguments: GetRelated) -> RelatedMemories:
    """Follow a memory's links in both directions, nearest first. Use it after a search hit, to find its causes,
    its fixes or what depends on it.
    """
    kinds = [read_type(written, "relationship_types") for written in arguments.relationship_types or ()]

    def walk(tx: Transaction) -> RelatedMemories:
        start = find_memory(tx, call.access.reach, arguments.memory_id)
        # Even for an unbound caller, a walk never passes through a shared memory into another user's.
        owners = call.access.reach.owners or (start.owner, SHARED)
        reached: dict[str, tuple[int, LinkWithEnds]] = {}
        frontier = [start.id]
        for depth in range(1, arguments.max_depth + 1):
            if not frontier or len(reached) > arguments.limit:
                break
            links = links_touching(tx, frontier, owners, kinds)
            frontier = []
            for link in sorted(links, key=lambda link: -link.strength * link.confidence_on(call.now)):
                for end in {link.from_memory_id, link.to_memory_id} - {start.id} - reached.keys():
                    reached[end] = depth, link
                    frontier.append(end)
        shown = list(reached.items())[: arguments.limit]
        briefs = load_briefs(tx, dict(shown))
        related = [
            Related(
                **structs.asdict(briefs[end]),
                depth=depth,
                direction="outgoing" if link.to_memory_id == end else "incoming",
                relationship=relationship_of(link, call.now),
            )
            for end, (depth, link) in shown
        ]
        return RelatedMemories(related, len(reached) > len(shown))

    return await call.read(walk)


def _as_report(reply: dict[str, Any]) -> str:
    def end(side: str, memory: dict[str, Any]) -> str:
        # As JSON strings, so that stored text stays on its line.
        title, summary = (json.dumps(memory[name], ensure_ascii=False) for name in ("title", "summary"))
        about_it = f"{memory['type']}, importance {memory['importance']:g}, memory_id {memory['id']}"
        return f"   {side}: {title if memory['title'] else 'untitled'} ({about_it})\n     {summary}"

    links = reply["relationships"]
    if not links:
        return "\n".join([f"No link has a confidence below {reply['threshold']:g}.", *reply["warnings"]])
    entries = [
        f"{number}. {link['relationship_type']}, confidence {link['confidence']:.2f}, last accessed "
        f"{link['last_accessed'] or 'never'}, relationship_id {link['id']}\n"
        f"{end('From', link['from_memory'])}\n{end('To', link['to_memory'])}"
        for number, link in enumerate(links, 1)
    ]
    opening = f"Links with a confidence below {reply['threshold']:g}, lowest first ({len(links)} of {reply['total']}):"
    advice = "\n".join(["What to do next:", *(f"- {suggestion}" for suggestion in reply["suggestions"])])
    return "\n\n".join([opening, *entries, advice, *reply["warnings"]])


@operation("GET /relationships/low-confidence", "read", as_text=_as_report)
async def get_low_confidence_mementos(call: Call, arguments: GetLowConfidence) -> LowConfidence:
    """Report the links that have faded or were marked doubtful, lowest first, with both ends and what to do next.
    Use it now and then to review what may be out of date. Reading it does not count as using them.
    """
    owners = call.access.owners_to_read(arguments.visibility, arguments.all_users)
    labels = scope_labels(call, arguments.scope)

    def report(tx: Transaction) -> LowConfidence:
        links = newest_links(tx, owners, labels)
        low = tx.compute(lambda: [link for link in links if link.confidence_on(call.now) < arguments.threshold])
        lowest = heapq.nsmallest(
            arguments.offset + arguments.limit,
            low,
            key=lambda link: (link.confidence_on(call.now), link.confidence_at, link.id),
        )[arguments.offset :]
        briefs = load_briefs(tx, {end for link in lowest for end in (link.from_memory_id, link.to_memory_id)})
        doubtful = [
            DoubtfulLink(
                link.id,
                link.relationship_type,
                round(link.confidence_on(call.now), 6),
                link.last_accessed,
                briefs[link.from_memory_id],
                briefs[link.to_memory_id],
            )
            for link in lowest
        ]
        return LowConfidence(doubtful, len(low), arguments.threshold, _SUGGESTIONS if low else [])

    return await call.read(report)


OPERATIONS = [get_related_mementos, get_low_confidence_mementos]
