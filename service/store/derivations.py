"""Which memory was drawn from which."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain

from service.store.change import Change
from service.store.tables import derivations
from tenants.database.schema import one_of
from tenants.database.transaction import Transaction, keep_existing


def sources_of(tx: Transaction, ids: Iterable[str]) -> dict[str, list[str]]:
    sources: dict[str, list[str]] = defaultdict(list)
    for row in tx.all(tx.select(derivations).where(one_of(derivations.c.memory_id, ids))):
        sources[row.memory_id].append(row.source_id)
    return sources


def heirs_of(tx: Transaction, ids: Iterable[str]) -> dict[str, list[str]]:
    """What was drawn from each of these."""
    heirs: dict[str, list[str]] = defaultdict(list)
    for row in tx.all(tx.select(derivations).where(one_of(derivations.c.source_id, ids))):
        heirs[row.source_id].append(row.memory_id)
    return heirs


def derived_only_from(tx: Transaction, ids: Sequence[str]) -> list[str]:
    """What would be left with no source if these went, however many steps away."""
    gone, newest, derived = set(ids), list(ids), []
    while newest:
        heirs = sources_of(tx, chain.from_iterable(heirs_of(tx, newest).values()))
        newest = [heir for heir, sources in heirs.items() if heir not in gone and gone >= set(sources)]
        gone.update(newest)
        derived += newest
    return derived


def add_derivations(change: Change, pairs: Iterable[tuple[str, str]]) -> None:
    """Each pair is a memory's id and its source's."""
    rows = [{"memory_id": memory_id, "source_id": source_id} for memory_id, source_id in pairs]
    change.tx.insert(derivations, rows, keep_existing)
    change.unsettled.update(row["memory_id"] for row in rows)


def drop_sources(change: Change, memory_id: str) -> None:
    change.tx.delete(derivations, derivations.c.memory_id == memory_id)
    change.unsettled.add(memory_id)


def drop_heirs(change: Change, ids: Iterable[str]) -> None:
    """What was drawn from these then stands or falls with its other sources."""
    drawn = derivations.c.tenant_id == change.tx.tenant_id, one_of(derivations.c.source_id, ids)
    change.unsettled.update(change.tx.column(derivations.delete().where(*drawn).returning(derivations.c.memory_id)))
