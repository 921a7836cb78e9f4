"""Finding imported turns a place in their conversations, which may have gone on here since the export."""

from collections.abc import Iterable
from dataclasses import dataclass

from msgspec import structs

from service.features.transfer.format import Memory, Turn
from service.features.transfer.progress import Progress
from service.language.text.units import plain
from service.store.change import Change
from service.store.conversations import find_conversations, open_conversation, place_of, save_progress
from service.store.turn_marks import TurnMark, insert_marks, marks_at
from tenants.hashing import keyed_hash


@dataclass
class _Thread:
    number: int
    key: bytes
    turns_made: int
    rekeyed: bool


class Turns:
    """For one owner's lines in one transaction. Call `save` at the end."""

    def __init__(self, change: Change, progress: Progress, owner: str, wanted: Iterable[tuple[str, Turn]]) -> None:
        self._tx = tx = change.tx
        positions = [(name, turn.position) for name, turn in wanted]
        names = {name for name, _ in positions}
        self._rows = find_conversations(tx, owner, names)
        for name in sorted(names - self._rows.keys()):
            self._rows[name] = open_conversation(change, owner, name)
            progress.rekeyed.add((owner, name))
        self._threads = {
            name: _Thread(row.number, row.key, row.turns_made, (owner, name) in progress.rekeyed)
            for name, row in self._rows.items()
        }
        places = [place_of(self._threads[name].number, position) for name, position in positions]
        self._marks = marks_at(tx, places)
        self._new: list[TurnMark] = []

    def is_rekeyed(self, name: str) -> bool:
        return self._threads[name].rekeyed

    def mark_at(self, name: str, turn: Turn) -> TurnMark | None:
        return self._marks.get(place_of(self._threads[name].number, turn.position))

    def as_sent_here(self, name: str, turn: Turn, line: Memory) -> Turn:
        thread = self._threads[name]
        if not thread.rekeyed:
            return turn
        text = plain("".join(part.text for part in line.chunks))
        return structs.replace(turn, digest=keyed_hash(thread.key, line.role or "", line.name or "", text))

    def was_erased(self, name: str, turn: Turn) -> bool:
        mark = self.mark_at(name, turn)
        return mark is not None and mark.erased and mark.digest == turn.digest

    def place(self, name: str, turn: Turn) -> int:
        """Its own place if that is free, and else after the conversation's last turn."""
        thread = self._threads[name]
        position = thread.turns_made if thread.rekeyed or self.mark_at(name, turn) else turn.position
        thread.turns_made = max(thread.turns_made, position + 1)
        place = place_of(thread.number, position)
        mark = TurnMark(place, thread.number, turn.digest, turn.from_assistant, turn.said_at, turn.erased)
        self._marks[place] = mark
        self._new.append(mark)
        return place

    def save(self) -> None:
        insert_marks(self._tx, self._new)
        for name, thread in self._threads.items():
            if thread.turns_made != self._rows[name].turns_made:
                save_progress(self._tx, structs.replace(self._rows[name], turns_made=thread.turns_made))
