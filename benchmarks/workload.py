"""What the speed benchmark stores and asks."""

from collections.abc import Iterator, Sequence
from itertools import count, cycle, islice

from benchmarks.client import MESSAGES_A_CALL, Json, Tenant
from benchmarks.datasets import Conversation, Sitting, Turn
from benchmarks.evidence import message_of
from service.language.ranking.passage import embedded_text

_FILLER_SUBJECTS = ("dinner", "work", "music", "family", "trip", "book", "game", "dog", "class", "friend", "painting")


class Workload:
    """Real turns and questions. The turns start again when they run out."""

    def __init__(self, conversations: Sequence[Conversation]) -> None:
        self._conversations = conversations
        # The longest comes first, so that even the smallest user holds what the questions are about.
        ordered = sorted(conversations, key=lambda talk: -sum(len(sitting.turns) for sitting in talk.sittings))
        self._sittings = [sitting for talk in ordered for sitting in talk.sittings if sitting.turns]
        self._questions = cycle(next(talk.questions for talk in ordered if talk.questions))
        self._serial = count(1)

    def anew(self) -> "Workload":
        return Workload(self._conversations)

    def query(self) -> str:
        """Numbered, so that no cache can have seen it."""
        return f"{next(self._questions).text} {next(self._serial)}"

    def turns(self, total: int) -> list[Turn]:
        return list(islice(cycle(turn for sitting in self._sittings for turn in sitting.turns), total))

    def fill(self, tenant: Tenant, user: str, total: int) -> None:
        for sitting in self._first_sittings(total):
            tenant.add(user, sitting.id, [message_of(turn) for turn in sitting.turns])
        tenant.wait_until_searchable()

    def _first_sittings(self, total: int) -> Iterator[Sitting]:
        for number, sitting in enumerate(cycle(self._sittings)):
            if total <= 0:
                return
            yield Sitting(f"sitting-{number}", sitting.turns[:total])
            total -= len(sitting.turns)


def crowd(tenant: Tenant, total: int) -> None:
    """Other users' turns. They are short, so that they load quickly, and use words that queries also use."""
    for start in range(0, total, MESSAGES_A_CALL):
        numbers = range(start, min(start + MESSAGES_A_CALL, total))
        tenant.add(f"other-{start}", "chat", [_filler(number) for number in numbers])
    tenant.wait_until_searchable()


def embedded_texts(turns: Sequence[Turn]) -> list[str]:
    return [embedded_text(turn.content, turn.name, None) for turn in turns]


def _filler(number: int) -> Json:
    return {"role": "user", "content": f"{_FILLER_SUBJECTS[number % len(_FILLER_SUBJECTS)]} {number % 499}"}
