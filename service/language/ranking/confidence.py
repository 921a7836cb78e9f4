"""How good the best match is in absolute terms, which is what gives `min_score` a meaning."""

import math

from service.language.ranking.evidence import Arms, Candidate
from service.language.ranking.matching import rare_term_score
from service.language.ranking.question import Question

# The evidence that gives even odds. Closeness is the share of the way from an unrelated cosine to 1;
# coverage is the share of the query's words that were found, with common words counting for less.
_EVEN_CLOSENESS = 0.42
_EVEN_COVERAGE = 0.8
_EVEN_COVERAGE_ALONE = 0.45
_SHORT_QUERY_TERMS = 3.0
_BY_DAYS = 0.7
# Above zero, so that even the poorest hits keep their order.
_LEAST = 0.01


def confidence(question: Question, arms: Arms, candidates: list[Candidate]) -> float:
    """From 0 to 1. Meaning, words or the days asked about can each carry it alone."""
    # The index may hold hits that the caller cannot see, and those are no evidence.
    keys = {c.key for c in candidates}
    doubt = (1 - _LEAST) * (1 - _by_meaning(arms, keys)) * (1 - _by_words(question, arms, keys))
    if question.only_days and any(m.key in keys for m in arms.dated):
        doubt *= 1 - _BY_DAYS
    return 1 - doubt


def _by_meaning(arms: Arms, keys: set[int]) -> float:
    cosine = next((m.score for m in arms.dense if m.key in keys), arms.unrelated_cosine)
    closeness = (cosine - arms.unrelated_cosine) / max(1 - arms.unrelated_cosine, 1e-6)
    return _s_curve(closeness / _EVEN_CLOSENESS)


def _by_words(question: Question, arms: Arms, keys: set[int]) -> float:
    found = next((m.score for m in arms.keyword if m.key in keys), 0.0) / rare_term_score(arms)
    asked = max(1.0, sum(question.terms.values()))
    # No memory has every word of a long query.
    expected = min(asked, math.sqrt(asked * _SHORT_QUERY_TERMS))
    return _s_curve(found / expected / (_EVEN_COVERAGE if arms.dense else _EVEN_COVERAGE_ALONE))


def _s_curve(ratio: float) -> float:
    """One half at 1, and steep enough that what chance reaches, about 0.7, gives 0.2."""
    power = max(0.0, ratio) ** 4
    return power / (1 + power)
