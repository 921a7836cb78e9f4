"""The background job in which a language model adds the entities that the rules missed, and corrects their types."""

import asyncio
import re
from collections.abc import Iterator, Sequence
from datetime import timedelta

from msgspec import Struct

from service.adapters.chat import LanguageModel, ModelFailed, halvings
from service.adapters.endpoint import Outage
from service.adapters.jobs import outbox
from service.adapters.jobs.outbox import Job
from service.adapters.jobs.worker import JobKind, postpone
from service.features.learning.running import portion
from service.language.entities.finder import MAX_LENGTH, EntityType, entity_key
from service.operations.services import Services
from service.store.chunks import IndexedRow, load_indexed
from service.store.mentions import MentionRow, merge_mentions
from tenants.charging import charging_user
from tenants.database.lanes import lane_of_all
from tenants.database.transaction import Transaction
from tenants.pacing import in_thread
from tenants.registry import get_tenant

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


def entity_job(services: Services) -> JobKind:
    database, clock = services.database, services.clock

    async def run(tenant_id: str, jobs: Sequence[Job]) -> None:
        job_of = {int(job.subject): job for job in jobs}
        keys = list(job_of)
        tenant, rows = await database.read(tenant_id, lambda tx: (get_tenant(tx), load_indexed(tx, keys)))
        rows.sort(key=lambda row: row.key)
        found: list[MentionRow] = []
        failures: dict[int, Exception] = {}
        # One answer is all that a lease has time for, so what did not fit is queued again.
        left_over: list[int] = []

        async def refine(model: LanguageModel, passages: list[IndexedRow]) -> None:
            counts = halvings(min(len(passages), *(portion(_BATCH_SIZE, job_of[row.key]) for row in passages)))
            materials = [{"passages": [row.text for row in passages[:count]]} for count in counts]
            try:
                with charging_user(passages[0].user_id):
                    chosen, names = await model.ask_what_fits(_INSTRUCTIONS, materials, _Names)
            except (ModelFailed, Outage) as error:
                failures.update((row.key, error) for row in passages)
            else:
                shown = passages[: counts[chosen]]
                left_over.extend(row.key for row in passages[len(shown) :])
                found.extend(await in_thread(lambda: list(_grounded(names, shown))))

        if (model := services.language_model_for(tenant)) is not None:
            # One request never holds two users' text.
            writers = {(row.owner, row.author) for row in rows}
            each = ([row for row in rows if (row.owner, row.author) == writer] for writer in writers)
            await asyncio.gather(*(refine(model, passages) for passages in each))

        def store(tx: Transaction) -> None:
            merge_mentions(tx, found)
            outbox.finish(tx, [job for job in jobs if int(job.subject) not in failures], clock())
            outbox.enqueue(tx, jobs[0].kind, left_over, clock())

        await database.write(tenant_id, store, lane=lane_of_all(row.owner for row in rows))
        if failed := [(job, failures[int(job.subject)]) for job in jobs if int(job.subject) in failures]:
            await postpone(database, clock, tenant_id, failed)

    return JobKind(run, _BATCH_SIZE, _LEASE)


def _grounded(names: _Names, passages: Sequence[IndexedRow]) -> Iterator[MentionRow]:
    """A name counts only where it is written, so nothing is invented, and nothing outlives its own text."""
    for named in names.entities[:_MOST_NAMES]:
        if not 1 < len(named.name) <= MAX_LENGTH or not (key := entity_key(named.name)):
            continue
        words = r"\s+".join(map(re.escape, named.name.split()))
        pattern = re.compile(rf"(?<!{_SPACED_LETTER}){words}(?!{_SPACED_LETTER})", re.IGNORECASE)
        for row in passages:
            if written := pattern.search(row.text):
                entity_type = _TYPES.get(named.type.lower(), "thing")
                yield MentionRow(row.key, key, row.owner, " ".join(written[0].split()), entity_type)
