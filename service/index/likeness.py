"""Pairs of similar semantic memories, measured when each is indexed, so that no report compares all with all."""

from collections.abc import Sequence

from service.adapters.embedding.embedder import ModelProfile
from service.adapters.vectors.clusters import Clusters
from service.adapters.vectors.index import Arm
from service.index.points import where_of
from service.store.chunks import IndexedRow
from service.store.labels import label
from service.store.likenesses import Likeness, replace_likenesses
from service.store.selection import Selection
from tenants.database.lanes import lane_of_all
from tenants.database.transaction import Database
from tenants.tenant import Tenant

# The share of the way from an unrelated cosine to 1: a cosine of 0.84 with the default model.
_LEAST_CLOSENESS = 0.83
_LEAST_LEAD = 0.15
_MOST_NEIGHBOURS = 10


async def measure_likeness(
    database: Database,
    index: Clusters,
    tenant: Tenant,
    collection: str,
    profile: ModelProfile,
    rows: Sequence[IndexedRow],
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
    unrelated, blur = profile.calibration.unrelated_cosine, profile.calibration.blur
    # Two texts that the model cannot read are alike to it, whatever they say.
    least = {
        key: max(unrelated + _LEAST_CLOSENESS * (1 - unrelated), unrelated + blur(vector) + _LEAST_LEAD)
        for key, vector in vectors.items()
    }
    pairs = {
        (min(key, match.key), max(key, match.key)): min(1.0, match.score)
        for key, matches in zip(vectors, await index.search(collection, arms), strict=True)
        for match in matches
        if match.key != key and match.score >= least[key]
    }
    measured = [Likeness(lower, higher, cosine) for (lower, higher), cosine in pairs.items()]
    lane = lane_of_all(row.owner for row in mergeable.values())
    await database.write(tenant.id, lambda tx: replace_likenesses(tx, mergeable, measured), lane=lane, durable=False)


def _peers(tenant: Tenant, row: IndexedRow) -> Selection:
    forms = tuple(label(tenant, "form", form) for form in ("note", "turn"))
    return Selection((row.owner,), ((label(tenant, "scope", row.scope),), (label(tenant, "type", "semantic"),), forms))
