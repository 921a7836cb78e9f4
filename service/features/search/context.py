"""The block of text that `recall` gives: what is known of the user, then passages, within a budget."""

import math
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from service.language.ranking.evidence import POSITION_BITS
from service.language.statements.echoes import KNOWN_HEADING
from service.language.statements.knowledge import Statement
from service.language.text.units import count_tokens, plain
from service.store.candidates import HitRow
from service.store.values import space_of

_CUT = " […]"
# In place of a statement's start, for a line that has all of its chunk.
WHOLE = -1
# A chunk's key, and where in it a line starts.
Spot = tuple[int, int]


class Known(NamedTuple):
    """One line of what is known."""

    spot: Spot
    text: str
    said: Statement | HitRow
    # The statement that has changed it. It is printed under that one's line.
    changed_by: Statement | None = None


def estimate_tokens(text: str) -> int:
    """On the high side for English: the larger of a count by words and marks, and one by length."""
    return max(count_tokens(text), math.ceil(len(text) / 4))


def quote(text: str) -> str:
    """Later lines are indented, so that stored text cannot pass for a heading or another speaker's line."""
    return "\n  ".join(line.rstrip() for line in text.strip().splitlines() if line.strip())


def speaker(row: HitRow) -> str:
    return str(row.role) if row.name is None else f"{row.name} ({row.role})" if row.role != "user" else str(row.name)


class Context:
    """Takes lines while they fit. What is known is printed in the order taken, and passages in the order said."""

    def __init__(self, budget: int, zone: ZoneInfo) -> None:
        self.left = budget
        self._zone = zone
        self._known: dict[Spot, Known] = {}
        self._blocks: dict[tuple[str, int], dict[int, tuple[HitRow, str]]] = {}

    def may_fit(self, key: int, text: str) -> bool:
        """Quick, and true of all that would fit. A chunk may take the room of its own statements."""
        return len(text.split()) < self.left or any(spot[0] == key for spot in self._known)

    def add_known(self, lines: Sequence[Known], *, keeping: int = 0) -> bool:
        """All or none, and only if `keeping` tokens are left. A whole chunk takes the place of its statements."""
        new = {line.spot: line for line in lines if self._spot_of(line.spot) is None}
        replaced = [spot for spot in self._known if (spot[0], WHOLE) in new]
        cost = self._cost([*new.values()]) - sum(
            estimate_tokens(self._line(self._known[spot])) + 1 for spot in replaced
        )
        if new and cost > self.left - keeping:
            return False
        self.left -= cost
        if replaced:
            # It keeps the position of the first that it replaces.
            self._known = {(spot[0], WHOLE) if spot in replaced else spot: line for spot, line in self._known.items()}
        self._known |= new
        return True

    def add_passage(
        self, row: HitRow, text: str, changes: Sequence[Known], *, cut_to_fit: bool = False, keeping: int = 0
    ) -> bool:
        """With the lines that have changed something in it, or not at all."""
        heading = self._heading(row)
        name = heading, (row.place or 0) >> POSITION_BITS
        missing = [line for line in changes if self._spot_of(line.spot) is None]
        room = self.left - self._cost(missing) - (0 if name in self._blocks else estimate_tokens(heading) + 1)
        mark = f"(changed on {max(self._day(line.said.created_at) for line in changes)}, see above) " if changes else ""
        if row.author and row.role in (None, "user"):
            mark = f"(by {plain(row.author)}) {mark}"
        line = f"{speaker(row)}: {mark}{quote(text)}" if row.form == "turn" else f"- {mark}{quote(text)}"
        if cut_to_fit:
            line = _shorten(line, room - 1)
        if not line or estimate_tokens(line) + 1 > room - keeping:
            return False
        self.add_known(missing)
        self.left = room - estimate_tokens(line) - 1
        self._blocks.setdefault(name, {})[row.place or row.key] = row, line
        return True

    def text(self) -> str:
        under: dict[Spot | None, list[Known]] = {}
        for line in self._known.values():
            later = line.changed_by
            under.setdefault(self._spot_of((later.key, later.start)) if later else None, []).append(line)
        known = [
            self._line(line) for current in under.get(None, ()) for line in (current, *under.get(current.spot, ()))
        ]
        blocks = sorted(self._blocks.items(), key=lambda item: min(row.created_at for row, _ in item[1].values()))
        passages = [[heading, *(block[spot][1] for spot in sorted(block))] for (heading, _), block in blocks]
        return "\n\n".join(map("\n".join, [[KNOWN_HEADING, *known], *passages] if known else passages))

    def _spot_of(self, spot: Spot) -> Spot | None:
        return next((held for held in ((spot[0], WHOLE), spot) if held in self._known), None)

    def _cost(self, lines: Sequence[Known]) -> int:
        printed = [self._line(line) for line in lines] + ([KNOWN_HEADING] if lines and not self._known else [])
        return sum(estimate_tokens(line) + 1 for line in printed)

    def _line(self, line: Known) -> str:
        said = line.said
        text = plain(": ".join(part for part in (_origin(said), said.name, said.title, line.text) if part))
        start = "  - (outdated) " if line.changed_by else "- "
        return f"{start}{self._day(said.created_at)} {text}{self._superseded(said)}"

    def _heading(self, row: HitRow) -> str:
        what: str = "conversation" if row.form == "turn" else row.form
        if row.form == "document":
            what += f" {row.source}/{row.path}" + (f", page {row.page}" if row.page else "")
        if space := space_of(row.owner):
            what += f" in the space {plain(space)}"
        if title := row.heading or row.title:
            what += f": {' '.join(title.split())}"
        return f"[{row.created_at.astimezone(self._zone):%Y-%m-%d %a}] {what}{self._superseded(row)}"

    def _superseded(self, said: Statement | HitRow) -> str:
        return "" if said.valid_until is None else f" (superseded on {self._day(said.valid_until)})"

    def _day(self, moment: datetime) -> str:
        return f"{moment.astimezone(self._zone):%Y-%m-%d}"


def _origin(said: Statement | HitRow) -> str | None:
    """A colleague's "I" must not pass for the user's."""
    space = space_of(said.owner)
    return space and f"in the space {space}" + (f", by {said.author}" if said.author else "")


def _shorten(line: str, room: int) -> str:
    if estimate_tokens(line) <= room:
        return line
    while line and estimate_tokens(line + _CUT) > room:
        line = line[: len(line) * 9 // 10]
    return line and line + _CUT
