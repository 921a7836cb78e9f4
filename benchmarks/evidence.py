"""Turn-level evidence recall: the share of a question's evidence turns that are among the first hits."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from statistics import fmean

from msgspec import Struct

from benchmarks.client import Json, Tenant
from benchmarks.datasets import Conversation, Turn

HITS = 10

Ask = Callable[[Conversation], Sequence[Sequence[str]]]
"""For each of a conversation's questions, the ids of the turns that were found, best first."""


class Recall(Struct):
    """Each figure is a mean over questions."""

    overall: float
    by_category: dict[str, float]
    by_conversation: dict[str, float]


Results = dict[str, dict[str, Recall]]
"""By data set, and then by system."""


def measure(conversations: Iterable[Conversation], ask: Ask) -> Recall:
    by_category, by_conversation = defaultdict[str, list[float]](list), defaultdict[str, list[float]](list)
    for conversation in conversations:
        for question, found in zip(conversation.questions, ask(conversation), strict=True):
            share = len(question.evidence.intersection(found[:HITS])) / len(question.evidence)
            by_category[question.category].append(share)
            by_conversation[conversation.id].append(share)
    return Recall(
        fmean(share for shares in by_category.values() for share in shares),
        {name: fmean(by_category[name]) for name in sorted(by_category)},
        {name: fmean(shares) for name, shares in by_conversation.items()},
    )


def load(tenant: Tenant, conversations: Iterable[Conversation]) -> None:
    """Each conversation is one user's."""
    for conversation in conversations:
        for sitting in conversation.sittings:
            tenant.add(conversation.id, sitting.id, [message_of(turn) for turn in sitting.turns])
        tenant.wait_until_searchable()


def message_of(turn: Turn) -> Json:
    message = {"role": turn.role, "name": turn.name, "content": turn.content, "chat_time": turn.chat_time.isoformat()}
    return message | {"metadata": {"turn": turn.id}}


def turns_of(hits: Iterable[Json]) -> list[str]:
    return [hit["metadata"]["turn"] for hit in hits]


def ask_by_rest(tenant: Tenant, conversation: Conversation) -> list[list[str]]:
    return [turns_of(tenant.search(conversation.id, question.text)) for question in conversation.questions]
