"""One search from end to end: read the query, gather matches, and have them decided until there are enough."""

import asyncio
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial

from service.features.search.deciding import Found, Search, Wanted, identity
from service.language.ranking.evidence import Arms
from service.language.ranking.matching import FULL_ARM
from service.language.ranking.pipeline import narrowed
from service.language.ranking.question import read_question
from service.language.statements.reading import Request, read_request
from service.operations.call import Call
from service.operations.offloading import offload
from service.operations.services import Services
from service.store.audit import CONSOLE
from service.store.chunks import keys_of_memories
from service.store.selection import Selection
from tenants.pacing import in_thread, searching
from tenants.tenant import Tenant

# Each further round looks past what filled the last one: its hits, a long note's chunks, points that SQL disowned.
_SPARE_ROUNDS = 4


@dataclass(frozen=True, slots=True)
class Findings:
    found: list[Found]
    request: Request
    # Why the index was not used, if it was not.
    degraded: str | None


async def find_for_caller(
    call: Call, selection: Selection, query: str, limit: float, min_score: float = 0.0, words: float = math.inf
) -> Findings:
    """Like `find`, and warns the caller of a degraded search."""
    findings = await find(call.services, call.tenant, call.now, selection, query, Wanted(limit, words))
    if findings.degraded:
        call.warnings.append(findings.degraded)
    return replace(findings, found=[found for found in findings.found if found.score >= min_score])


async def find(
    services: Services, tenant: Tenant, now: datetime, selection: Selection, query: str, wanted: Wanted
) -> Findings:
    """The best chunks, best first. A turn or note appears once. It is not recorded as a use."""
    async with searching(tenant.id):
        return await _find(services, tenant, now, selection, query, wanted)


async def _find(
    services: Services, tenant: Tenant, now: datetime, selection: Selection, query: str, wanted: Wanted
) -> Findings:
    question = await offload(lambda: read_question(query, selection.as_of or now, tenant.zone), len(query))
    request, gathered = await asyncio.gather(
        in_thread(partial(read_request, query), brief=True), services.searcher.gather(tenant, selection, question)
    )
    if question.only_pleasantries and not request.topics:
        # The reader takes a bare greeting for another language.
        request = request._replace(impersonal=1.0)
    if question.only_days or (question.looks_up and question.codes):
        request = request._replace(topics=[])
    search = Search(selection, question, request, now, services.uses.cold_totals(tenant.id))
    found: list[Found] = []
    spent: set[int] = set()
    for rounds_left in reversed(
        range(_SPARE_ROUNDS + (0 if math.isinf(wanted.hits) else int(wanted.hits) // FULL_ARM))
    ):
        arms, taken = narrowed(question, gathered.arms), {identity(hit.row) for hit in found}
        decided = await services.database.read(tenant.id, partial(search.decide, arms, wanted, taken), quick=True)
        found += _behind(found, decided.found)
        wanted = Wanted(wanted.hits - len(decided.found), wanted.words - sum(hit.row.words for hit in decided.found))
        if not rounds_left or min(wanted) <= 0 or _exhausted(arms, decided.weighed):
            break
        whole = [hit.row.id for hit in decided.found if hit.row.form != "document" and not hit.row.whole]
        spent.update(
            decided.weighed, await services.database.read(tenant.id, partial(keys_of_memories, memory_ids=whole))
        )
        gathered = await services.searcher.gather(tenant, selection, question, list(spent), gathered.vector)
    if gathered.degraded:
        services.observer.metrics.degraded.inc()
    return Findings(found, request, gathered.degraded)


def record_uses(call: Call, found: Sequence[Found]) -> None:
    # A person who is checking what an agent would get must not change it.
    if call.act.actor.door == CONSOLE:
        return
    searcher = call.caller.user.id if call.caller.user else ""
    for hit in found:
        call.services.uses.note(call.tenant.id, searcher, hit.row.id, call.now)
        if hit.cold_returns is not None:
            call.services.uses.note_cold_return(call.tenant.id, hit.row.key, hit.cold_returns)


def _exhausted(arms: Arms, weighed: set[int]) -> bool:
    return all(
        len(arm) < FULL_ARM and weighed.issuperset(match.key for match in arm)
        for arm in (arms.dense, arms.keyword, arms.dated)
    )


def _behind(earlier: list[Found], later: list[Found]) -> list[Found]:
    """A later round only adds to the end, so that asking for more hits never moves the first."""
    if not earlier or not later or later[0].score <= earlier[-1].score:
        return later
    factor = earlier[-1].score / later[0].score

    def scaled(hit: Found) -> dict[str, float]:
        return {name: share * factor for name, share in hit.explain().items()}

    return [replace(hit, score=hit.score * factor, explain=partial(scaled, hit)) for hit in later]
