"""One search from end to end: gather matches, let SQL decide, rank, demote what is cold, and cut."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from service.language.ranking.evidence import Arms, Candidate
from service.language.ranking.pipeline import depth, rank, shortlist
from service.language.ranking.question import Question, read_question
from service.operations.call import Call
from service.operations.offloading import offload
from service.store.ageing import cold_factor
from service.store.candidates import keys_of_memories, load_for_ranking, load_for_showing
from service.store.selection import Selection
from tenants.clock import from_micros
from tenants.database.transaction import Record, Transaction

# Each further round looks past what filled the last one: a long note's chunks, or points that SQL disowned.
_MOST_ROUNDS = 4


class Found(NamedTuple):
    row: Record
    score: float
    explain: Callable[[], dict[str, float]]


@dataclass(frozen=True, slots=True)
class Findings:
    found: list[Found]
    degraded: bool


async def find(call: Call, selection: Selection, query: str, limit: int, min_score: float = 0.0) -> Findings:
    """The best chunks, best first. A turn or note appears once. It is not recorded as a use."""
    searcher, tenant = call.runtime.searcher, call.tenant
    question = await offload(lambda: read_question(query, selection.as_of or call.now, tenant.zone), len(query))
    gathered = await searcher.gather(tenant, selection, question, depth(limit))
    spent: list[int] = []
    for rounds_left in reversed(range(_MOST_ROUNDS)):
        found, wasted = await call.read(partial(_decide, call, selection, question, gathered.arms, limit), quick=True)
        if not wasted or not rounds_left:
            break
        spent += wasted
        gathered = await searcher.gather_more(tenant, selection, question, depth(limit), gathered.vector, spent)
    if gathered.degraded:
        call.warnings.append(gathered.degraded)
        call.runtime.metrics.degraded.inc()
    return Findings([one for one in found if one.score >= min_score], gathered.degraded is not None)


def record_uses(call: Call, found: Sequence[Found]) -> None:
    searcher = call.caller.user.id if call.caller.user else ""
    for row, _, _ in found:
        call.runtime.uses.note(call.tenant.id, searcher, row.id, row.key if row.tier == "cold" else None, call.now)


def _decide(
    call: Call, selection: Selection, question: Question, arms: Arms, limit: int, tx: Transaction
) -> tuple[list[Found], list[int]]:
    """The hits; and, if they are too few and more may exist, the keys that took up room for nothing."""
    wanted = shortlist(question, arms, limit)
    rows = load_for_ranking(tx, selection, wanted.keys, wanted.places)
    candidates = [Candidate(r[0], r[1] or 0, r[2], r[3], r[4] / 1e6, r[5], r[6], r[7], r[8]) for r in rows]
    ranking = rank(question, arms, candidates, matches=wanted.matches)
    scores = list(ranking.scores)
    for at in [at for at, row in enumerate(rows) if row[-1] is not None]:
        returns = rows[at].cold_returns + call.runtime.uses.unwritten_returns(call.tenant.id, rows[at].key)
        scores[at] *= cold_factor(from_micros(rows[at].cold_micros), returns, call.now)
    best: dict[object, int] = {}
    # Among equals the newer comes first, so that the order never depends on the database.
    for _, _, key, at in sorted(
        ((scores[at], one.said_at, one.key, at) for at, one in enumerate(candidates)), reverse=True
    ):
        best.setdefault(key if rows[at].form == "document" else rows[at].id, at)
        if len(best) == limit:
            break

    def explain(at: int) -> dict[str, float]:
        shares = {name: share for name, share in ranking.explain(at).items() if share}
        return shares if scores[at] == ranking.scores[at] else shares | {"cold": scores[at] - ranking.scores[at]}

    shown = {row.key: row for row in load_for_showing(tx, selection, [candidates[at].key for at in best.values()])}
    found = [Found(shown[candidates[at].key], scores[at], partial(explain, at)) for at in best.values()]
    return found, _wasted(tx, selection, arms, wanted.keys, found, limit) if len(found) < limit else []


def _wasted(
    tx: Transaction, selection: Selection, arms: Arms, listed: Sequence[int], found: list[Found], limit: int
) -> list[int]:
    lists = (arms.dense, arms.keyword, arms.dated)
    matched = {match.key for matches in lists for match in matches}
    if matched <= set(listed) and all(len(matches) < depth(limit) for matches in lists):
        return []
    disowned = matched - {row.key for row in load_for_ranking(tx, selection, list(matched))}
    siblings = keys_of_memories(tx, [one.row.id for one in found if one.row.form != "document"])
    return list(disowned.union(siblings) - {one.row.key for one in found})
