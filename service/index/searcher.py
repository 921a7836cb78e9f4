"""Gathers a question's matches: from the index, or by a scan of SQL when the index cannot be trusted."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta

from service.adapters.embedding.embedder import Embedder
from service.adapters.embedding.model import TextRejected
from service.adapters.vectors.clusters import Clusters
from service.adapters.vectors.index import Arm, CollectionMissing, Dense, Where
from service.index.collections import OtherModel
from service.index.points import sparse_of, where_of
from service.index.scanning import MOST_SCANNED, scan
from service.language.ranking.evidence import Arms
from service.language.ranking.matching import FULL_ARM
from service.language.ranking.question import Question
from service.language.text.units import count_tokens
from service.store.candidates import load_newest
from service.store.collections import CollectionRow, load_collections
from service.store.selection import Selection
from tenants.caching import BriefCache
from tenants.charging import charge
from tenants.clock import Clock
from tenants.database.transaction import Database
from tenants.errors import Unavailable
from tenants.pacing import in_thread
from tenants.tenant import Tenant
from tenants.turns import Turns

log = logging.getLogger(__name__)

_DEADLINE_SECONDS = 2.0


@dataclass(frozen=True, slots=True)
class Gathered:
    arms: Arms
    # Why the index was not used, if it was not.
    degraded: str | None = None
    vector: Dense | None = None


class Searcher:
    def __init__(self, database: Database, index: Clusters, embedder: Embedder, clock: Clock) -> None:
        self._database = database
        self._index = index
        self._embedder = embedder
        self._live: BriefCache[bytes, CollectionRow | None] = BriefCache(clock, timedelta(seconds=5))
        # A scan is CPU-bound, so more at a time would only hold their rows in memory for longer.
        self._scanning = Turns(2, per_tenant=1, per_user=1)

    async def gather(
        self,
        tenant: Tenant,
        selection: Selection,
        question: Question,
        spent: Sequence[int] = (),
        vector: Dense | None = None,
        depth: int = FULL_ARM,
    ) -> Gathered:
        """Leaves out the `spent` keys. `vector` is the question's, if it is known."""
        reason = None
        for attempt in range(2):
            if (collection := await self.live_collection(tenant)) is None:
                break
            try:
                async with asyncio.timeout(_DEADLINE_SECONDS):
                    return await self._ask_index(tenant, collection, selection, question, depth, vector, spent)
            except TimeoutError:
                reason = "The embedding model or the vector index did not answer in time."
            except (CollectionMissing, OtherModel) as error:
                # A rebuild may just have replaced the collection.
                reason = error.detail
                self._live.forget(tenant.secret)
                if not attempt:
                    continue
            except (Unavailable, TextRejected) as error:
                reason = error.detail
            log.warning("A search of tenant %s was degraded: %s", tenant.id, reason)
            break
        return await self._scan(tenant, selection, question, depth, set(spent), reason)

    async def live_collection(self, tenant: Tenant) -> CollectionRow | None:
        async def read() -> CollectionRow | None:
            live = (await self._database.read(tenant.id, load_collections, quick=True)).get("live")
            return live if live is not None and live.created else None

        return await self._live.get(tenant.secret, read)

    async def _ask_index(
        self,
        tenant: Tenant,
        collection: CollectionRow,
        selection: Selection,
        question: Question,
        depth: int,
        vector: Dense | None,
        spent: Sequence[int],
    ) -> Gathered:
        profile = await self._embedder.profile()
        if not collection.fits(profile):
            raise OtherModel(collection, profile)
        embedding = self._embedder.query(question.text) if vector is None else None
        if embedding:
            charge("embedding_tokens", count_tokens(question.text))
        try:
            # The keyword arm runs while the model works, so it adds nothing to the wait.
            await asyncio.sleep(0)
            where = replace(where_of(tenant, selection), except_keys=tuple(spent))
            terms = sparse_of(tenant, question.terms)
            keyword = (await self._index.search(collection.name, [Arm(terms, where, depth)]))[0] if terms else []
            vector = await embedding if embedding else vector
        finally:
            if embedding and not embedding.cancel():
                with suppress(asyncio.CancelledError):
                    embedding.exception()
        assert vector is not None
        wheres = [where, replace(where, days=question.period)] if question.period else [where]
        dense, *dated = await self._index.search(collection.name, [Arm(vector, among, depth) for among in wheres])
        on_shelves = dense
        if len(dense) < FULL_ARM and where != Where(where.shelves):
            # A keyword's score depends on how much the shelves hold, and not on how much of that the filters leave.
            (on_shelves,) = await self._index.search(collection.name, [Arm(vector, Where(where.shelves), FULL_ARM)])
        chunks, calibration = len(on_shelves) if len(on_shelves) < FULL_ARM else 0, profile.calibration
        arms = Arms(
            dense, keyword, dated[0] if dated else [], calibration.unrelated_cosine, chunks, calibration.blur(vector)
        )
        return Gathered(arms, None, vector)

    async def _scan(
        self,
        tenant: Tenant,
        selection: Selection,
        question: Question,
        depth: int,
        spent: set[int],
        reason: str | None,
    ) -> Gathered:
        async with self._scanning.take(tenant.id):
            rows = await self._database.read(tenant.id, lambda tx: load_newest(tx, selection, MOST_SCANNED))
            arms = await in_thread(lambda: scan(rows, question.terms), brief=True)
        if reason is None and rows:
            reason = "Nothing of this tenant has been indexed yet."
        kept = [match for match in arms.keyword if match.key not in spent]
        degraded = reason and f"{reason} Only the newest {MOST_SCANNED} chunks were searched, and only by keyword."
        return Gathered(arms._replace(keyword=kept[:depth]), degraded)
