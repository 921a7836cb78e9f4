"""Links between memories, and how a link's confidence reads at a given time."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime

from msgspec import Struct, structs
from sqlalchemy import bindparam

from service.store.ageing import days_between
from service.store.ends import unexpired
from service.store.reach import Reach
from service.store.selection import carries
from service.store.tables import memories, relationships
from service.store.values import MemoryType, user_of
from tenants.database.schema import one_of
from tenants.database.transaction import Query, Transaction
from tenants.errors import NotFound

_MONTHLY_DECAY = 0.95
_FLOOR = 0.1
_PROTECTING_TAGS = frozenset({"no_decay", "critical", "security", "auth", "api_key", "password"})
_FROM_END, _TO_END = memories.alias("from_end"), memories.alias("to_end")
_OF_ENDS = [
    end.c[name].label(f"{end.name}_{name}") for end in (_FROM_END, _TO_END) for name in ("pinned", "type", "tags")
]


class LinkRow(Struct, frozen=True):
    id: str
    owner: str
    from_memory_id: str
    to_memory_id: str
    relationship_type: str
    strength: float
    confidence: float
    confidence_at: datetime
    created_at: datetime
    last_accessed: datetime | None
    context: str | None
    author: str | None


class LinkWithEnds(LinkRow, frozen=True):
    """With what is needed of both memories to tell whether the link fades."""

    from_end_pinned: bool
    from_end_type: MemoryType
    from_end_tags: list[str]
    to_end_pinned: bool
    to_end_type: MemoryType
    to_end_tags: list[str]

    def confidence_on(self, moment: datetime) -> float:
        return faded_confidence(self.confidence, 0 if self._protected else days_between(self.confidence_at, moment))

    @property
    def _protected(self) -> bool:
        if self.from_end_pinned or self.to_end_pinned or "permanent" in (self.from_end_type, self.to_end_type):
            return True
        return any(tag.lower() in _PROTECTING_TAGS for tag in self.from_end_tags + self.to_end_tags)


def faded_confidence(stored: float, days: float) -> float:
    return min(stored, max(_FLOOR, float(stored * _MONTHLY_DECAY ** (days / 30))))


def links_by_id(tx: Transaction, ids: Iterable[str]) -> list[LinkWithEnds]:
    return tx.rows(LinkWithEnds, _with_ends(tx).where(one_of(relationships.c.id, ids)))


def owners_of_links(tx: Transaction, ids: Iterable[str]) -> dict[str, str]:
    named = tx.select(relationships, relationships.c.id, relationships.c.owner).where(one_of(relationships.c.id, ids))
    return {row.id: row.owner for row in tx.all(named)}


def find_link(tx: Transaction, reach: Reach, relationship_id: str, *, to_change: bool = False) -> LinkWithEnds:
    link = tx.row(LinkWithEnds, _with_ends(tx).where(relationships.c.id == relationship_id))
    if link is None or not reach.sees(link.owner):
        raise NotFound(f"There is no relationship with the id {relationship_id!r}.")
    if to_change:
        reach.check_may_change(link.owner)
        tx.hold(link.owner)
    return link


def links_touching(
    tx: Transaction, memory_ids: Sequence[str], owners: Sequence[str] | None = None, kinds: Sequence[str] = ()
) -> list[LinkWithEnds]:
    """Oldest first. Of every owner and every kind, unless narrowed."""
    query = _with_ends(tx, owners)
    if kinds:
        query = query.where(relationships.c.relationship_type.in_(kinds))
    # Two queries, since each end has an index of its own.
    found = {
        link.id: link
        for end in (relationships.c.from_memory_id, relationships.c.to_memory_id)
        for link in tx.rows(LinkWithEnds, query.where(one_of(end, memory_ids)))
    }
    return sorted(found.values(), key=lambda link: (link.created_at, link.id))


def newest_links(
    tx: Transaction, owners: Sequence[str] | None, labels: Sequence[Sequence[str]], limit: int | None = None
) -> list[LinkWithEnds]:
    """Both ends must carry a label out of each group."""
    labelled = _with_ends(tx, owners).where(*carries(_FROM_END.c.labels, labels), *carries(_TO_END.c.labels, labels))
    return tx.rows(LinkWithEnds, labelled.order_by(relationships.c.created_at.desc(), relationships.c.id).limit(limit))


def find_same_link(tx: Transaction, start: str, goal: str, kind: str, *, either_way: bool) -> str | None:
    starts, goals = ([start, goal], [start, goal]) if either_way else ([start], [goal])
    between = (relationships.c.from_memory_id.in_(starts), relationships.c.to_memory_id.in_(goals))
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


def insert_link(tx: Transaction, link: LinkRow) -> None:
    tx.insert(relationships, [structs.asdict(link)])


def delete_link(tx: Transaction, link_id: str) -> None:
    tx.delete(relationships, relationships.c.id == link_id)


def set_confidence(tx: Transaction, link_id: str, confidence: float, now: datetime) -> None:
    tx.update(relationships, relationships.c.id == link_id, confidence=confidence, confidence_at=now)


def record_accesses(tx: Transaction, uses: Mapping[tuple[str, str], datetime]) -> None:
    """A search that returned either end fixes the confidence reached, and restarts its clock."""
    searchers: dict[str, list[tuple[str, datetime]]] = {}
    for (searcher, memory_id), at in uses.items():
        searchers.setdefault(memory_id, []).append((searcher, at))
    accesses = []
    for link in links_touching(tx, list(searchers)):
        at_ends = (*searchers.get(link.from_memory_id, ()), *searchers.get(link.to_memory_id, ()))
        # Another user's search of a shared end is no access of this user's link.
        if times := [at for searcher, at in at_ends if user_of(link.owner) in (searcher, None)]:
            at = max(times)
            reached = {"confidence": link.confidence_on(at), "confidence_at": max(at, link.confidence_at)}
            read = {"link": link.id, "was": link.confidence, "since": link.confidence_at}
            accesses.append({"last_accessed": at, **read, **reached})
    if accesses:
        named = (relationships.c.tenant_id == tx.tenant_id, relationships.c.id == bindparam("link"))
        # Its owner may have set it meanwhile, in another lane.
        as_read = (relationships.c.confidence == bindparam("was"), relationships.c.confidence_at == bindparam("since"))
        tx.run(relationships.update().where(*named, *as_read), accesses)


def _with_ends(tx: Transaction, owners: Sequence[str] | None = None) -> Query:
    query = tx.select(relationships, *relationships.c, *_OF_ENDS)
    for end, column in ((_FROM_END, relationships.c.from_memory_id), (_TO_END, relationships.c.to_memory_id)):
        query = query.join(end, (end.c.tenant_id == relationships.c.tenant_id) & (end.c.id == column))
        query = query.where(unexpired(end))
    return query if owners is None else query.where(relationships.c.owner.in_(owners))
