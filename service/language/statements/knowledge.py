"""A set of statements, and which of them changes which.

It is worked out from what one read may see, so a deleted or filtered statement outdates nothing.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import datetime
from functools import cache
from itertools import islice
from typing import NamedTuple, cast

from msgspec import Struct

from service.language.statements.likelihoods import Wording, bearing_features, change_features, likelihood, wording_of
from service.language.statements.memo import Memo
from service.language.statements.network import WHOSE, reader
from service.language.statements.reading import Request
from service.language.statements.senses import unpack
from service.language.statements.topics import FOREIGN, RULES, TASTES

_LIKELY_CHANGE = 0.3
# Only statements this close can be about one thing, and only the closest few are compared word by word.
_LEAST_THREAD_COSINE = 0.25
_MOST_RIVALS = 8
# What one statement means for another never changes, and a user's searches meet the same pairs again and again.
_PAIRS = Memo[float](50_000)
_WORDINGS = Memo[Wording](4000)
# So begins a statement about a further thing, or one that holds only at times.
_BESIDES = re.compile(
    r"(?:(?:my|our) (?:second|third|other)|sometimes"
    r"|(?:in|on|at) (?:the )?(?:morning|evening|night|weekend|\w+day(?=s))s?)\b",
    re.IGNORECASE,
)


# In a space, what one member says of themselves changes nothing that another has said.
_PERSONAL = re.compile(r"\b(?:i|im|ive|me|my|mine|myself)\b", re.IGNORECASE)


class Statement(Struct, frozen=True, eq=False, gc=False):
    """With what is needed of its chunk and its memory."""

    key: int
    start: int
    stop: int
    topic: str
    sense: bytes
    freshness: int
    chunk_text: str
    id: str
    owner: str
    # Null for `global`.
    project: str | None
    name: str | None
    title: str | None
    in_note: bool
    importance: float
    created_at: datetime
    valid_until: datetime | None
    number: int
    # In a space, who wrote it.
    author: str | None = None

    @property
    def text(self) -> str:
        return self.chunk_text[self.start : self.stop]

    @property
    def fingerprint(self) -> int:
        """Of all that a guess about it rests on. With the id, so that nothing is shared between owners."""
        return hash((self.id, self.sense, self.chunk_text, self.start, self.stop))

    @property
    def order(self) -> tuple[datetime, int, int, int]:
        return self.created_at, self.number, self.key, self.start


class _Change(NamedTuple):
    by: Statement
    chance: float


class Knowledge:
    def __init__(
        self,
        statements: Iterable[Statement],
        successors: Mapping[str, str],
        give_way: Callable[[], None] = lambda: None,
    ) -> None:
        """`successors` are for turns from which a fact was drawn and since superseded: the id of what holds now.

        `give_way` is called before each guess, since a long chain of changes takes many.
        """
        self._give_way = give_way
        distinct = {(statement.key, statement.start): statement for statement in statements}
        self.statements = sorted(distinct.values(), key=lambda said: said.order)
        self._at = {statement: at for at, statement in enumerate(self.statements)}
        self._of_chunk: dict[int, list[Statement]] = defaultdict(list)
        self._speakers: dict[str, set[str]] = defaultdict(set)
        for statement in self.statements:
            self._of_chunk[statement.key].append(statement)
            if statement.name:
                self._speakers[statement.owner].add(statement.name)
        notes = {statement.id: statement for statement in reversed(self.statements)}
        self.successors = {turn: notes[note] for turn, note in successors.items() if note in notes}
        if self.statements:
            self._senses = unpack([statement.sense for statement in self.statements])
            # A remark that was taken for a statement seldom has a clear topic.
            doubts = (1 - self._senses.stated[:, 0]) * (1 - self._senses.topic.max(axis=1))
            self._certainties: list[float] = (1 - doubts).tolist()
        self._wordings: dict[Statement, Wording] = {}
        self._changers: dict[Statement, _Change | None] = {}

    def of_chunk(self, key: int) -> list[Statement]:
        return self._of_chunk.get(key, [])

    def bearings(self, request: Request) -> dict[Statement, float]:
        """The chance that a good reply needs each statement."""
        if not self.statements or not request.topics:
            return dict.fromkeys(self.statements, 0.0)
        chances = likelihood(bearing_features(request.sense, self._senses), reader().card.bearing_weights).tolist()
        return {
            said: 0.0 if said.topic == FOREIGN else chance * self.certainty(said)
            for said, chance in zip(self.statements, chances, strict=True)
        }

    def topic_overlap(self, statement: Statement, request: Request) -> float:
        return float(self._senses.topic[self._at[statement]] @ request.sense.topic[0])

    def certainty(self, statement: Statement) -> float:
        """The chance that it is a statement at all. A note was saved as one."""
        return 1.0 if statement.in_note else self._certainties[self._at[statement]]

    def rule_chance(self, statement: Statement) -> float:
        """The chance that it is a standing rule."""
        if statement.topic not in RULES:
            return 0.0
        at = self._at[statement]
        stated = 1.0 if statement.in_note else self._senses.stated[at, 0]
        return float(stated * self._senses.topic[at, _rule_topics()].sum())

    def is_about_outsider(self, statement: Statement) -> bool:
        """About someone outside the user's household."""
        return WHOSE[int(self._senses.whose[self._at[statement]].argmax())] == "other"

    def is_in_voice_of(self, user: str, name: str | None) -> bool:
        """Where several people speak as `user`, only the one with the user's id is known to be the user."""
        return not name or self._speakers[user] <= {name} or name.casefold() == user.casefold()

    def wording(self, statement: Statement) -> Wording:
        if statement not in self._wordings:
            key = statement.fingerprint
            self._wordings[statement] = _WORDINGS.get(key) or _WORDINGS.put(key, wording_of(statement.text))
        return self._wordings[statement]

    def changed_by(self, statement: Statement) -> Statement | None:
        """The last of the statements that seem to have replaced it, one after another."""
        latest = statement
        while (change := self._next(latest)) is not None:
            latest = change.by
        return None if latest is statement else latest

    def still_holds(self, statement: Statement) -> float:
        """The chance that what seems to have changed it did not."""
        return 1 - change.chance if (change := self._next(statement)) else 1.0

    def _next(self, statement: Statement) -> _Change | None:
        if statement not in self._changers:
            self._give_way()
            self._changers[statement] = self._declared(statement) or self._guessed(statement)
        return self._changers[statement]

    def _declared(self, statement: Statement) -> _Change | None:
        """A turn may say several things, and the superseded fact came from the one that is most like its successor."""
        successor = self.successors.get(statement.id)
        if successor is None or self._at[successor] <= self._at[statement]:
            return None
        threads = self._senses.thread
        nearest = max(
            self.of_chunk(statement.key), key=lambda said: threads[self._at[said]] @ threads[self._at[successor]]
        )
        return _Change(successor, 1.0) if nearest is statement else None

    def _guessed(self, statement: Statement) -> _Change | None:
        # What happened stays so, whatever happens next.
        if statement.topic in ("event", FOREIGN):
            return None
        by_closeness = map(self.statements.__getitem__, self._close_to(self._at[statement]))
        rivals = list(islice((later for later in by_closeness if _may_change(later, statement)), _MOST_RIVALS))
        chances = [chance * self.certainty(later) for later, chance in self._chances(statement, rivals)]
        if max(chances, default=0) < _LIKELY_CHANGE:
            return None
        if statement.topic.startswith(TASTES):
            chances = [
                chance * self._chance_meant(statement, later) if chance >= _LIKELY_CHANGE else 0.0
                for later, chance in zip(rivals, chances, strict=True)
            ]
        best = max(chances)
        return _Change(rivals[chances.index(best)], best) if best >= _LIKELY_CHANGE else None

    def _close_to(self, at: int) -> list[int]:
        """The later statements that may be about the same thing, the closest first."""
        cosines = self._senses.thread[at + 1 :] @ self._senses.thread[at]
        (close,) = (cosines >= _LEAST_THREAD_COSINE).nonzero()
        in_order: list[int] = (close[(-cosines[close]).argsort()] + at + 1).tolist()
        return in_order

    def _chances(self, earlier: Statement, rivals: list[Statement]) -> Iterator[tuple[Statement, float]]:
        """That each changes it, if both are statements."""
        old = earlier.fingerprint
        pairs = [hash((old, later.fingerprint)) for later in rivals]
        chances = list(map(_PAIRS.get, pairs))
        if unknown := [at for at, chance in enumerate(chances) if chance is None]:
            wordings = [(self.wording(earlier), self.wording(rivals[at])) for at in unknown]
            features = change_features(
                self._senses.of([self._at[earlier]] * len(unknown)),
                self._senses.of([self._at[rivals[at]] for at in unknown]),
                wordings,
            )
            guesses = likelihood(features, reader().card.change_weights).tolist()
            for at, (before, after), guess in zip(unknown, wordings, guesses, strict=True):
                chances[at] = _PAIRS.put(pairs[at], 0.0 if before == after else guess)
        return zip(rivals, cast(list[float], chances), strict=True)

    def _chance_meant(self, taste: Statement, later: Statement) -> float:
        """Tastes add up, and a change is to one of them: one of those that share the most words with it."""
        words = self.wording(later).terms
        shared = words & self.wording(taste).terms
        others = {self.wording(said).terms for said in self.statements[: self._at[later]] if said.topic == taste.topic}
        return 0.0 if any(shared < words & terms for terms in others) else 1 / sum(shared <= terms for terms in others)


@cache
def _rule_topics() -> list[int]:
    return [at for at, topic in enumerate(reader().card.topics) if topic in RULES]


def _may_change(later: Statement, earlier: Statement) -> bool:
    same_voice = later.owner == earlier.owner and (later.name == earlier.name or None in (later.name, earlier.name))
    same_project = later.project == earlier.project or None in (later.project, earlier.project)
    if not (same_voice and same_project) or later.topic == FOREIGN or later.id == earlier.id:
        return False
    if later.author != earlier.author and (_PERSONAL.search(later.text) or _PERSONAL.search(earlier.text)):
        return False
    return not _BESIDES.match(later.text) or bool(_BESIDES.match(earlier.text))
