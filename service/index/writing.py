"""Makes the points of some chunks match SQL, in every collection that the tenant has."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from service.adapters.embedding.embedder import Embedder
from service.adapters.embedding.model import EmbedderUnavailable
from service.adapters.jobs import outbox
from service.adapters.vectors.clusters import Clusters, cluster_of
from service.adapters.vectors.index import Batch, CollectionMissing, Dense, IndexUnavailable
from service.index.collections import OtherModel, create_collection, plan_collection
from service.index.likeness import measure_likeness
from service.index.points import embedded_text_of, fields_of, point_of, same_text
from service.index.purging import is_purging, plan_purge
from service.index.reading import InContext
from service.language.text.units import count_tokens
from service.store.collections import CollectionRow, Stage, load_collections
from tenants.charging import charge, charging_user
from tenants.clock import Clock
from tenants.database.transaction import Database, Transaction
from tenants.registry import get_tenant
from tenants.tenant import Tenant


class Written(NamedTuple):
    failed: dict[int, Exception]
    collections: list[str]
    # Of a cluster that the tenant is leaving.
    outage: Exception | None


@dataclass(frozen=True)
class PointWriter:
    _database: Database
    _index: Clusters
    _embedder: Embedder
    _clock: Clock

    async def write(
        self, tenant: Tenant, stages: dict[Stage, CollectionRow], keys: list[int], chunks: list[InContext], lane: int
    ) -> Written:
        rows = [chunk.row for chunk in chunks]
        gone = sorted(set(keys) - {row.key for row in rows})
        if gone:
            await self._database.write(tenant.id, lambda tx: plan_purge(tx, self._clock()), lane=lane, durable=False)
        failed: dict[int, Exception] = {}
        # Deleting needs no model, so it is done even while nothing else can be.
        fillable: list[str] = []
        if rows and tenant.state != "deleting":
            try:
                stages = await self._prepare(tenant, stages)
                profile = await self._embedder.profile()
                fillable = [collection.name for _, collection in sorted(stages.items()) if collection.fits(profile)]
            except (EmbedderUnavailable, OtherModel) as error:
                failed = {row.key: error for row in rows}
        targets = {stage: collection.name for stage, collection in stages.items() if collection.created}
        moving, outage, source = len({cluster_of(name) for name in targets.values()}) > 1, None, None
        copying = len(fillable) == 2 and (moving or await self._database.read(tenant.id, is_purging, quick=True))
        for stage, name in sorted(targets.items()):
            try:
                failed |= await self._update(tenant, name, chunks if name in fillable else [], gone, source)
                source = name if copying else None
            except CollectionMissing:
                if stage == "next" or "next" not in stages:
                    raise
            except IndexUnavailable as error:
                if stage == "next" or not moving:
                    raise
                outage = error
        if fillable:
            indexed = [row for row in rows if row.key not in failed]
            await measure_likeness(self._database, self._index, tenant, fillable[-1], profile, indexed)
        return Written(failed, list(targets.values()), outage)

    async def _prepare(self, tenant: Tenant, stages: dict[Stage, CollectionRow]) -> dict[Stage, CollectionRow]:
        """See that the newest collection exists and is this model's."""
        profile = await self._embedder.profile()

        def plan(tx: Transaction) -> dict[Stage, CollectionRow]:
            if (current := get_tenant(tx)).state == "deleting":
                raise outbox.Later("The tenant is being deleted.")
            plan_collection(tx, current, "live", profile)
            return load_collections(tx)

        stages = stages or await self._database.write(tenant.id, plan)
        newest = stages.get("next") or stages["live"]
        if not newest.fits(profile):
            raise OtherModel(newest, profile)
        if newest.created:
            return stages
        await create_collection(self._database, self._index, tenant.id, newest)
        return await self._database.read(tenant.id, load_collections)

    async def _update(
        self, tenant: Tenant, name: str, chunks: Sequence[InContext], gone: list[int], source: str | None
    ) -> dict[int, Exception]:
        """Returns the chunks that could not be embedded. `source` is a collection that may have their vectors."""
        fields = {chunk.row.key: fields_of(tenant, chunk) for chunk in chunks}
        held = await self._index.imprints(name, list(fields)) if chunks else {}
        batch = Batch(delete=gone, relabel={key: new for key, new in fields.items() if held.get(key) == new.imprint})
        changed = {chunk.row.key: chunk for chunk in chunks if chunk.row.key not in batch.relabel}
        held = await self._index.imprints(source, list(changed)) if source and changed else held
        embedded = [key for key in changed if same_text(held.get(key, ""), fields[key].imprint)]
        vectors: dict[int, Dense | BaseException] = {}
        vectors |= await self._index.vectors(source or name, embedded) if embedded else {}
        fresh = {key: embedded_text_of(chunk) for key, chunk in changed.items() if key not in vectors}
        vectors.update(zip(fresh, await self._embedder.passages(list(fresh.values())), strict=True))
        for key, text in fresh.items():
            if not isinstance(vectors[key], BaseException):
                with charging_user(changed[key].row.user_id):
                    charge("embedding_tokens", count_tokens(text))
        failed: dict[int, Exception] = {}
        for number, (key, vector) in enumerate(vectors.items()):
            if isinstance(vector, Exception):
                failed[key] = vector
            elif isinstance(vector, BaseException):
                raise vector
            else:
                batch.put.append(point_of(tenant, changed[key], vector, fields[key]))
            if number % 8 == 7:
                # Searches get a turn between every few chunks.
                await asyncio.sleep(0)
        await self._index.apply(name, batch)
        return failed
