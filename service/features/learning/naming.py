"""The background job in which a language model adds the entities that the rules missed, and corrects their types."""

import asyncio
import re
from collections.abc import Callable, Iterator, Sequence
from datetime import timedelta
from typing import Any

from msgspec import Struct

from service.adapters.chat import LanguageModel, ModelFailed
from service.adapters.jobs import outbox
from service.adapters.jobs.outbox import Job
from service.adapters.jobs.worker import JobKind, postpone
from service.language.entities.finder import MAX_LENGTH, Entity, EntityType, entity_key
from service.store.mentions import mention_row, mentions
from service.store.tables import chunks, memories
from tenants.clock import Clock
from tenants.database.schema import one_of
from tenants.database.transaction import Database, Record, Transaction
from tenants.registry import get_tenant
from tenants.tenant import Tenant

_BATCH_SIZE = 16
# Longer than the longest time that a model may be given to answer.
_LEASE = timedelta(minutes=5)
_MOST_NAMES = 300
_TYPES: dict[str, EntityType] = {"person": "person", "project": "project"}
_INSTRUCTIONS = (
    "List the named people, projects and things (places, organisations, products, technologies) in the passages. "
    "Copy each name exactly as it is written there. Its `type` is person, project or thing. "
    "Leave out pronouns, dates and common nouns."
)
# Scripts from Thai on are mostly written without spaces, so there a name may touch other letters.
_SPACED_LETTER = r"[^\W\u0e00-\U0010ffff]"


class _Named(Struct):
    name: str
    type: str = "thing"


class _Names(Struct):
    entities: list[_Named] = []


def entity_job(database: Database, clock: Clock, model_for: Callable[[Tenant], LanguageModel | None]) -> JobKind:
    async def run(tenant_id: str, jobs: Sequence[Job]) -> None:
        tenant, rows = await database.read(tenant_id, lambda tx: (get_tenant(tx), _load(tx, jobs)))
        found: list[dict[str, Any]] = []
        failures: dict[int, Exception] = {}

        async def refine(model: LanguageModel, passages: list[Record]) -> None:
            try:
                names = await model.ask(_INSTRUCTIONS, {"passages": [row.text for row in passages]}, _Names)
            except ModelFailed as error:
                failures.update((row.key, error) for row in passages)
            else:
                found.extend(await asyncio.to_thread(lambda: list(_grounded(names, passages))))

        if (model := model_for(tenant)) is not None:
            # One request never holds two users' text.
            owners = {row.owner for row in rows}
            await asyncio.gather(*(refine(model, [row for row in rows if row.owner == one]) for one in owners))

        def store(tx: Transaction) -> None:
            _store(tx, found)
            outbox.finish(tx, [job for job in jobs if int(job.subject) not in failures], clock())

        await database.write(tenant_id, store)
        if failed := [(job, failures[int(job.subject)]) for job in jobs if int(job.subject) in failures]:
            await postpone(database, clock, tenant_id, failed)

    return JobKind(run, _BATCH_SIZE, _LEASE)


def _load(tx: Transaction, jobs: Sequence[Job]) -> Sequence[Record]:
    passages = tx.select(chunks, chunks.c.key, chunks.c.text, memories.c.owner).join(memories)
    return tx.all(passages.where(one_of(chunks.c.key, [int(job.subject) for job in jobs])).order_by(chunks.c.key))


def _grounded(names: _Names, passages: Sequence[Record]) -> Iterator[dict[str, Any]]:
    """A name counts only where it is written, so nothing is invented, and nothing outlives its own text."""
    for named in names.entities[:_MOST_NAMES]:
        if not 1 < len(named.name) <= MAX_LENGTH or not (key := entity_key(named.name)):
            continue
        words = r"\s+".join(map(re.escape, named.name.split()))
        pattern = re.compile(rf"(?<!{_SPACED_LETTER}){words}(?!{_SPACED_LETTER})", re.IGNORECASE)
        for row in passages:
            if written := pattern.search(row.text):
                entity = Entity(key, " ".join(written[0].split()), _TYPES.get(named.type.lower(), "thing"))
                yield mention_row(row.owner, entity) | {"chunk_key": row.key}


def _store(tx: Transaction, rows: Sequence[dict[str, Any]]) -> None:
    # A chunk may have been erased while the model was working.
    still_there = one_of(chunks.c.key, {row["chunk_key"] for row in rows})
    keys = set(tx.column(tx.select(chunks, chunks.c.key).where(still_there)))
    distinct = {(row["chunk_key"], row["entity"]): row for row in rows if row["chunk_key"] in keys}
    insert = tx.upsert(mentions)
    retyped = insert.on_conflict_do_update(
        index_elements=list(mentions.primary_key), set_={"type": insert.excluded.type}
    )
    tx.insert_with(retyped, list(distinct.values()))
