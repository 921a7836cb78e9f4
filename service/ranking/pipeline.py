"""The steps of a search between the index, the database and the reply."""

from dataclasses import dataclass
from typing import NamedTuple

from service.ranking.evidence import Arms, Candidate
from service.ranking.question import Question
from service.ranking.weights import WEIGHTS, Weights


class Shortlist(NamedTuple):
    keys: list[int]
    places: list[int]


@dataclass(frozen=True, slots=True)
class Ranking:
    scores: list[float]
    _shares: list[dict[str, float]]

    def explain(self, index: int) -> dict[str, float]:
        return self._shares[index]


def depth(limit: int) -> int:
    return max(100, 3 * limit)


def shortlist(question: Question, arms: Arms, limit: int, weights: Weights = WEIGHTS) -> Shortlist:
    arms_hits = (arms.dense, arms.keyword, arms.dated)
    return Shortlist(list({m.key: None for arm in arms_hits for m in arm[: 20 + 2 * limit]}), [])


def rank(question: Question, arms: Arms, candidates: list[Candidate], weights: Weights = WEIGHTS) -> Ranking:
    dense = {m.key: min(1.0, max(0.0, m.score)) for m in arms.dense + arms.dated}
    keyword = {m.key: m.score / arms.keyword[0].score for m in arms.keyword}
    total = weights.dense + weights.keyword
    shares = [
        {
            "dense": weights.dense * dense.get(c.key, 0) / total,
            "keyword": weights.keyword * keyword.get(c.key, 0) / total,
        }
        for c in candidates
    ]
    return Ranking([sum(share.values()) for share in shares], shares)
