"""Which messages of a call were sent before. A person who really says the same thing twice is heard twice."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from service.store.conversations import ConversationRow
from service.store.turn_marks import TurnMark, erased_marks, latest_held_marks, marks_at, opening_digests
from tenants.database.transaction import Transaction

_REPEAT_WINDOW = timedelta(seconds=120)


class Sent(NamedTuple):
    digest: str
    # The `chat_time` that came with it, if any.
    said_at: datetime | None


def already_sent(
    tx: Transaction, conversation: ConversationRow, sent: Sequence[Sent], call: str | None, now: datetime
) -> set[int]:
    """The positions in `sent` to skip. `call` is a hash of the whole call, or None if it is known to be no retry."""
    if not conversation.turns_made:
        return set()
    repeat = call is not None and conversation.last_call == call
    if repeat and conversation.last_call_at is not None and abs(now - conversation.last_call_at) <= _REPEAT_WINDOW:
        return set(range(len(sent)))
    erased = erased_marks(tx, conversation.number, [message.digest for message in sent])
    if sent[0].digest in opening_digests(tx, conversation.number):
        latest = latest_held_marks(tx, conversation.number, len(sent))
        if history := _resent_history(sorted([*latest, *erased], key=lambda mark: mark.place), sent):
            return set(range(history))
    if not erased:
        return set()
    beside = [mark.place + step for mark in erased for step in (-1, 1)]
    neighbours = {place: mark.digest for place, mark in marks_at(tx, beside).items()}
    by_digest: dict[str, list[TurnMark]] = {}
    for mark in erased:
        by_digest.setdefault(mark.digest, []).append(mark)
    return {
        at
        for at, message in enumerate(sent)
        if any(repeat or _is_that_turn(mark, neighbours, sent, at) for mark in by_digest.get(message.digest, ()))
    }


def _resent_history(marks: Sequence[TurnMark], sent: Sequence[Sent]) -> int:
    """How many messages repeat all that the conversation holds, if they include a reply and the call goes on.

    The caller's copy may or may not still have the turns that were erased here. And the match may start late:
    if a history was once stored twice, its last copy counts, or else every later call would be stored whole.
    """
    # For each length of `sent` that the marks so far can account for: whether it includes a reply.
    reached = {0: False}
    for mark in marks:
        following = dict(reached) if mark.erased else {}
        for at, replied in reached.items():
            if at < len(sent) and sent[at].digest == mark.digest:
                following[at + 1] = following.get(at + 1, False) or replied or mark.from_assistant
        reached = following | {0: False}
    length = max((at for at, replied in reached.items() if replied), default=0)
    return length if length < len(sent) else 0


def _is_that_turn(mark: TurnMark, neighbours: dict[int, str], sent: Sequence[Sent], at: int) -> bool:
    """The same words are the erased turn itself if they come with its time, or beside one of its neighbours."""
    if mark.said_at is not None and mark.said_at == sent[at].said_at:
        return True
    return any(
        0 <= at + step < len(sent) and neighbours.get(mark.place + step) == sent[at + step].digest for step in (-1, 1)
    )
