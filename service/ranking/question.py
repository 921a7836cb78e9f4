"""Reads what a query asks for."""

from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from service.ranking.dates import Days, find_mentions, span
from service.ranking.keywords import question_weights


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    terms: dict[str, float]
    period: Days | None


def read_question(query: str, now: datetime, zone: ZoneInfo) -> Question:
    mentions = find_mentions(query.lower(), now.astimezone(zone).date())
    return Question(query, question_weights(query), span(mentions) if mentions else None)
