"""One search from end to end: gather matches, let SQL decide, rank, demote what is cold, and cut."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from service.language.ranking.evidence import Arms, Candidate
from service.language.ranking.pipeline import depth, rank, shortlist
from service.language.ranking.question import Question, read_question
from service.operations.call import Call
from service.operations.offloading import offload
from service.operations.services import Services
from service.store.ageing import cold_factor
from service.store.candidates import HitRow, RankingRow, load_for_ranking, load_for_showing
from service.store.chunks import keys_of_memories
from service.store.selection import Selection
from tenants.clock import from_micros
from tenants.database.transaction import Transaction
from tenants.tenant import Tenant

# Each further round looks past what filled the last one: a long note's chunks, or points that SQL disowned.
_MOST_ROUNDS = 4


@dataclass(frozen=True, slots=True)
class Found:
    row: HitRow
    score: float
    explain: Callable[[], dict[str, float]]
    # How often it had been returned since it went cold. None unless it is cold.
    cold_returns: int | None


@dataclass(frozen=True, slots=True)
class Findings:
    found: list[Found]
    # Why the index was not used, if it was not.
    degraded: str | None


async def find_for_caller(call: Call, selection: Selection, query: str, limit: int, min_score: float = 0.0) -> Findings:
    """Like `find`, and warns the caller of a degraded search."""
    findings = await find(call.services, call.tenant, call.now, selection, query, limit)
    if findings.degraded:
        call.warnings.append(findings.degraded)
    return Findings([found for found in findings.found if found.score >= min_score], findings.degraded)


async def find(
    services: Services, tenant: Tenant, now: datetime, selection: Selection, query: str, limit: int
) -> Findings:
    """The best chunks, best first. A turn or note appears once. It is not recorded as a use."""
    question = await offload(lambda: read_question(query, selection.as_of or now, tenant.zone), len(query))
    search = _Search(selection, question, limit, now, services.uses.cold_totals(tenant.id))
    gathered = await services.searcher.gather(tenant, selection, question, depth(limit))
    spent: list[int] = []
    for rounds_left in reversed(range(_MOST_ROUNDS)):
        found, wasted = await services.database.read(tenant.id, partial(search.decide, gathered.arms), quick=True)
        if not wasted or not rounds_left:
            break
        spent += wasted
        gathered = await services.searcher.gather_more(
            tenant, selection, question, depth(limit), gathered.vector, spent
        )
    if gathered.degraded:
        services.observer.metrics.degraded.inc()
    return Findings(found, gathered.degraded)


def record_uses(call: Call, found: Sequence[Found]) -> None:
    searcher = call.caller.user.id if call.caller.user else ""
    for hit in found:
        call.services.uses.note(call.tenant.id, searcher, hit.row.id, call.now)
        if hit.cold_returns is not None:
            call.services.uses.note_cold_return(call.tenant.id, hit.row.key, hit.cold_returns)


@dataclass(frozen=True, slots=True)
class _Search:
    selection: Selection
    question: Question
    limit: int
    now: datetime
    cold_totals: Mapping[int, int]

    def decide(self, arms: Arms, tx: Transaction) -> tuple[list[Found], list[int]]:
        """The hits; and, if they are too few and more may exist, the keys that took up room for nothing."""
        wanted = shortlist(self.question, arms, self.limit)
        rows = load_for_ranking(tx, self.selection, wanted.keys, wanted.places)
        ranking = rank(self.question, arms, [_candidate(row) for row in rows], matches=wanted.matches)
        scores = list(ranking.scores)
        returns: dict[int, int] = {}
        for at, row in enumerate(rows):
            if row.cold_micros is not None:
                returns[at] = max(row.cold_returns, self.cold_totals.get(row.key, 0))
                scores[at] *= cold_factor(from_micros(row.cold_micros), returns[at], self.now)

        def explain(at: int) -> dict[str, float]:
            shares = {name: share for name, share in ranking.explain(at).items() if share}
            return shares if scores[at] == ranking.scores[at] else shares | {"cold": scores[at] - ranking.scores[at]}

        best = _best(rows, scores, self.limit)
        shown = {row.key: row for row in load_for_showing(tx, self.selection, [rows[at].key for at in best])}
        found = [Found(shown[rows[at].key], scores[at], partial(explain, at), returns.get(at)) for at in best]
        return found, self._wasted(tx, arms, wanted.keys, found) if len(found) < self.limit else []

    def _wasted(self, tx: Transaction, arms: Arms, listed: Sequence[int], found: list[Found]) -> list[int]:
        lists = (arms.dense, arms.keyword, arms.dated)
        matched = {match.key for matches in lists for match in matches}
        if matched <= set(listed) and all(len(matches) < depth(self.limit) for matches in lists):
            return []
        disowned = matched - {row.key for row in load_for_ranking(tx, self.selection, list(matched))}
        siblings = keys_of_memories(tx, [hit.row.id for hit in found if hit.row.form != "document"])
        return list(disowned.union(siblings) - {hit.row.key for hit in found})


def _candidate(row: RankingRow) -> Candidate:
    said_at = row.said_micros / 1e6
    return Candidate(
        row.key, row.place or 0, row.role, row.name, said_at, row.flags, row.words, row.first_day, row.last_day
    )


def _best(rows: Sequence[RankingRow], scores: Sequence[float], limit: int) -> list[int]:
    """Where the best rows are: any passages of a document, but only one chunk of each other memory."""
    # Among equals the newer comes first, so that the order never depends on the database.
    in_order = sorted(range(len(rows)), key=lambda at: (scores[at], rows[at].said_micros, rows[at].key), reverse=True)
    best: dict[int | str, int] = {}
    for at in in_order:
        best.setdefault(rows[at].key if rows[at].form == "document" else rows[at].id, at)
        if len(best) == limit:
            break
    return list(best.values())
