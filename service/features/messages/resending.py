"""Which turns of a call were sent before. A person who really says the same thing twice is heard twice."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

import msgspec

from service.features.messages.overlap import Candidate, overlapping
from service.features.messages.reading import Turn
from service.language.text.units import plain
from service.store.conversations import ConversationRow, turn_of
from service.store.turn_marks import WORDS, TurnMark, marks_like
from service.store.values import Role
from tenants.database.transaction import Transaction
from tenants.hashing import keyed_hash

_REPEAT_WINDOW = timedelta(seconds=120)
# How many turns back a call is compared by its words, besides as many as it has.
_LOOK_BACK = 2000
# LangChain makes such an id up each time a message is built, so the same message may come with another.
_MADE_UP_ID = "lc_"


class Sent(NamedTuple):
    role: Role
    # Of the turn as it came, and of the same turn with no id.
    digest: str
    bare: str
    # A mark may be this turn's if its digest, or the start of it, is one of these.
    keys: tuple[str, ...]
    # The `chat_time` that came with it, if any.
    said_at: datetime | None


def sent_as(conversation: ConversationRow, turn: Turn, said_at: datetime | None) -> Sent:
    bare = keyed_hash(conversation.key, turn.role, turn.name or "", plain(turn.content))
    if turn.id is None:
        return Sent(turn.role, bare, bare, (bare[:WORDS],), said_at)
    message_id, count = turn.id
    digest = bare[:WORDS] + keyed_hash(conversation.key, "id", message_id, str(count))[WORDS:]
    keys = (bare[:WORDS],) if message_id.startswith(_MADE_UP_ID) else (digest, bare)
    return Sent(turn.role, digest, bare, keys, said_at)


def whole_call(turns: Sequence[Turn], *options: object) -> str:
    """What a repeat of the call is known by. Its hash is stored, so for plain messages it must never change."""
    messages = [
        {name: getattr(turn, name) or None for name in ("role", "content", "name", "chat_time", "metadata")}
        | ({"id": turn.id} if turn.id else {})
        for turn in turns
    ]
    return msgspec.json.encode([messages, *options], order="sorted").decode()


def already_sent(
    tx: Transaction, conversation: ConversationRow, sent: Sequence[Sent], call: str | None, now: datetime
) -> set[int]:
    """The positions in `sent` to skip. `call` is a hash of the whole call, or None if it is known to be no retry."""
    with_id = {at: turn.digest for at, turn in enumerate(sent) if turn.digest != turn.bare}
    firsts = {digest: at for at, digest in reversed(with_id.items())}
    twice = with_id.keys() - firsts.values()
    if not conversation.turns_made:
        return twice
    repeat = call is not None and conversation.last_call == call
    if repeat and conversation.last_call_at is not None and abs(now - conversation.last_call_at) <= _REPEAT_WINDOW:
        return set(range(len(sent)))
    since = max(0, conversation.turns_made - len(sent) - _LOOK_BACK)
    marks = marks_like(tx, conversation, since, {turn.bare[:WORDS] for turn in sent}, firsts.keys())
    held = {mark.digest for mark in marks}
    known = {at for at, digest in with_id.items() if digest in held}
    candidates = _candidates(sent, marks, since, known)
    overlap = overlapping(candidates, conversation.turns_made - since, from_opening=not since)
    return twice | known | overlap | _erased(sent, marks, repeat)


def _candidates(sent: Sequence[Sent], marks: Sequence[TurnMark], since: int, known: set[int]) -> list[Candidate]:
    # Sets of positions, as bits.
    of_digest: dict[str, int] = defaultdict(int)
    of_time: dict[datetime | None, int] = defaultdict(int)
    for mark in marks:
        if (position := turn_of(mark.place) - since) >= 0:
            of_digest[mark.digest] |= 1 << position
            of_digest[mark.digest[:WORDS]] |= 1 << position
            of_time[mark.said_at] |= 1 << position
    candidates = []
    for at, turn in enumerate(sent):
        held = sum(of_digest[key] for key in turn.keys)
        timely = held if turn.said_at is None or at in known else held & (of_time[None] | of_time[turn.said_at])
        candidates.append(Candidate(at, turn.role, held, timely, at in known))
    return candidates


def _erased(sent: Sequence[Sent], marks: Sequence[TurnMark], repeat: bool) -> set[int]:
    """The same words are the erased turn itself if they come with its time, or beside one of its neighbours."""
    words_at = {mark.place: mark.digest[:WORDS] for mark in marks}
    signs: set[tuple[str, object]] = set()
    for mark in marks:
        if mark.erased:
            beside = [(step, words_at.get(mark.place + step)) for step in (-1, 1)]
            found = [*beside, "repeat", *([mark.said_at] if mark.said_at else [])]
            signs.update((key, sign) for key in (mark.digest, mark.digest[:WORDS]) for sign in found)
    erased = set()
    for at, turn in enumerate(sent if signs else ()):
        around = [(step, sent[at + step].bare[:WORDS]) for step in (-1, 1) if 0 <= at + step < len(sent)]
        shown = [*around, turn.said_at, *(["repeat"] if repeat else [])]
        if any((key, sign) in signs for key in turn.keys for sign in shown):
            erased.add(at)
    return erased
