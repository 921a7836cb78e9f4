"""Pairs of similar semantic memories, measured when each is indexed, so that no report compares all with all."""

from collections.abc import Sequence

from sqlalchemy import BigInteger, Column, Double, ForeignKeyConstraint, Index

from service.adapters.embedding.embedder import ModelProfile
from service.adapters.vectors.index import Arm, VectorIndex
from service.index.points import where_of
from service.store.labels import label
from service.store.selection import Selection
from service.store.tables import chunks
from tenants.database.schema import one_of, tenant_table
from tenants.database.transaction import Database, Record, Transaction
from tenants.tenant import Tenant

# The share of the way from an unrelated cosine to 1: a cosine of 0.84 with the default model.
_LEAST_CLOSENESS = 0.83
_MOST_NEIGHBOURS = 10

likenesses = tenant_table(
    "likenesses",
    Column("lower_key", BigInteger, primary_key=True, autoincrement=False),
    Column("higher_key", BigInteger, primary_key=True, autoincrement=False),
    Column("cosine", Double, nullable=False),
    *(
        ForeignKeyConstraint(["tenant_id", end], ["chunks.tenant_id", "chunks.key"], ondelete="CASCADE")
        for end in ("lower_key", "higher_key")
    ),
    Index("likenesses_by_higher", "tenant_id", "higher_key"),
)


async def measure_likeness(
    database: Database,
    index: VectorIndex,
    tenant: Tenant,
    collection: str,
    profile: ModelProfile,
    rows: Sequence[Record],
) -> None:
    """`rows` are chunks that have just been indexed. A memory is compared by its first chunk."""
    mergeable = {
        row.key: row
        for row in rows
        if row.ordinal == 0
        and row.type == "semantic"
        and row.form != "document"
        and not (row.archived or row.valid_until)
    }
    if not mergeable:
        return
    vectors = await index.vectors(collection, list(mergeable))
    arms = [
        Arm(vector, where_of(tenant, _peers(tenant, mergeable[key])), _MOST_NEIGHBOURS + 1)
        for key, vector in vectors.items()
    ]
    least = profile.unrelated_cosine + _LEAST_CLOSENESS * (1 - profile.unrelated_cosine)
    pairs = {
        (min(key, match.key), max(key, match.key)): min(1.0, match.score)
        for key, matches in zip(vectors, await index.search(collection, arms), strict=True)
        for match in matches
        if match.key != key and match.score >= least
    }

    def store(tx: Transaction) -> None:
        for end in (likenesses.c.lower_key, likenesses.c.higher_key):
            tx.delete(likenesses, one_of(end, mergeable))
        named = one_of(chunks.c.key, {key for pair in pairs for key in pair})
        firsts = set(tx.column(tx.select(chunks, chunks.c.key).where(named, chunks.c.ordinal == 0)))
        kept = [
            {"lower_key": a, "higher_key": b, "cosine": cosine} for (a, b), cosine in pairs.items() if {a, b} <= firsts
        ]
        tx.insert(likenesses, kept)

    await database.write(tenant.id, store, durable=False)


def _peers(tenant: Tenant, row: Record) -> Selection:
    forms = tuple(label(tenant, "form", form) for form in ("note", "turn"))
    return Selection((row.owner,), ((label(tenant, "scope", row.scope),), (label(tenant, "type", "semantic"),), forms))
