"""Hashes of the paragraphs that a memory may never hold again."""

import hashlib
from collections.abc import Iterable, Sequence

from msgspec import Struct, structs
from sqlalchemy import func

from service.store.rows import MemoryRow
from service.store.tables import suppressions
from tenants.database.schema import one_of
from tenants.database.transaction import Transaction, keep_existing
from tenants.hashing import keyed_hash

# Digests by the key that made them.
Hashes = dict[bytes, set[str]]


class SuppressionRow(Struct, frozen=True):
    owner: str
    lineage: str
    digest: str
    key: bytes


def lineage(memory_id: str, source: str | None, path: str | None) -> str:
    """What suppressions attach to: a document's path, which outlasts any one upload, or else the memory."""
    return memory_id if source is None else hashlib.sha256(f"{source}/{path}".encode()).hexdigest()


def load_suppressions(tx: Transaction, owner: str, lineages: Iterable[str]) -> dict[str, Hashes]:
    """By lineage. One that has none is left out."""
    found: dict[str, Hashes] = {}
    named = (suppressions.c.owner == owner, one_of(suppressions.c.lineage, lineages))
    for row in tx.rows(SuppressionRow, tx.select(suppressions).where(*named)):
        found.setdefault(row.lineage, {}).setdefault(row.key, set()).add(row.digest)
    return found


def suppressions_of(tx: Transaction, row: MemoryRow) -> Hashes:
    of_lineage = lineage(row.id, row.source, row.path)
    return load_suppressions(tx, row.owner, [of_lineage]).get(of_lineage, {})


def known_suppressions(
    tx: Transaction, owner: str, lineages: Iterable[str], digests: Iterable[str]
) -> list[SuppressionRow]:
    named = (one_of(suppressions.c.lineage, lineages), one_of(suppressions.c.digest, digests))
    return tx.rows(SuppressionRow, tx.select(suppressions).where(suppressions.c.owner == owner, *named))


def count_suppressions(tx: Transaction, rows: Sequence[MemoryRow]) -> dict[str, int]:
    """By memory id."""
    homes = {row.id: (row.owner, lineage(row.id, row.source, row.path)) for row in rows}
    home = suppressions.c.owner, suppressions.c.lineage
    counting = tx.select(suppressions, *home, func.count().label("total")).where(
        one_of(suppressions.c.owner, {owner for owner, _ in homes.values()}),
        one_of(suppressions.c.lineage, {of_lineage for _, of_lineage in homes.values()}),
    )
    totals = {(row.owner, row.lineage): row.total for row in tx.all(counting.group_by(*home))}
    return {memory_id: totals.get(its_home, 0) for memory_id, its_home in homes.items()}


def add_suppressions(tx: Transaction, rows: Iterable[SuppressionRow]) -> None:
    tx.insert(suppressions, [structs.asdict(row) for row in rows], keep_existing)


def is_suppressed(text: str, hashes: Hashes) -> bool:
    return any(keyed_hash(key, text) in digests for key, digests in hashes.items())
