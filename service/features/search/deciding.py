"""From the index's matches to hits, in one snapshot: SQL decides what exists, and ranking orders it."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from heapq import nlargest
from typing import NamedTuple

from service.language.ranking.currency import reorder
from service.language.ranking.evidence import Arms, Candidate
from service.language.ranking.pipeline import rank, shortlist
from service.language.ranking.question import Question
from service.language.statements.knowledge import Knowledge, Statement
from service.language.statements.reading import Request
from service.store.ageing import cold_factor
from service.store.candidates import HitRow, RankingRow, load_for_ranking, load_for_showing
from service.store.selection import Selection
from service.store.stated import load_knowledge, load_statements
from tenants.clock import from_micros
from tenants.database.transaction import Transaction
from tenants.pacing import give_way

_FRESHEST_STATEMENTS = 60
# Statements that the index did not match become candidates too.
_MOST_BY_STATEMENT = 10
_LEAST_BEARING = 0.03
# A hit is outdated only by a change to what it was found for: a statement that bears, or that is most of it.
_SHARE_OF_BEST_BEARING = 0.5
_MOST_OF_CHUNK = 0.6
# A change that is beside the query would take a good hit's place, so it must be nearly certain.
_MOST_DOUBT = 0.25


@dataclass(frozen=True, slots=True)
class Found:
    row: HitRow
    score: float
    explain: Callable[[], dict[str, float]]
    # How often it had been returned since it went cold. None unless it is cold.
    cold_returns: int | None
    outdated_by: str | None


class Wanted(NamedTuple):
    """Hits are taken until either is reached."""

    hits: float
    words: float = math.inf


class Decided(NamedTuple):
    found: list[Found]
    # The keys that were weighed, whether or not SQL had them.
    weighed: set[int]


@dataclass(frozen=True, slots=True)
class Search:
    selection: Selection
    question: Question
    request: Request
    now: datetime
    cold_totals: Mapping[int, int]

    def decide(self, arms: Arms, wanted: Wanted, taken: Collection[int | str], tx: Transaction) -> Decided:
        """Leaves out what is `taken`, as `identity` names it."""
        listed = shortlist(self.question, arms)
        rows = load_for_ranking(tx, self.selection, listed.keys, listed.places)
        stated = load_statements(
            tx, self.selection, [row.key for row in rows], self.request.topics, _FRESHEST_STATEMENTS
        )
        knowledge = load_knowledge(tx, self.selection, stated, [row.id for row in rows if row.role == "user"])
        bearings = knowledge.bearings(self.request)
        rows, changers = self._with_statements(tx, rows, knowledge, bearings)
        candidates = [_candidate(row, knowledge, bearings) for row in rows]
        give_way()
        ranking = rank(self.question, arms, candidates, self.request.impersonal, matches=listed.matches)
        cooled, returns = self._cool(rows, ranking.scores)
        position = {row.key: at for at, row in enumerate(rows)}
        in_time = sorted(changers, key=lambda key: changers[key].order)
        changed_by = {position[key]: position[changers[key].key] for key in in_time}
        wants_old = self.request.about_past or self._names_old(knowledge, changers)
        # Which of two statements held on some earlier day is for `period` to say.
        scores = cooled if self.question.days_are_past else reorder(cooled, changed_by, wants_old)

        def explain(at: int) -> dict[str, float]:
            moved = "past" if wants_old else "outdated" if scores[at] < cooled[at] else "newest"
            shares = ranking.explain(at) | {"cold": cooled[at] - ranking.scores[at], moved: scores[at] - cooled[at]}
            return {name: share for name, share in shares.items() if share}

        best = _best(rows, scores, wanted, taken)
        shown = {row.key: row for row in load_for_showing(tx, self.selection, [rows[at].key for at in best])}
        found = []
        for at in best:
            outdated_by = rows[changed_by[at]].id if at in changed_by else None
            found.append(Found(shown[rows[at].key], scores[at], partial(explain, at), returns.get(at), outdated_by))
        return Decided(found, {*listed.keys, *position})

    def _with_statements(
        self, tx: Transaction, rows: list[RankingRow], knowledge: Knowledge, bearings: Mapping[Statement, float]
    ) -> tuple[list[RankingRow], dict[int, Statement]]:
        """The rows with those that statements add, and what has changed each, by its key."""
        bearing = nlargest(_MOST_BY_STATEMENT, bearings, key=bearings.__getitem__)
        loaded = {row.key for row in rows}
        waiting = [*loaded, *(said.key for said in bearing if bearings[said] >= _LEAST_BEARING)]
        changers = {row.key: knowledge.successors[row.id] for row in rows if row.id in knowledge.successors}
        changers = {key: later for key, later in changers.items() if not knowledge.of_chunk(key)}
        waiting += [later.key for later in changers.values()]
        keys = set[int]()
        while waiting:
            if (key := waiting.pop()) not in keys:
                keys.add(key)
                if (later := _changer(knowledge.of_chunk(key), knowledge, bearings)) is not None:
                    changers[key] = later
                    waiting.append(later.key)
        more = load_for_ranking(tx, self.selection, list(keys - loaded)) if keys - loaded else []
        return rows + more, changers

    def _names_old(self, knowledge: Knowledge, changers: Mapping[int, Statement]) -> bool:
        """Whoever asks for "order 5521" wants that one, whatever has been said of order 5522 since."""
        return bool(self.question.codes) and any(
            (self.question.codes & knowledge.wording(old).terms) - knowledge.wording(later).terms
            for key, later in changers.items()
            for old in knowledge.of_chunk(key)
            if old.id not in knowledge.successors
        )

    def _cool(self, rows: Sequence[RankingRow], scores: Sequence[float]) -> tuple[list[float], dict[int, int]]:
        cooled, returns = list(scores), {}
        for at, row in enumerate(rows):
            if row.cold_micros is not None:
                returns[at] = max(row.cold_returns, self.cold_totals.get(row.key, 0))
                cooled[at] *= cold_factor(from_micros(row.cold_micros), returns[at], self.now)
        return cooled, returns


def identity(row: RankingRow | HitRow) -> int | str:
    """Any passages of a document may be hits, but only one chunk of each other memory."""
    return row.key if row.form == "document" else row.id


def _changer(stated: list[Statement], knowledge: Knowledge, bearings: Mapping[Statement, float]) -> Statement | None:
    least = max([_LEAST_BEARING, *(_SHARE_OF_BEST_BEARING * bearings[said] for said in stated)])
    for said in sorted(stated, key=bearings.__getitem__, reverse=True):
        found_for = bearings[said] >= least or said.stop - said.start >= _MOST_OF_CHUNK * len(said.chunk_text)
        later = knowledge.changed_by(said) if found_for else None
        if later is not None and (bearings[later] >= _LEAST_BEARING or knowledge.still_holds(said) <= _MOST_DOUBT):
            return later
    return None


def _candidate(row: RankingRow, knowledge: Knowledge, bearings: Mapping[Statement, float]) -> Candidate:
    traits = row.flags, row.words, row.first_day, row.last_day
    told = knowledge.of_chunk(row.key)
    stated = (True, max(map(bearings.__getitem__, told)), max(map(knowledge.rule_chance, told))) if told else ()
    return Candidate(row.key, row.place or 0, row.role, row.name, row.said_micros / 1e6, *traits, *stated)


def _best(
    rows: Sequence[RankingRow], scores: Sequence[float], wanted: Wanted, taken: Collection[int | str]
) -> list[int]:
    # Among equals the newer comes first, so that the order never depends on the database.
    in_order = sorted(range(len(rows)), key=lambda at: (scores[at], rows[at].said_micros, rows[at].key), reverse=True)
    best: dict[int | str, int] = {}
    words = 0
    for at in in_order:
        if (name := identity(rows[at])) not in taken and best.setdefault(name, at) == at:
            words += rows[at].words
            if len(best) >= wanted.hits or words >= wanted.words:
                break
    return list(best.values())
